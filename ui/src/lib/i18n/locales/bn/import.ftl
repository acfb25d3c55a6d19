# Importing products and customers.

import-title-products = ফাইল থেকে পণ্য আনুন
import-title-customers = ফাইল থেকে ক্রেতা আনুন
import-ask-products = আপনার পণ্যের তালিকা নিয়ে আসুন
import-ask-customers = ক্রেতা আর তাঁদের বাকির হিসাব নিয়ে আসুন
import-about-products = শুধু নাম আর দাম থাকলেই হবে। Loyverse, Square, Shopify আর WooCommerce-এর ফাইল যেমন আছে তেমনই চলবে।
import-about-customers = শুধু নাম থাকলেই হবে। যাঁর হিসাবে এখনো লেনদেন নেই, তাঁর বাকি শুরুর জের হিসেবে উঠবে।
import-example = একটি নমুনা
import-example-products =
    নাম|দাম|ক্রয় মূল্য|মজুদ|বারকোড
    মিনিকেট চাল|৮২.৫০|৭৪|২৫০|
    সাবান|৬০|৪৮|৩৬|8941100500026
import-example-customers =
    নাম|মোবাইল|বাকি
    রহিম উদ্দিন|01700000001|১,২৫০
    সালমা বেগম|01700000002|৩০০
import-choose = ফাইল বাছুন
import-another = অন্য ফাইল বাছুন
import-formats = Excel (xlsx) বা CSV, সর্বোচ্চ { $megabytes } MB। কিছু বদলানোর আগে আপনি দেখে নিতে পারবেন।
import-reading = ফাইল পড়া হচ্ছে…
import-checking = দেখা হচ্ছে…
import-importing = আনা হচ্ছে…
import-unreadable = স্প্রেডশিট থেকে পাসওয়ার্ড ছাড়া xlsx বা CSV হিসেবে সেভ করে আবার বাছুন।
import-preview = যা হবে
import-source-loyverse = এটি Loyverse-এর ফাইল হিসেবে চেনা গেছে।
import-source-square = এটি Square-এর ফাইল হিসেবে চেনা গেছে।
import-source-shopify = এটি Shopify-এর ফাইল হিসেবে চেনা গেছে।
import-source-woo_commerce = এটি WooCommerce-এর ফাইল হিসেবে চেনা গেছে।
import-added = নতুন
import-changed = বদল
import-unchanged = আগের মতো
import-figures-products = স্টক বসানো
import-figures-customers = বাকি বসানো
import-samples = প্রথম কয়েকটি সারি
import-nothing-new = এই ফাইলের সবকিছুই দোকানে আগে থেকে আছে।
import-all-or-nothing = একই ফাইল দুবার আনলেও কিছু দ্বিগুণ হয় না।
import-run = নিয়ে আসুন
import-done = আনা শেষ হয়েছে
import-see-products = পণ্যগুলো দেখুন
import-see-customers = ক্রেতাদের দেখুন

import-columns = কলাম
import-columns-used = { $count }টির মধ্যে { $used }টি নেওয়া হচ্ছে। ভুল থাকলে বদলান।
import-column = কলাম { $column }
import-column-holds = “{ $name }” কলামে যা আছে
import-ignore = নেওয়া হবে না
import-missing-column = কোন কলামে “{ $field }” আছে? বাঁ দিকে বেছে দিন।
import-repeated-column = একাধিক কলাম “{ $field }” হতে পারে। বাঁ দিকের বাছাইটি দেখে নিন।
import-columns-right = ঠিক আছে
import-no-rows = আনার মতো কোনো সারি নেই।
import-which-sheet = কোন শিটটি পড়া হবে?
import-which-mark = এই ফাইলে সংখ্যা কীভাবে লেখা?
import-which-mark-for = সারি { $row }-এ আছে “{ $text }”। এই ফাইলে সংখ্যা কীভাবে লেখা?
import-mark-point = ভগ্নাংশের আগে বিন্দু
import-mark-point-hint = 1,250 মানে সাড়ে বারোশো; 1.250 মানে সোয়া এক
import-mark-comma = ভগ্নাংশের আগে কমা
import-mark-comma-hint = 1,250 মানে সোয়া এক; 1.250 মানে সাড়ে বারোশো

import-problems = { $count }টি সমস্যা ঠিক করতে হবে
import-problem-list = সমস্যা
import-row = সারি { $row }
import-mend = ঠিক করুন
import-mend-row = সারি { $row }-এর সঠিক লেখা
import-leave-out = সারিটি বাদ দিন
import-leave-all = এই { $count }টি সারি বাদ দিন
import-put-back = বাদ দেওয়া { $count }টি সারি ফেরান
import-rejection-products = সারি { $row }-এর নতুন পণ্যের নাম বা দাম নেই, অথবা এটি অচেনা কোনো পণ্যের প্যাক।
import-rejection-customers = সারি { $row } আনা যাচ্ছে না।
import-problem-ragged_row = এই সারিতে শিরোনামের চেয়ে ঘর কম বা বেশি, তাই লেখাগুলো সরে গিয়ে থাকতে পারে।
import-problem-joined_rows = বাড়তি উদ্ধৃতিচিহ্নের কারণে কয়েকটি সারি এক হয়ে গেছে বলে মনে হচ্ছে।
import-problem-total_row = এটি যোগফলের সারি বলে মনে হচ্ছে।
import-problem-formula_error = স্প্রেডশিটের সূত্রে ভুল হয়েছে। মানটি লিখে দিন।
import-problem-not_a_number = এটি সংখ্যা নয়। অঙ্কে লিখুন।
import-problem-ambiguous_rate = এটি ভগ্নাংশও হতে পারে, শতাংশও। % চিহ্ন দিয়ে লিখুন।
import-problem-too_many_decimals = দশমিকের পরে অঙ্ক বেশি।
import-problem-out_of_range = এটি ঋণাত্মক, অথবা অস্বাভাবিক বড়।
import-problem-dropped_digits = স্প্রেডশিট এই কোডের শেষের অঙ্কগুলো ফেলে দিয়েছে। পুরো কোড লিখুন, অথবা মুছে দিন।
import-problem-not_yes_or_no = “yes” বা “no” লিখুন।
import-problem-name_missing = নাম নেই।
import-problem-price_missing = দাম নেই। বিক্রির সময় দাম লিখতে চাইলে “variable” লিখুন।
import-problem-pack_incomplete = প্যাকের জন্য ভেতরের পণ্য আর পরিমাণ দুটিই লাগবে।
import-problem-too_long = এটি খুব লম্বা। ছোট করুন।
import-problem-repeated_sku = আগের একটি সারিতেও এই কোড আছে।
import-problem-repeated_name = আগের একটি সারিতেও এই নাম আছে, আলাদা করার মতো কিছু নেই।
import-problem-unknown_product = ফাইলে বা দোকানে এমন কোনো পণ্য নেই।
