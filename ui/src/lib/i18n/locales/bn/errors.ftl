# One message for each error code. $subject is the error's subject; $named is "yes" when there is one.

error-INVALID = এটা নেওয়া গেল না। যা লিখেছেন আরেকবার দেখুন।
error-NOT_A_NUMBER =
    { $named ->
        [yes] “{ $subject }” কোনো সংখ্যা নয়।
       *[other] একটি সংখ্যা লিখুন।
    }
error-TOO_MANY_DECIMALS =
    { $named ->
        [yes] { $subject }: দশমিকের পরে এত ঘর চলবে না।
       *[other] দশমিকের পরে এত ঘর চলবে না।
    }
error-QUANTITY_OUT_OF_RANGE =
    { $named ->
        [yes] পরিমাণ { $subject } হতে পারে না।
       *[other] এই পরিমাণ হতে পারে না।
    }
error-AMOUNT_OUT_OF_RANGE =
    { $named ->
        [yes] টাকার অঙ্ক { $subject } হতে পারে না।
       *[other] এই টাকার অঙ্ক হতে পারে না।
    }
error-TEXT_TOO_LONG = লেখাটা অনেক লম্বা। সর্বোচ্চ { $subject } অক্ষর চলবে।
error-NAME_REQUIRED = একটি নাম লিখুন।
error-REASON_REQUIRED = কারণ লিখুন।
error-TOO_MANY = অনেক বেশি হয়ে গেছে। সর্বোচ্চ { $subject }টি চলবে।
error-NOT_FOUND =
    { $named ->
        [yes] “{ $subject }” পাওয়া যায়নি।
       *[other] এটা পাওয়া যায়নি।
    }
error-UNKNOWN_PRODUCT = { $subject } কোডের কোনো পণ্য নেই।
error-AMBIGUOUS_CODE = { $subject } কোডটি একাধিক পণ্যে আছে।
error-SKU_TAKEN = { $subject } কোডটি আরেকটি পণ্যে দেওয়া আছে।
error-PRICE_REQUIRED =
    { $named ->
        [yes] { $subject }: দাম লিখুন।
       *[other] দাম লিখুন।
    }
error-EMPTY_CART = আগে একটি পণ্য যোগ করুন।
error-CART_GONE = এই বিলটি আগেই শোধ, তুলে রাখা বা খালি করা হয়েছে।
error-DISCOUNT_TOO_LARGE = ছাড় দামের চেয়ে বেশি হয়ে গেছে।
error-UNKNOWN_TENDER = এই দোকানে { $subject } দিয়ে দাম নেওয়া হয় না।
error-UNDERPAID = পুরো দাম এখনো পাওয়া যায়নি।
error-OVERPAID = শুধু নগদ টাকাই পাওনার চেয়ে বেশি নেওয়া যায়।
error-CUSTOMER_REQUIRED = আগে একজন ক্রেতা বেছে নিন।
error-UUID_REUSED = এটা আগেই অন্য হিসাবে সেভ হয়েছে। বন্ধ করে নতুন করে শুরু করুন।
error-OVER_REFUND =
    { $named ->
        [yes] { $subject }: যতটা ফেরত নেওয়া যায়, তার চেয়ে বেশি হয়ে গেছে।
       *[other] যতটা ফেরত নেওয়া যায়, তার চেয়ে বেশি হয়ে গেছে।
    }
error-SALE_CHANGED = এই বিক্রিটি বাদ, বদল বা আংশিক ফেরত হয়েছে, তাই এটা করা যাবে না।
error-NO_OPEN_SHIFT = আগে শিফট চালু করুন।
error-SHIFT_ALREADY_OPEN = এই কাউন্টারে একটি শিফট চালু আছে।
error-NOT_FAILED = এটা নিয়ে আর কিছু করতে হবে না।
error-DECIDED_TWICE = এটির সিদ্ধান্ত আগেই একবার নেওয়া হয়েছে, সেটিই বহাল আছে। এটি বাদ দিন।
error-LOCKED = কাউন্টার লক করা আছে। আপনার পিন দিন।
error-APPROVAL_NEEDED = এর জন্য ম্যানেজারের অনুমতি লাগবে।
error-OWNER_ONLY = এটা শুধু মালিক করতে পারেন।
error-WRONG_PIN = পিন মেলেনি।
error-BAD_PIN = পিন হবে ৪ থেকে ১২ অঙ্কের।
error-LAST_OWNER = দোকানে অন্তত একজন মালিক থাকতে হবে।
error-WRONG_RECOVERY_CODE = রিকভারি কোড মেলেনি।
error-THROTTLED = অনেকবার ভুল হয়েছে। { $subject } সেকেন্ড অপেক্ষা করুন।
error-NO_SHOP = এই কাউন্টার এখনো কোনো দোকানে যুক্ত হয়নি।
error-NOT_READY = দোকানের সেটিংস বা কর্মচারীদের তালিকা এখনো আসেনি।
error-BAD_ADDRESS =
    { $named ->
        [yes] “{ $subject }” কোনো সার্ভারের ঠিকানা নয়।
       *[other] সার্ভারের ঠিকানা লিখুন।
    }
