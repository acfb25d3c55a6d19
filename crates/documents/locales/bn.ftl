# Model-translated from en.ftl.

## Dates and times

month-1 = জানুয়ারি
month-2 = ফেব্রুয়ারি
month-3 = মার্চ
month-4 = এপ্রিল
month-5 = মে
month-6 = জুন
month-7 = জুলাই
month-8 = আগস্ট
month-9 = সেপ্টেম্বর
month-10 = অক্টোবর
month-11 = নভেম্বর
month-12 = ডিসেম্বর
clock-small-hours = রাত { $time }
clock-dawn = ভোর { $time }
clock-morning = সকাল { $time }
clock-noon = দুপুর { $time }
clock-afternoon = বিকাল { $time }
clock-evening = সন্ধ্যা { $time }
clock-night = রাত { $time }

## Names for the values in records

kind-sale = বিক্রি
kind-refund = ফেরত
kind-tender_correction = পরিশোধের মাধ্যম সংশোধন
kind-payment = পরিশোধ
kind-cash_movement = নগদ জমা বা উত্তোলন
kind-shift_open = শিফট শুরু
kind-shift_close = শিফট শেষ
kind-stock_movement = মাল আসা বা যাওয়া
kind-count = মজুদ গণনা
kind-dismissal = বাদ দেওয়া রেকর্ড
kind-audit = কার্যকলাপ
kind-product = পণ্য সংরক্ষণ
kind-customer = ক্রেতার তথ্য সংরক্ষণ
kind-supplier = সরবরাহকারীর তথ্য সংরক্ষণ
kind-staff = কর্মীর তথ্য সংরক্ষণ
kind-settings = সেটিংস সংরক্ষণ
tender-cash = নগদ টাকা
tender-card = কার্ড
tender-credit = বাকি
tender-exchange = ফেরত পণ্যের দাম
unit-piece = পিস
unit-kilogram = কেজি
unit-pound = পাউন্ড
unit-litre = লিটার
unit-metre = মিটার
purpose-repayment = বাকি পরিশোধ
purpose-pay_back = টাকা ফেরত
purpose-opening_balance = শুরুর জের
purpose-write_off = বাকি মওকুফ
cash-expense = খরচ
cash-owner = মালিক
cash-supplier = সরবরাহকারী
cash-bank = ব্যাংক
cash-other = অন্যান্য
stock-received = মাল গ্রহণ
stock-returned = সরবরাহকারীকে ফেরত
stock-wasted = নষ্ট
role-cashier = ক্যাশিয়ার
role-manager = ম্যানেজার
role-owner = মালিক
audit-line_removed = পণ্য বাদ দেওয়া হয়েছে
audit-quantity_lowered = পরিমাণ কমানো হয়েছে
audit-cart_cleared = কার্ট খালি করা হয়েছে
audit-price_overridden = কাউন্টারে দাম বদলানো হয়েছে
audit-discounted = ছাড় দেওয়া হয়েছে
audit-credit_limit_passed = বাকির সীমা ছাড়িয়েছে
audit-reprinted = রসিদ আবার ছাপা হয়েছে
audit-drawer_opened = ড্রয়ার খোলা হয়েছে
audit-pin_reset = পিন বদলানো হয়েছে
field-name = নাম
field-name_bn = বাংলা নাম
field-variant = ধরন
field-nickname = ডাকনাম
field-sku = পণ্য কোড
field-barcodes = বারকোড
field-category = বিভাগ
field-price = দাম
field-tax_rate = ভ্যাটের হার
field-credit_limit = বাকির সীমা
field-phone = ফোন
field-address = ঠিকানা
field-tax_id = বিআইএন
field-role = পদ
field-archived = আর্কাইভ করা

## Receipts

