# Deliveries, wastage, counts, stock lists and suppliers.

stock-title = Stock
stock-tab-receive = Receive
stock-tab-return = Return
stock-tab-wastage = Wastage
stock-tab-count = Count
stock-tab-low = Low stock
stock-tab-expiry = Near expiry
stock-tab-suppliers = Suppliers
stock-about-receive = A delivery raises the stock and updates each average cost.
stock-about-return = Goods that go back to a supplier.
stock-about-wastage = Goods that are spoiled, broken or lost.
stock-about-count = Count the shelves while the shop keeps selling.
stock-about-low = What to order next.
stock-about-expiry = Sell these first, or send them back.
stock-about-suppliers = Who you buy from, and what you owe them.
stock-find = Scan, or search for a product
stock-unknown = No product has the code { $code }.
stock-unknown-more =
    { $count ->
        [one] { $count } more code is unknown too.
       *[other] { $count } more codes are unknown too.
    }
stock-supplier = Supplier
stock-no-supplier = No supplier
stock-note-received = Invoice number
stock-note-returned = Note
stock-note-wasted = Reason
stock-lines = Items
stock-unit-cost = Unit cost
stock-batch = Batch
stock-expiry = Expiry
stock-no-cost = No cost
stock-empty-received = Scan what has arrived
stock-empty-received-text = Or search for it above. The list is kept if you have to serve a customer.
stock-empty-returned = Scan what is going back
stock-empty-returned-text = Choose the supplier, and its cost comes off what you owe them.
stock-empty-wasted = Scan what cannot be sold
stock-empty-wasted-text = It comes off the stock, and stays in each product’s history.
stock-account-received = The total is added to what you owe the supplier.
stock-account-returned = The total comes off what you owe the supplier.
stock-save-received = Add to stock
stock-save-returned = Save the return
stock-save-wasted = Take off stock
stock-saved-received = The delivery is in stock.
stock-saved-returned = The return is saved.
stock-saved-wasted = The wastage is saved.
stock-discard = Discard
stock-discard-ask = Discard this list?
stock-discard-text =
    { $count ->
        [one] Its { $count } line is thrown away. No stock changes.
       *[other] Its { $count } lines are thrown away. No stock changes.
    }

count-empty = Scan each item on the shelf
count-empty-text = Or search for a product and type how many there are. Whatever is sold after you count it still comes off.
count-counted = Counted
count-difference = Against the books
count-first = First count
count-agrees = Agrees
count-summary = { $count } counted, { $differing } with a difference
count-how-many = On the shelf
count-pack = This is a pack. Its count replaces that of the product inside, loose ones included.
count-finish = Finish the count
count-finish-ask = Finish the count?
count-finish-text =
    { $count ->
        [one] The stock of { $count } product is set to what you counted. All others keep theirs.
       *[other] The stock of { $count } products is set to what you counted. All others keep theirs.
    }
count-finished = The count is saved.

low-left = Left
low-reorder = To order
low-add = Add to delivery
low-added = In the delivery
low-add-all = Add all these to the delivery
low-rule = An order brings the stock to twice its low-stock level.
low-empty = Nothing is running low
low-empty-text = Give a product a low-stock level, and it is listed here when it gets there.

expiry-within = Expiring within
expiry-days = { $count } days
expiry-left = Probably left
expiry-remedy = What to do
expiry-past = Expired
expiry-in =
    { $count ->
        [0] Today
        [one] In { $count } day
       *[other] In { $count } days
    }
expiry-rule = What is left is worked out as if the oldest stock is sold first.
expiry-empty = Nothing expires within { $count } days
expiry-empty-text = Enter expiry dates as you receive goods, and they are watched here.

suppliers-new = New supplier
suppliers-add = Add a supplier
suppliers-edit = Edit supplier
suppliers-search = Name or phone
suppliers-none = No suppliers yet
suppliers-pitch = Know what you owe
suppliers-pitch-text = Each supplier’s deliveries, your payments and their due appear here.
suppliers-archive-hint = Not offered for deliveries. Their account is kept.
suppliers-owes = You owe { $amount }
suppliers-due = You owe
suppliers-advance = Paid in advance
suppliers-no-entries = Nothing has been delivered or paid yet.
suppliers-drawer = Through this till’s drawer
suppliers-drawer-hint = It counts in the shift’s cash.
suppliers-purpose-repayment = Payment
suppliers-purpose-pay_back = Money back
suppliers-purpose-opening_balance = Opening balance
suppliers-purpose-write_off = Waived
suppliers-about-repayment = Anything beyond what you owe is kept as an advance.
suppliers-about-pay_back = Money that the supplier hands you, such as your advance.
suppliers-about-opening_balance = A balance brought over from the old books. No money moves.
suppliers-about-write_off = What the supplier has let you off. No money moves.
suppliers-action-repayment = Pay
suppliers-action-pay_back = Take the money
suppliers-action-opening_balance = Add to the account
suppliers-action-write_off = Take off the due
suppliers-moved-repayment = Paid
suppliers-moved-pay_back = Received
suppliers-moved-opening_balance = Brought over
suppliers-moved-write_off = Waived
suppliers-direction-due = The shop owes them
suppliers-direction-advance = The shop paid in advance
