# Data issues and their actions.

attention-title = নজর দিন
attention-count = { $count }টি বিষয়ে নজর দিন
attention-none = নজর দেওয়ার মতো কিছু নেই
attention-none-text = শূন্যের নিচে স্টক, সীমার বেশি বাকি, কাউন্টারে যোগ হওয়া পণ্য আর দুবার ওঠা নাম এখানে দেখাবে।

attention-oversold = স্টক শূন্যের নিচে
attention-oversold-text = বিক্রি ঠিকই আছে। হয়তো কোনো চালান তোলা হয়নি, তাই তাকে যা আছে গুনে নিন।
attention-books-say = হিসাবে আছে { $stock }
attention-count-it = গুনে নিন
attention-on-shelf = এখন তাকে আছে
attention-on-shelf-hint = না গুনে থাকলে ফাঁকা রাখুন।
attention-counted = { $name }: স্টক { $stock }

attention-refunded = দুবার ফেরত দেওয়া হয়েছে
attention-refunded-text = যোগাযোগ না থাকার সময় দুই কাউন্টার একই পণ্যের দাম ফেরত দিয়েছে। টাকা দেওয়া হয়ে গেছে, তাই ক্রেতা বা ক্যাশিয়ারের সাথে কথা বলুন।
attention-excess = রসিদ { $number }: বিক্রির চেয়ে { $excess } বেশি ফেরত এসেছে
attention-see-sale = বিক্রিটি দেখুন
attention-noted = দেখেছি

attention-over-limit = সীমার বেশি বাকি
attention-over-limit-text = এই ক্রেতাদের বাকি আপনার দেওয়া সীমা ছাড়িয়েছে। আরও বাকি দিতে ম্যানেজার লাগবে।
attention-owes = বাকি { $due }, সীমা { $limit }
attention-limit = সীমা বদলান
attention-repay = বাকি আদায় করুন

attention-added = কাউন্টারে যোগ হয়েছে
attention-added-text = তালিকায় ছিল না এমন পণ্য ক্যাশিয়ার বিক্রি করেছেন। নাম আর দাম দেখে নিন।
attention-name = নাম ও দাম দিন
attention-name-bn = বাংলা নাম
attention-category = বিভাগ
attention-price = বিক্রির দাম
attention-cost = কেনা দাম
attention-same = তালিকায় আগেই আছে
attention-same-title = { $name } আসলে কোন পণ্য?
attention-find = নাম বা কোড দিয়ে খুঁজুন
attention-no-match = আর কোনো পণ্য মেলেনি।
attention-stock = স্টক { $stock }

attention-products = একই কোডের পণ্য
attention-products-text = একই বারকোড বা SKU দুটি পণ্যে আছে। একই জিনিস হলে এক করে নিন।
attention-customers = একই ফোন নম্বরের ক্রেতা
attention-customers-text = একই মানুষ হলে এক করে নিন, তাহলে সব বাকি এক খাতায় থাকবে।
attention-pair = “{ $first }” ও “{ $second }”
attention-keep-both = দুটিই থাক
attention-merge = এক করুন
attention-which = কোনটি থাকবে?
attention-merge-products = দুটি পণ্য এক করুন
attention-merge-products-text = যেটি বাছবেন তার নাম ও দাম থাকবে, আর অন্যটির কোড ও স্টক তাতে যোগ হবে। আগের রসিদ বদলাবে না। এক করার পর আর আলাদা করা যায় না।
attention-merge-customers = দুই ক্রেতাকে এক করুন
attention-merge-customers-text = যাঁকে বাছবেন তাঁর তথ্য থাকবে, আর অন্যজনের বাকি ও লেনদেন তাতে যোগ হবে। এক করার পর আর আলাদা করা যায় না।
attention-merged = { $name } নামে এক করা হয়েছে
