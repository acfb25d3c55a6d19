# Shifts and the cash drawer.

shift-title = Shift
shift-this-till = This till ({ $code })
shift-none = Start the day
shift-none-text = No shift is open. If you sell first, one opens by itself with an empty drawer.
shift-float-ask = Cash in the drawer now
shift-open = Open the shift

shift-opened = Open since
shift-float = Opening cash
shift-sales = Sales
shift-cash-in = Cash in
shift-about-in = Add change or other money
shift-cash-out = Cash out
shift-about-out = An expense, a supplier or the owner
shift-x = X report
shift-about-x = The takings so far, without closing
shift-drawer = Open the drawer
shift-about-drawer = With no sale; it goes on record
shift-movements = Cash in and out
shift-no-movements = None in this shift. Record each one, and the drawer will add up at closing.
shift-time = Time
shift-reason = Reason
shift-reason-expense = Expense
shift-reason-owner = Owner
shift-reason-supplier = Supplier
shift-reason-bank = Bank
shift-reason-other = Other

shift-count = Count and close
shift-count-title = Closing the shift
shift-count-ask = Count the drawer
shift-count-text = Enter how many of each. The expected cash is shown once you close.
shift-how-many = How many of { $denomination }
shift-loose = Any other cash
shift-counted = Counted
shift-close = Close the shift
shift-parked =
    { $count ->
        [one] { $count } cart is still parked
       *[other] { $count } carts are still parked
    }
shift-parked-text = Parked carts are unpaid, and wait for the next shift.

shift-closed = The shift is closed
shift-z = Z report
shift-drawer-exact = The drawer is exactly right
shift-drawer-short = The drawer is short by
shift-drawer-over = The drawer is over by
shift-expected = Expected cash
shift-sales-count = Sales ({ $count })
shift-refunds-count = Refunds ({ $count })

shift-past = Past shifts
shift-report = Shift report
shift-no-past = No shifts yet
shift-no-past-text = Every till’s shifts and their reports will be listed here.
shift-still-open = Open
shift-exact = Exact
shift-short = Short { $amount }
shift-over = Over { $amount }
