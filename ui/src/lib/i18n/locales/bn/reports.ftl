# The Reports screen. Each report's own titles and notes come from the core.

reports-title = রিপোর্ট
reports-tab-today = আজ
reports-tab-sales = বিক্রি
reports-tab-dues = বাকি
reports-tab-stock = স্টকের মূল্য
reports-tab-expenses = খরচ
reports-tab-tax = ভ্যাট
reports-tab-exceptions = ব্যতিক্রম
reports-by = যেভাবে দেখবেন
reports-by-day = দিন
reports-by-month = মাস
reports-by-hour = ঘণ্টা
reports-by-product = পণ্য
reports-by-category = বিভাগ
reports-by-cashier = ক্যাশিয়ার
reports-by-till = কাউন্টার
reports-by-tender = পেমেন্টের ধরন
reports-by-customer_dues = ক্রেতা
reports-by-supplier_dues = সরবরাহকারী
reports-by-expenses = কারণ
reports-by-cash_entries = প্রতিটি এন্ট্রি

reports-dates = তারিখ
reports-date-from = শুরুর তারিখ
reports-date-to = শেষ তারিখ
reports-range-today = আজ
reports-range-yesterday = গতকাল
reports-range-7-days = গত ৭ দিন
reports-range-30-days = গত ৩০ দিন
reports-range-this-month = এই মাস
reports-range-last-month = গত মাস
reports-range-12-months = গত ১২ মাস
reports-range-this-year = এই বছর
reports-range-all = সব তারিখ
reports-range-other = অন্য তারিখ
reports-backwards = শুরুর তারিখ শেষ তারিখের পরে পড়েছে। যেকোনো একটি বদলান।

reports-best = সবচেয়ে বেশি: { $when }, { $amount }
reports-share = সবচেয়ে বড়টির তুলনায়
reports-more = আরও দেখুন
reports-empty = এই সময়ে কিছু নেই
reports-empty-text = ওপর থেকে অন্য তারিখ বেছে নিন।
reports-empty-customer_dues = কোনো ক্রেতার বাকি নেই
reports-empty-supplier_dues = কোনো সরবরাহকারীর পাওনা নেই
reports-empty-stock_value = স্টকের মূল্য দেখতে আগে মাল গুনুন বা বুঝে নিন
reports-export = রিপোর্টটি ফাইলে নিন
reports-format = ফাইলের ধরন
reports-format-xlsx = সাজাতে ও হিসাব করতে
reports-format-pdf = প্রিন্ট করতে বা পাঠাতে
reports-format-csv = অন্য প্রোগ্রামের জন্য

reports-figure-net = নিট বিক্রি
reports-figure-sales = বিক্রির সংখ্যা
reports-figure-average = গড় বিক্রি
reports-figure-profit = মোট লাভ
reports-week-ago = গত সপ্তাহে: { $figure }
reports-key-week-ago = গত সপ্তাহের এই দিন
reports-ahead = গত সপ্তাহের এই দিনের চেয়ে বেশি
reports-hours = ঘণ্টা অনুযায়ী বিক্রি
reports-top = সেরা পণ্য
reports-tenders = কীভাবে দাম এসেছে
reports-none-today = আজ এখনো বিক্রি হয়নি।
reports-open = { $title }: পুরো রিপোর্ট
reports-owed =
    { $customers ->
        [0] ক্রেতাদের কাছে পাবেন
       *[other] { $customers } জন ক্রেতার কাছে পাবেন
    }
reports-owing = সরবরাহকারীরা পাবেন
