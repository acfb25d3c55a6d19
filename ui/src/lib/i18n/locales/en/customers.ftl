# Customers and what they owe.

customers-title = Customers
customers-choose = Choose a customer
customers-search = Name, nickname or phone
customers-add-below = Add them now. A name is enough.
customers-add-named = Add “{ $name }” as a new customer
customers-new = New customer
customers-edit = Edit customer
customers-phone = Phone
customers-nickname = Nickname
customers-address = Address
customers-tax-id = Tax ID
customers-tax-id-hint = Printed on tax invoices.
customers-limit = Credit limit
customers-limit-hint = Leave it blank for no limit.

customers-owes = Owes { $amount }
customers-in-advance = Advance { $amount }
customers-settled = Nothing due
customers-previous-due = Previous due
customers-previous-advance = Previous advance
customers-new-due = New due
customers-new-advance = New advance

customers-purpose-repayment = Repayment
customers-purpose-pay_back = Pay back
customers-purpose-opening_balance = Opening balance
customers-purpose-write_off = Write-off
customers-about-repayment = Anything beyond the due is kept as an advance.
customers-about-pay_back = Money handed to the customer, such as their advance.
customers-about-opening_balance = A balance brought over from the old books. No money moves.
customers-about-write_off = A due that will not be collected. No money moves.
customers-action-repayment = Take payment
customers-action-pay_back = Pay back
customers-action-opening_balance = Add to the account
customers-action-write_off = Write off
customers-moved-repayment = Paid
customers-moved-pay_back = Paid back
customers-moved-opening_balance = Brought over
customers-moved-write_off = Written off
customers-amount = Amount
customers-tender = Paid by
customers-reference = Reference (optional)
customers-note = Note (optional)
customers-direction = Which way
customers-direction-due = They owe the shop
customers-direction-advance = They paid in advance
customers-payment-saved = { $name } · { $what } { $amount } · { $due }

customers-owed =
    { $count ->
        [one] { $count } customer owes { $amount }
       *[other] { $count } customers owe { $amount } in all
    }
customers-which = Which customers
customers-owing = Owing
customers-archived = Archived
customers-empty-all = No customers yet
customers-empty-search = Nobody matches
customers-empty-owing = Nobody owes anything
customers-empty-archived = Nobody is archived
customers-add = Add a customer
customers-pitch = The credit book, always added up
customers-pitch-text = Each customer’s purchases on credit, repayments and due appear here.
customers-import = Import
customers-export = Export customers

customers-account = Account
customers-due = Due
customers-advance = Advance
customers-no-limit = None
customers-over-limit = They are over their limit. More credit needs a manager.
customers-statement = Statement
customers-entry = Entry
customers-change = Amount
customers-entry-sale = Bought on credit
customers-entry-refund = Goods returned
customers-entry-correction = Correction
customers-brought-forward = Brought forward
customers-earlier = Show earlier entries
customers-no-entries = Nothing has been bought on credit or repaid yet.
customers-receipts = Receipts
customers-more = More
customers-archive = Archive
customers-about-archive = Hides them from searches. Their account and any due are kept.
customers-restore = Restore
customers-about-restore = Shows them in searches again.
customers-was-archived = { $name } is archived.
customers-was-restored = { $name } is restored.
