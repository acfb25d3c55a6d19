# Shifts and the cash drawer.

shift-title = শিফট
shift-this-till = এই কাউন্টার ({ $code })
shift-none = দিন শুরু করুন
shift-none-text = কোনো শিফট চালু নেই। আগে বিক্রি করলে খালি ড্রয়ার ধরে নিজেই শিফট চালু হবে।
shift-float-ask = ড্রয়ারে এখন যত টাকা আছে
shift-open = শিফট চালু করুন

shift-opened = চালু হয়েছে
shift-float = শুরুর ক্যাশ
shift-sales = বিক্রি
shift-cash-in = ক্যাশে জমা
shift-about-in = খুচরা বা অন্য টাকা ড্রয়ারে রাখুন
shift-cash-out = ক্যাশ থেকে উত্তোলন
shift-about-out = খরচ, সরবরাহকারী বা মালিকের জন্য
shift-x = এক্স রিপোর্ট
shift-about-x = শিফট শেষ না করেই এ পর্যন্ত হিসাব
shift-drawer = ড্রয়ার খুলুন
shift-about-drawer = বিক্রি ছাড়া খুললে তা লেখা থাকে
shift-movements = ক্যাশে জমা ও উত্তোলন
shift-no-movements = এই শিফটে এখনো নেই। প্রতিটি লিখে রাখলে দিনশেষে ড্রয়ারের হিসাব মিলবে।
shift-time = সময়
shift-reason = কারণ
shift-reason-expense = খরচ
shift-reason-owner = মালিক
shift-reason-supplier = সরবরাহকারী
shift-reason-bank = ব্যাংক
shift-reason-other = অন্যান্য

shift-count = গুনে শেষ করুন
shift-count-title = শিফট শেষ করা
shift-count-ask = ড্রয়ারের টাকা গুনুন
shift-count-text = কোনটি কয়টি আছে লিখুন। কত থাকার কথা, তা শিফট শেষ করার পর দেখা যাবে।
shift-how-many = { $denomination } কয়টি
shift-loose = এ ছাড়া আরও টাকা
shift-counted = গুনে পাওয়া
shift-close = শিফট শেষ করুন
shift-parked = { $count }টি কার্ট এখনো হোল্ডে আছে
shift-parked-text = এগুলোর দাম নেওয়া হয়নি। পরের শিফটেও পাওয়া যাবে।

shift-closed = শিফট শেষ হয়েছে
shift-z = জেড রিপোর্ট
shift-drawer-exact = ড্রয়ারের হিসাব ঠিক মিলেছে
shift-drawer-short = ড্রয়ারে ঘাটতি
shift-drawer-over = ড্রয়ারে বাড়তি
shift-expected = থাকার কথা
shift-sales-count = বিক্রি ({ $count }টি)
shift-refunds-count = ফেরত ({ $count }টি)

shift-past = আগের শিফট
shift-report = শিফটের রিপোর্ট
shift-no-past = এখনো কোনো শিফট হয়নি
shift-no-past-text = সব কাউন্টারের শিফট আর রিপোর্ট এখানে দেখা যাবে।
shift-still-open = চলছে
shift-exact = মিলেছে
shift-short = ঘাটতি { $amount }
shift-over = বাড়তি { $amount }
