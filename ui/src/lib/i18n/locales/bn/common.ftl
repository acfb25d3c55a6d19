# Messages that several screens share.

app-name = রসিদ
common-all = সব
common-back = পেছনে
common-cancel = বাতিল
common-close = বন্ধ করুন
common-continue = এগিয়ে যান
common-details = বিস্তারিত
common-done = হয়ে গেছে
common-edit = বদলান
common-export = ফাইলে নিন
common-file-kind = ফাইলের ধরন
common-file-saved = { $name } সেভ হয়েছে
common-file-too-large = { $name } ফাইলটি অনেক বড়। সর্বোচ্চ { $megabytes } MB চলবে।
common-name = নাম
common-next-page = পরের পাতা
common-previous-page = আগের পাতা
common-print = প্রিন্ট
common-remove = বাদ দিন
common-rows = { $first }–{ $last }
common-save = সেভ করুন
common-saved = সেভ হয়েছে
common-total = মোট
common-try-again = আবার চেষ্টা করুন
date-shape = দিন/মাস/বছর
date-unreadable = দিন/মাস/বছর লিখুন।
date-calendar = ক্যালেন্ডার
date-previous-month = আগের মাস
date-next-month = পরের মাস
date-previous-year = আগের বছর
date-next-year = পরের বছর

keypad = কিপ্যাড
keypad-erase = মুছুন
keypad-point = দশমিক
shell-screens = পাতাগুলো
# The name of the other language, written in that language.
shell-other-language = English
shell-dark = গাঢ় রঙে দেখুন
shell-light = হালকা রঙে দেখুন