phone-line = ফোন: { $value }
tax-id-line = বিআইএন: { $value }
copy = অনুলিপি (COPY)
void = বাতিল (VOID)
date = তারিখ
cashier = ক্যাশিয়ার
customer = ক্রেতা
customer-tax-id = ক্রেতার বিআইএন
supplier = সরবরাহকারী
original-receipt = মূল রসিদ
percent-off = { $rate } ছাড়, সাশ্রয় { $amount }
amount-off = { $amount } ছাড়
subtotal = উপমোট
discount = ছাড়
tax-added = ভ্যাট { $rate } ({ $net }-এর উপর)
tax-included = { $rate } ভ্যাটসহ ({ $net }-এর উপর)
total = মোট
total-refunded = মোট ফেরত
total-returned = মোট ফেরত
rounding = খুচরা সমন্বয়
to-pay = প্রদেয়
change = ফেরত টাকা
reference = রেফারেন্স { $reference }
exchange = পণ্য বদল
goods-returned = ফেরত আনা পণ্য
goods-taken = নতুন পণ্য
paid-back = ক্রেতাকে ফেরত
thanks = ধন্যবাদ, আবার আসবেন।
signature = স্বাক্ষর

## Accounts

amount = পরিমাণ
previous-due = আগের বাকি
previous-advance = আগের অগ্রিম
due-today = আজকের বাকি
taken-off-today = আজকের জমা
new-due = মোট বাকি
new-advance = মোট অগ্রিম
statement = হিসাব বিবরণী
brought-forward = আগের জের
running-due = বাকি { $amount }
running-advance = অগ্রিম { $amount }
due = মোট বাকি
advance = মোট অগ্রিম

## Shifts

cash-in = ক্যাশে জমা
cash-out = ক্যাশ থেকে উত্তোলন
reason = কারণ
x-report = এক্স রিপোর্ট: শিফট চলছে
z-report = জেড রিপোর্ট: শিফট শেষ
till = কাউন্টার
opened = শুরু
opened-by = শুরু করেছেন
closed = শেষ
closed-by = শেষ করেছেন
sales-count = বিক্রি ({ $count }টি)
refunds-count = ফেরত ({ $count }টি)
net-sales = নিট বিক্রি
discounts-given = দেওয়া ছাড়
by-tender = পরিশোধের মাধ্যম অনুযায়ী
sales = বিক্রি
refunds = ফেরত
payments = বাকির লেনদেন
other = অন্যান্য জমা ও উত্তোলন
cash-in-out = ক্যাশে জমা ও উত্তোলন
drawer = ক্যাশ ড্রয়ার
float = শুরুর ক্যাশ
expected-cash = থাকার কথা
counted-cash = গুনে পাওয়া
short = ঘাটতি
over = বাড়তি
difference = গরমিল

## Summaries

products = পণ্যের সংখ্যা
other-fields = অন্য তথ্য বদলেছে
decision = সিদ্ধান্ত
replaced = সংশোধিত
dismissed = বাতিল
money-kept = রেখে দেওয়া টাকা
yes = হ্যাঁ
no = না

## The test page

test-title = প্রিন্টার পরীক্ষা
test-left = [ বাম প্রান্ত
test-right = ডান প্রান্ত ]
test-edges = কোনো বন্ধনী দেখা না গেলে বা প্রান্ত থেকে দূরে থাকলে কাগজের অন্য মাপ বেছে নিন।
test-scan = স্ক্যানার পরীক্ষা করতে এটি স্ক্যান করুন।

## A4 pages

page = পৃষ্ঠা { $page } / { $pages }
invoice = কর চালানপত্র
invoice-refund = ক্রেডিট নোট
invoice-number = চালানপত্র নম্বর
invoice-date = ইস্যুর তারিখ
invoice-time = ইস্যুর সময়
invoice-seller = বিক্রেতা
invoice-buyer = ক্রেতা
invoice-destination = সরবরাহের গন্তব্যস্থল
invoice-vehicle = যানবাহনের প্রকৃতি ও নম্বর
invoice-serial = ক্রমিক
invoice-goods = পণ্য বা সেবার বর্ণনা
invoice-unit = একক
invoice-quantity = পরিমাণ
invoice-price = একক মূল্য*
invoice-value = মোট মূল্য*
invoice-duty = সম্পূরক শুল্ক
invoice-rate = মূসকের হার
invoice-tax = মূসক
invoice-gross = করসহ মূল্য
invoice-net = কর ছাড়া মূল্য
invoice-footnote = * ছাড়ের পরে, কর ছাড়া। সব মূল্য { $currency } মুদ্রায়।
invoice-officer = দায়িত্বপ্রাপ্ত ব্যক্তি
invoice-designation = পদবি
invoice-seal = স্বাক্ষর ও সিল
