# The shell: roles, the lock, approval, banners and the sync indicator.

role-owner = মালিক
role-manager = ম্যানেজার
role-cashier = ক্যাশিয়ার

lock-button = { $name }: লক করুন বা লোক বদলান
lock-who = আপনি কে?
lock-pin = পিন
lock-demo-pin = নমুনা পিন: মালিক ১১১১, ম্যানেজার ২২২২, ক্যাশিয়ার ৩৩৩৩
lock-unlock = খুলুন
lock-forgotten = পিন ভুলে গেছেন?
lock-reset-title = মালিকের পিন নতুন করে দিন
lock-reset-text = দোকানের রিকভারি কোড দিয়ে মালিক নতুন পিন দিতে পারেন। অন্যরা মালিকের কাছ থেকে নতুন পিন নিন।
lock-new-pin = নতুন পিন
lock-reset = পিন ঠিক করুন
pin-hint = ৪ থেকে ১২ অঙ্ক
pin-again = আবার লিখুন
pin-differs = দুটি পিন মিলছে না।


approval-title = ম্যানেজারের অনুমতি লাগবে
approval-text = পিন দিলে শুধু এই কাজটি হবে, আর কে অনুমতি দিলেন তা লেখা থাকবে।
approval-approve = অনুমতি দিন
approval-for-discount = এই কার্টে { $amount } ছাড়
approval-for-over_limit = সীমার বাইরে { $amount } বাকি
approval-for-refund = { $amount } ফেরত
approval-for-exchange = { $amount } দামের পণ্য বদল
approval-for-correction = বিক্রির পেমেন্ট ঠিক করা
approval-for-cash_out = ড্রয়ার থেকে { $amount } বের করা
approval-for-shift_report = শিফটের হিসাব দেখা
approval-for-limit = ক্রেতার বাকির সীমা বাড়ানো
approval-for-archive = ক্রেতাকে আর্কাইভ করা
approval-for-pay_back = { $amount } ফেরত দেওয়া
approval-for-opening_balance = { $amount } আগের জের
approval-for-write_off = { $amount } মওকুফ
approval-for-fix = সমস্যার রেকর্ড ঠিক করা
approval-for-dismiss = সমস্যার রেকর্ড বাদ দেওয়া
approval-for-sign_in = এই কাউন্টারকে সার্ভারে যুক্ত করা
approval-for-sign_out = এই কাউন্টার সাইন আউট করা

banner-update = আরেকটি কাউন্টারে রসিদের নতুন সংস্করণ চলছে। তার সব হিসাব দেখতে এটাও আপডেট করুন।
banner-stale = অন্য কাউন্টারের শেষ কিছু বিক্রি এই হিসাবে নাও থাকতে পারে।
banner-catalogue = দোকানের পণ্যগুলো আসছে…
banner-history = দোকানের পুরোনো হিসাব আসছে। এর মধ্যেই বিক্রি করতে পারেন।
banner-server-stopped = এই কম্পিউটারে দোকানের সার্ভার চলছে না। বিক্রিগুলো এই কাউন্টারে নিরাপদে থাকছে।

indicator-failed = { $count }টি দেখতে হবে
indicator-blocked = { $count }টি থেমে আছে
indicator-waiting = { $count }টি অপেক্ষায়
indicator-paused = সিঙ্ক থেমে আছে
indicator-offline = অফলাইন
indicator-synced = সব সিঙ্ক হয়েছে

approval-for-set_time = কাউন্টারের তারিখ ও সময় বদলানো
lock-awaiting-staff = কর্মচারীদের তালিকা এখনো আসেনি, তাই এই কাউন্টার কেউ খুলতে পারছেন না।
lock-fetching-staff = কর্মচারীদের তালিকা আসছে…
lock-no-owner = এই দোকানে এখন কোনো মালিক নেই। রিকভারি কোড বা সার্ভারে মালিকের অ্যাকাউন্ট দিয়ে মালিককে ফেরানো যায়।
lock-restore-owner = মালিককে ফিরিয়ে আনুন
banner-replaced = কাউন্টার { $code } এখন মূল কম্পিউটার। এখানকার বিক্রি সেখানে যাচ্ছে না।
banner-rival-main = আরেকটি কম্পিউটারও এই দোকানের মূল কম্পিউটার হয়ে চলছে। একটির বিক্রি অন্যটিতে যাচ্ছে না।
indicator-two-mains = দুটি মূল কম্পিউটার
