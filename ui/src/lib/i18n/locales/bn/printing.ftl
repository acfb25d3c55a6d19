# The printer and the cash drawer.

hardware-printed = প্রিন্টারে পাঠানো হয়েছে
hardware-sale-not-printed = বিক্রি সেভ হয়েছে, কিন্তু রসিদ ছাপা হয়নি। প্রিন্টারের সুইচ, কাগজ আর তার দেখুন।
hardware-not-printed = সেভ হয়েছে, কিন্তু ছাপা হয়নি। প্রিন্টারের সুইচ, কাগজ আর তার দেখুন।
hardware-drawer-shut = সেভ হয়েছে, কিন্তু ড্রয়ার খোলেনি। প্রিন্টারের সুইচ আর তার দেখুন।
hardware-reprint = আবার ছাপুন
hardware-save-pdf = PDF সেভ করুন
