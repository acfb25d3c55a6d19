# A clock that is wrong, or in doubt.

clock-suspect = What is today's date? This computer's clock cannot be trusted, so sales are being dated { $time }.
clock-disagreement = This till says { $time }, and another computer of the shop says { $other }. Set the one that is wrong.
clock-behind = This computer's clock is behind. Sales are dated { $time }. Please put the clock right.
clock-ahead = This computer's clock is ahead. Sales are dated { $time }. Please put the clock right.
clock-set = Set the date
clock-title = What are the date and time?
clock-text = Look at a phone. If the till asks this every day, the computer's clock battery needs replacing.
clock-date = Today's date
clock-hour = Hour
clock-minute = Minute
clock-saved = The date is set
clock-question = Is today really { $date }? The till's last date is { $last }.
clock-confirm = Yes, that is today