error-INSECURE_ADDRESS = ঠিকানাটি নিরাপদ নয়। https:// দিয়ে শুরু হয় এমন ঠিকানা দিন।
error-UNREACHABLE = সার্ভার পাওয়া যাচ্ছে না। নেটওয়ার্ক আর ঠিকানা দেখে নিন।
error-CERTIFICATE = সার্ভারটি আসল কি না বোঝা গেল না। ঠিকানা আর এই কম্পিউটারের তারিখ দেখে নিন।
error-NOT_A_SERVER = এই ঠিকানায় সাড়া মিলেছে, কিন্তু সেটা রসিদের সার্ভার নয়।
error-WRONG_PASSWORD = লগইন বা পাসওয়ার্ড মেলেনি।
error-WRONG_PAIRING_CODE = যুক্ত হওয়ার কোডটি ভুল, বা এর মেয়াদ শেষ। মূল কম্পিউটার থেকে নতুন কোড নিন।
error-SHOP_REQUIRED = এই অ্যাকাউন্টে কোনো দোকান নেই।
error-WRONG_SHOP = এই অ্যাকাউন্টটি অন্য দোকানের।
error-SIGNED_OUT = এই কাউন্টার সাইন আউট হয়ে আছে। সিঙ্ক পাতা থেকে সাইন ইন করুন।
error-OWNER_REQUIRED = আগে এই কাউন্টারে মালিককে সাইন ইন করতে হবে।
error-NOT_MAIN_COMPUTER = এটা শুধু মূল কম্পিউটারে করা যায়।
error-CANNOT_LISTEN = { $subject } ঠিকানায় অন্য কাউন্টার যুক্ত করা যাচ্ছে না। হয়তো অন্য কোনো প্রোগ্রাম এটা ব্যবহার করছে।
error-BAD_FILE =
    { $named ->
        [yes] ফাইলের { $subject } নম্বর সারি পড়া যাচ্ছে না। কিছুই বদলায়নি।
       *[other] ফাইলটি পড়া যাচ্ছে না। কিছুই বদলায়নি।
    }
error-FILE_TOO_LARGE = ফাইলটি অনেক বড়। সর্বোচ্চ { $subject } চলবে।
error-PRINTER = প্রিন্ট হয়নি। প্রিন্টারের সুইচ, কাগজ আর তার দেখুন। কিছুই হারায়নি।
error-DISK_FULL = কম্পিউটারের ডিস্ক ভরে গেছে, তাই এটা সেভ হয়নি। কিছু জায়গা খালি করে আবার চেষ্টা করুন।
error-DATABASE_DAMAGED = দোকানের হিসাবের ফাইলটি নষ্ট হয়েছে। তার কিছুই মোছা হয়নি।
error-DATABASE_TOO_NEW = দোকানের হিসাব রসিদের আরও নতুন সংস্করণে সেভ করা। খুলতে হলে সর্বশেষ সংস্করণ ইনস্টল করুন।
error-STORAGE = এই কম্পিউটারে একটা সমস্যা হয়েছে। আবার চেষ্টা করুন।
error-MANAGER_ONLY = এটা শুধু ম্যানেজার বা মালিক করতে পারেন।
error-NOT_IN_DEMO = নমুনা দোকানে এটা করা যায় না। আগে সিঙ্ক পাতা থেকে নমুনা দোকান ছাড়ুন।
error-COST_REQUIRED = প্রতিটি পণ্যের কেনা দাম লিখুন, নইলে সরবরাহকারীর পাওনা হিসাব করা যাবে না।
error-PRICES_CHANGED = দেখানোর পর কিছু দাম বদলে গেছে। নতুন হিসাবটি দেখে আবার নিশ্চিত করুন।
error-PLACE_MISSING = { $subject } ফোল্ডারটি পাওয়া যাচ্ছে না। পেনড্রাইভে থাকলে সেটি লাগান।
error-PLACE_INSIDE = এই ফোল্ডারটি রসিদের নিজের ফোল্ডারের ভেতরে। পেনড্রাইভ বা সিঙ্ক হওয়া কোনো ফোল্ডার বেছে নিন।
error-BAD_BACKUP = ফাইলটি রসিদের ব্যাকআপ নয়, অথবা নষ্ট হয়ে গেছে। কিছুই বদলায়নি।
error-RECOVERY_CODE_REQUIRED = এই ব্যাকআপটি লক করা। ব্যাকআপ নেওয়ার সময় দোকানের যে রিকভারি কোড ছিল, সেটি দিন।
error-PLACE_FULL = { $subject }-এ আরেকটি ব্যাকআপের জায়গা নেই। জায়গা খালি করুন, বা বড় পেনড্রাইভ নিন।
error-DATA_IN_USE = রসিদের আরেকটি উইন্ডো বা কমান্ড দোকানের হিসাব ব্যবহার করছে। সেটি বন্ধ করে আবার চেষ্টা করুন।
error-RECORD_DAMAGED = ডিস্কে একটি রেকর্ড নষ্ট হয়েছে। মেরামত হলে আবার চেষ্টা করুন।
error-RECORD_LOST = ডিস্কে এই রেকর্ডটি নষ্ট হয়েছে, ভালো কোনো কপি পাওয়া যায়নি।
error-IMPOSSIBLE_DATE = এটি আজকের তারিখ হতে পারে না। সালটি দেখুন।
error-OWN_PAIRING_CODE = কোডটি এই কম্পিউটারই বানিয়েছে। এটি অন্য কাউন্টারে লিখুন।
error-SHOP_MOVED = দোকানটি { $subject } সার্ভারে সরানো হয়েছে। সেখানে সাইন ইন করুন।
