# Messages that several screens share.

app-name = Roshid
common-all = All
common-back = Back
common-cancel = Cancel
common-close = Close
common-continue = Continue
common-details = Details
common-done = Done
common-edit = Edit
common-export = Export
common-file-kind = Kind of file
common-file-saved = Saved { $name }
common-file-too-large = { $name } is too large. The limit is { $megabytes } MB.
common-name = Name
common-next-page = Next page
common-previous-page = Previous page
common-print = Print
common-remove = Remove
common-rows = { $first }–{ $last }
common-save = Save
common-saved = Saved
common-total = Total
common-try-again = Try again
date-shape = dd/mm/yyyy
date-unreadable = Type day/month/year.
date-calendar = Calendar
date-previous-month = Previous month
date-next-month = Next month
date-previous-year = Previous year
date-next-year = Next year

keypad = Keypad
keypad-erase = Erase
keypad-point = Decimal point
shell-screens = Screens
# The name of the other language, written in that language.
shell-other-language = বাংলা
shell-dark = Switch to dark colours
shell-light = Switch to light colours
