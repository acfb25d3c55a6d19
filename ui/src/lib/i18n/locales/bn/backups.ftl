# Backing up, restoring and exporting.

backups-title = ব্যাকআপ
backups-daily = প্রতিদিনের ব্যাকআপ
backups-daily-text = প্রতিদিন আর আপডেটের আগে নিজে থেকেই হয়, যাচাইও হয়।
backups-now = এখনই ব্যাকআপ নিন
backups-working = ব্যাকআপ হচ্ছে। বিক্রি চালিয়ে যেতে পারেন।
backups-made = এই কম্পিউটারে ব্যাকআপ হয়েছে
backups-copied = ব্যাকআপ হয়েছে, দ্বিতীয় জায়গায় কপিও হয়েছে
backups-last = শেষ ব্যাকআপ
backups-last-copy = অন্য জায়গায় শেষ কপি
backups-never = এখনো হয়নি
backups-worry-never = এই ডিস্কের বাইরে এখনো কোনো ব্যাকআপ নেই
backups-worry-old = ডিস্কের বাইরে শেষ ব্যাকআপ গেছে { $ago }
backups-worry-failed = শেষ ব্যাকআপ বা তার কপি করা যায়নি

backups-first-title = অন্য কোথাও একটি কপি রাখুন
backups-first-text = রসিদ প্রতিদিন ব্যাকআপ নেয়। দ্বিতীয় জায়গায় কপি থাকলে কম্পিউটার নষ্ট বা চুরি হলেও হিসাব হারাবে না।
backups-skip = এখন থাক
backups-place = দ্বিতীয় জায়গা
backups-place-text = কম্পিউটার নষ্ট বা চুরি হতে পারে, তাই প্রতিটি ব্যাকআপ এখানে কপি হয়।
backups-place-hint = পেনড্রাইভ, বা গুগল ড্রাইভের মতো সিঙ্ক হওয়া ফোল্ডার।
backups-no-place = এখনো নেই। একটি পেনড্রাইভ লাগিয়ে সেটি বেছে নিন।
backups-no-place-ask = এখনো নেই। মালিককে ঠিক করে দিতে বলুন।
backups-choose-place = জায়গা বাছুন
backups-change-place = বদলান
backups-use-place = এখানে কপি রাখুন
backups-stop-copying = কপি বন্ধ করুন
backups-folder = ফোল্ডার
backups-file = ব্যাকআপ ফাইল
backups-file-hint = নাম roshid-backup দিয়ে শুরু, তাতে তারিখও থাকে। সবচেয়ে নতুনটি নিন।
backups-browse-folder = ফোল্ডার বাছুন…
backups-browse-file = ফাইল বাছুন…

backups-list = এই কম্পিউটারে
backups-list-text = শেষ সপ্তাহের আর আগের কয়েক মাসের ব্যাকআপ রাখা হয়।
backups-none = এখনো নেই। চালু হওয়ার কয়েক মিনিট পর প্রথমটি হবে।
backups-rescue-none = এই কম্পিউটারে নেই। পেনড্রাইভ বা সিঙ্ক হওয়া ফোল্ডারে দেখুন।
backups-restore = ফিরিয়ে আনুন
backups-restore-file = ব্যাকআপ ফাইল থেকে ফেরান
backups-restore-title = ব্যাকআপ ফিরিয়ে আনুন
backups-restore-safe = কোনো বিক্রি মুছবে না
backups-restoring = ফিরিয়ে আনা হচ্ছে। কম্পিউটার চালু রাখুন।

backups-export = সব হিসাব ফাইলে নিন
backups-export-text = যেকোনো প্রোগ্রামে খোলার জন্য
backups-export-hint = CSV আর JSON Lines ফাইলের একটি zip এখানে সেভ হবে। এটি ব্যাকআপের মতো ফিরিয়ে আনা যায় না।
backups-exporting = ফাইল লেখা হচ্ছে…
backups-support = সাপোর্টের ফাইল
backups-support-text = শুধু লগ: বিক্রি বা পিন নেই

backups-restore-safe-text = এই কম্পিউটারে যা এখনো পড়া যায়, তার সাথে ব্যাকআপটি যোগ হবে। বাকি যা থাকে, সার্ভার আর অন্য কাউন্টার থেকে আসবে।
backups-reading = ব্যাকআপ পড়া হচ্ছে। এখনো কিছু বদলায়নি।
backups-before-upgrade = আপডেটের আগের
backups-encrypted = কপিগুলো লক করা। অন্য কম্পিউটারে শুধু রিকভারি কোড দিয়েই খুলবে।
backups-synced = এই ফোল্ডার ইন্টারনেটে সিঙ্ক হয়
backups-synced-hint = গুগল ড্রাইভ, ওয়ানড্রাইভ বা ড্রপবক্স দিয়ে। পেনড্রাইভ হলে বন্ধ রাখুন।
backups-same-disk = দ্বিতীয় জায়গাটি দোকানের হিসাবের ডিস্কেই আছে। ডিস্কটি নষ্ট হলে দুটোই হারাবে।
