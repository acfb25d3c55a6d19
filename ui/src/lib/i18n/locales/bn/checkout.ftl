## The entry bar and the shortcuts.

sell-title = বিক্রি
sell-entry = স্ক্যান করুন বা নাম লিখুন
sell-clear-box = লেখা মুছুন
sell-tip-quantity = পরিমাণ
sell-tip-amount = টাকার হিসাবে
sell-next-quantity = পরের পণ্য × { $quantity }
sell-no-shift = শিফট খোলা নেই
sell-open-shift = শিফট খুলুন
sell-scan-kept = স্ক্যানটি রাখা আছে। এটি বন্ধ করলেই কার্টে যোগ হবে।
sell-keys = শর্টকাট
sell-key-customer = ক্রেতা
sell-key-discount = ছাড়
sell-key-park = হোল্ড
sell-key-repayment = বাকি আদায়
sell-key-return = ফেরত
sell-key-line = দাম, পরিমাণ
sell-recall = ফিরিয়ে আনুন

## Finding products.

sell-tiles = দ্রুত পণ্য
sell-categories = বিভাগ
sell-favourites = পছন্দের
sell-open-price = খোলা দাম
sell-no-products = এখনো কোনো পণ্য নেই
sell-no-products-text = পণ্য যোগ করুন বা তালিকা ইমপোর্ট করুন। অথবা এখনই বিক্রি শুরু করুন: যেকোনো পণ্য স্ক্যান করে দাম লিখুন।
sell-add-products = পণ্য যোগ করুন
sell-results = যেসব পণ্য মিলেছে
sell-in-stock = স্টকে { $left }
sell-low-stock = মাত্র { $left } আছে
sell-no-stock = স্টকে নেই
sell-no-match = “{ $text }” পাওয়া যায়নি
sell-no-match-text = কম অক্ষর বা অন্য নাম লিখে দেখুন।
sell-unlisted = নতুন পণ্য হিসেবে বিক্রি করুন

## Item prompts.

sell-unknown = অচেনা বারকোড
sell-new-item = নতুন পণ্য
sell-scanned-times = { $code }, { $count } বার স্ক্যান হয়েছে
sell-name-optional = নাম (না দিলেও চলবে)
sell-add-to-cart = কার্টে যোগ করুন
sell-skip = বাদ দিন
sell-link = পণ্যের সাথে যুক্ত করুন
sell-link-search = পণ্যের নাম
sell-link-text = এখন থেকে এই বারকোড স্ক্যান করলে আপনার বেছে নেওয়া পণ্যটি উঠবে।
sell-which = কোন পণ্যটি?
sell-which-text = এগুলোর কোড একই।
sell-more-questions = এর পরে আরও { $count }টি পণ্য অপেক্ষায় আছে।

## The cart.

sell-cart = কার্ট
sell-lines = কার্টের পণ্য
sell-ready = পরের ক্রেতার জন্য প্রস্তুত
sell-ready-text = পণ্য স্ক্যান করুন, নাম লিখুন বা পাশের তালিকায় চাপ দিন।
sell-add-customer = ক্রেতা যোগ করুন
sell-remove-customer = ক্রেতা সরান
sell-clear = কার্ট খালি করুন
sell-clear-text = { $total } দামের { $count }টি পণ্য সরিয়ে ফেলা হবে।
sell-items = { $count }টি পণ্য
sell-off = { $off } ছাড়
sell-short = স্টক কম
sell-fewer = একটি কমান
sell-more = একটি বাড়ান
sell-note = নোট: { $note }
sell-subtotal = উপমোট
sell-tax = ভ্যাট { $rate }
sell-tax-included = ভ্যাট { $rate } ধরা আছে
sell-undo = সরান: { $what }
sell-returned = ফেরত পণ্য
sell-to-give-back = ফেরত দিতে হবে
sell-exchange = বদল
sell-exchange-empty = বদলে ক্রেতা যা নিচ্ছেন তা যোগ করুন।
sell-parked = হোল্ডে রাখা কার্ট
sell-parked-count = হোল্ডে { $count }টি
sell-none-parked = হোল্ডে কিছু নেই
sell-none-parked-text = ক্রেতা কিছু আনতে গেলে F4 চেপে তাঁর কার্ট রেখে দিন, আর পরের জনকে সেবা দিন।

## Changing a line or the whole cart.

sell-whole-cart = পুরো কার্টে ছাড়
sell-what-to-change = কী বদলাবেন
sell-apply = ঠিক আছে
sell-aspect-quantity = পরিমাণ
sell-aspect-amount = টাকার হিসাবে
sell-aspect-price = দাম
sell-aspect-percent = শতকরা ছাড়
sell-aspect-discount = টাকায় ছাড়
sell-aspect-total = মোট ধরুন…
sell-aspect-note = নোট
sell-field-quantity = পরিমাণ
sell-field-amount = কত টাকার
sell-field-price = দাম, শুধু এই বিক্রির জন্য
sell-field-percent = শতকরা কত ছাড়
sell-field-discount = কত টাকা ছাড়
sell-field-total = মোট কত ধরবেন
sell-field-note = নোট, রসিদে ছাপা হবে

## Paying.

sell-exact-cash = সমান নগদ
sell-pay = টাকা নিন
sell-payment = পেমেন্ট
sell-back-to-cart = কার্টে ফিরুন
sell-tenders = কীভাবে দিচ্ছেন
sell-cash-received = নগদ পেয়েছেন
sell-amount-by = { $tender }: কত টাকা
sell-notes = সম্ভাব্য নোট
sell-reference = রেফারেন্স (না দিলেও চলবে)
sell-repeated = { $reference } আগের একটি পেমেন্টে ব্যবহার হয়েছে। বিক্রি শেষ করার আগে দেখে নিন এটি নতুন কি না।
sell-part-paid = { $count }টি আংশিক পেমেন্ট আগেই নেওয়া হয়েছে।
sell-taken = যা নেওয়া হয়েছে
sell-rounding = খুচরা সমন্বয়
sell-paid-out = ফেরত দিন: { $tender }
sell-remaining = আরও লাগবে
sell-change = ফেরত দিন
sell-choose-customer = ক্রেতা বাছুন
sell-previous-due = আগের বাকি
sell-previous-advance = আগের অগ্রিম
sell-credit-today = আজকের বাকি
sell-new-due = এখন মোট বাকি
sell-new-advance = অগ্রিম থাকবে
sell-over-limit = এটি বাকির সীমার বেশি, তাই ম্যানেজারের অনুমোদন লাগবে।
sell-take-part = এটুকু নিন
sell-complete = বিক্রি শেষ করুন
sell-finish-typing = যা লিখেছেন তা রাখতে Enter, বাদ দিতে Esc চাপুন।
sell-not-paid = এখনো টাকা নেওয়া হয়নি। আগে কার্টটি দেখে নিন।
sell-sold = { $total } বিক্রি হয়েছে
sell-no-change = খুচরা দিতে হবে না
sell-receipt = রসিদ
