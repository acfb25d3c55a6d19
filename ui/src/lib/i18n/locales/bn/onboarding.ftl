# First run, and the other pages that come before the till.

first-title = রসিদে স্বাগতম
first-text = ইন্টারনেট না থাকলেও বিক্রি থামবে না।
first-start = নতুন দোকান চালু করুন
first-start-text = এই কম্পিউটারেই। অ্যাকাউন্ট বা ইন্টারনেট লাগবে না।
first-join = আপনার দোকানে যুক্ত হোন
first-join-text = মূল কম্পিউটারের সাথে এই কাউন্টার যুক্ত করুন, বা সার্ভারে সাইন ইন করুন।
first-demo = নমুনা দোকান ঘুরে দেখুন
first-demo-text = শেখার জন্য একটি বানানো মুদি দোকান। এখানকার কিছুই আসল হিসাবে যাবে না।
first-demo-progress = তাক সাজানো হচ্ছে…

start-text = পণ্য, কর্মচারী আর আরও কাউন্টার পরে যোগ করতে পারবেন।
start-name = দোকানের নাম
start-country = দেশ
start-country-hint = এতে মুদ্রা ঠিক হবে, যা পরে বদলানো যায় না।
start-owner = আপনার নাম
start-pin = একটি পিন ঠিক করুন
start-action = দোকান চালু করুন

join-where = দোকানের হিসাব কোথায় থাকে?
join-main = মূল কম্পিউটারে
join-hosted = সার্ভারে
join-action = যুক্ত হোন
joining-title = { $shop }: যুক্ত হচ্ছে
joining-skip = যত পণ্য এসেছে তা দিয়েই শুরু করুন
joining-progress = দোকানের সেটিংস আসছে…

broken-title = দোকান খোলা যাচ্ছে না
broken-text = কিছুই মোছা হয়নি।
broken-folder = দোকানের হিসাব এই ফোল্ডারে আছে:
broken-DATABASE_DAMAGED = কিছু মুছবেন না। কেউ ঠিক করার চেষ্টা করার আগে পুরো ফোল্ডারটি পেনড্রাইভে কপি করে রাখুন: এতে এমন বিক্রি থাকতে পারে যা আর কোথাও নেই।
broken-DATABASE_TOO_NEW = নতুন সংস্করণ ইনস্টল করলে সব হিসাব আর অপেক্ষায় থাকা বিক্রি ঠিক থাকবে।
