# The words on receipts, reports and invoices.

## Dates and times

month-1 = Jan
month-2 = Feb
month-3 = Mar
month-4 = Apr
month-5 = May
month-6 = Jun
month-7 = Jul
month-8 = Aug
month-9 = Sep
month-10 = Oct
month-11 = Nov
month-12 = Dec
clock-small-hours = { $time } AM
clock-dawn = { $time } AM
clock-morning = { $time } AM
clock-noon = { $time } PM
clock-afternoon = { $time } PM
clock-evening = { $time } PM
clock-night = { $time } PM

## Names for the values in records

kind-sale = Sale
kind-refund = Refund
kind-tender_correction = Payment method corrected
kind-payment = Payment
kind-cash_movement = Cash in or out
kind-shift_open = Shift opened
kind-shift_close = Shift closed
kind-stock_movement = Stock in or out
kind-count = Stock count
kind-dismissal = Dismissed record
kind-audit = Activity
kind-product = Product saved
kind-customer = Customer saved
kind-supplier = Supplier saved
kind-staff = Staff member saved
kind-settings = Settings saved
tender-cash = Cash
tender-card = Card
tender-credit = On credit
tender-exchange = Returned goods
unit-piece = pc
unit-kilogram = kg
unit-pound = lb
unit-litre = L
unit-metre = m
purpose-repayment = Payment
purpose-pay_back = Money returned
purpose-opening_balance = Opening balance
purpose-write_off = Written off
cash-expense = Expense
cash-owner = Owner
cash-supplier = Supplier
cash-bank = Bank
cash-other = Other
stock-received = Received
stock-returned = Returned to supplier
stock-wasted = Wasted
role-cashier = Cashier
role-manager = Manager
role-owner = Owner
audit-line_removed = Item removed
audit-quantity_lowered = Quantity lowered
audit-cart_cleared = Cart cleared
audit-price_overridden = Price changed at the counter
audit-discounted = Discount given
audit-credit_limit_passed = Credit limit passed
audit-reprinted = Receipt reprinted
audit-drawer_opened = Drawer opened
audit-pin_reset = PIN reset
field-name = Name
field-name_bn = Bengali name
field-variant = Variant
field-nickname = Nickname
field-sku = SKU
field-barcodes = Barcodes
field-category = Category
field-price = Price
field-tax_rate = Tax rate
field-credit_limit = Credit limit
field-phone = Phone
field-address = Address
field-tax_id = Tax ID
field-role = Role
field-archived = Archived

## Receipts

phone-line = Phone: { $value }
tax-id-line = Tax ID: { $value }
copy = COPY
void = VOID
date = Date
cashier = Cashier
customer = Customer
customer-tax-id = Customer’s tax ID
supplier = Supplier
original-receipt = Original receipt
percent-off = { $rate } off, saving { $amount }
amount-off = { $amount } off
subtotal = Subtotal
discount = Discount
tax-added = Tax { $rate } on { $net }
tax-included = Includes tax { $rate } on { $net }
total = Total
total-refunded = Refunded
total-returned = Returned
rounding = Rounding
to-pay = To pay
change = Change
reference = Ref. { $reference }
exchange = Exchange
goods-returned = Brought back
goods-taken = Taken
paid-back = Paid back
thanks = Thank you. Please come again.
signature = Signature

## Accounts

amount = Amount
previous-due = Previous due
previous-advance = Previous advance
due-today = Today’s due
taken-off-today = Credited today
new-due = New due
new-advance = New advance
statement = Statement of account
brought-forward = Brought forward
running-due = Due { $amount }
running-advance = Advance { $amount }
due = Due
advance = Advance

## Shifts

cash-in = Cash in
cash-out = Cash out
reason = Reason
x-report = X report: shift still open
z-report = Z report: shift closed
till = Till
opened = Opened
opened-by = Opened by
closed = Closed
closed-by = Closed by
sales-count = Sales ({ $count })
refunds-count = Refunds ({ $count })
net-sales = Net sales
discounts-given = Discounts given
by-tender = By payment method
sales = Sales
refunds = Refunds
payments = Account payments
other = Other in and out
cash-in-out = Cash in and out
drawer = Cash drawer
float = Opening cash
expected-cash = Expected
counted-cash = Counted
short = Short
over = Over
difference = Difference

## Summaries

products = Products
other-fields = Other details changed
decision = Decision
replaced = Fixed
dismissed = Dismissed
money-kept = Money kept
yes = Yes
no = No

## The test page

test-title = Printer test
test-left = [ Left edge
test-right = Right edge ]
test-edges = If a bracket is missing, or far from the edge, choose another paper width.
test-scan = Scan this to try your scanner.

## A4 pages

page = Page { $page } of { $pages }
invoice = Tax invoice
invoice-refund = Credit note
invoice-number = Number
invoice-date = Date of issue
invoice-time = Time of issue
invoice-seller = Seller
invoice-buyer = Buyer
invoice-destination = Destination
invoice-vehicle = Vehicle and number
invoice-serial = No.
invoice-goods = Goods or service
invoice-unit = Unit
invoice-quantity = Quantity
invoice-price = Unit price*
invoice-value = Value*
invoice-duty = Suppl. duty
invoice-rate = Tax rate
invoice-tax = Tax
invoice-gross = Total with tax
invoice-net = Value without tax
invoice-footnote = * After discounts, without tax. Amounts are in { $currency }.
invoice-officer = Issued by
invoice-designation = Designation
invoice-seal = Signature and seal
