# The Sync screen.

sync-title = Sync
sync-sales =
    { $sales ->
        [one] { $sales } sale, { $amount }
       *[other] { $sales } sales, { $amount }
    }
sync-changes =
    { $records ->
        [one] { $records } change
       *[other] { $records } changes
    }
sync-headline = { $held }, saved on this computer only
sync-headline-clear = This till has sent everything
sync-connected-built_in = This is the shop's main computer.
sync-connected-paired = Connected to the main computer.
sync-connected-hosted = Connected to the server.
sync-last-contact = Not connected. Last contact: { $when }.
sync-not-connected = Not connected.
sync-rebuild-server = Rebuild it from this till

sync-failed = Failed
sync-failed-lead = Needs you
sync-failed-text = These could not be delivered. Other sales go on.
sync-failed-none = Nothing needs you
sync-failed-none-text = If the server objects to a sale, it shows here for a manager to fix.
sync-blocked = Blocked
sync-blocked-lead = Paused, nothing is lost
sync-blocked-text = Nothing is wrong with these. They resume by themselves.
sync-blocked-none = Nothing is paused
sync-blocked-none-text = If the till is signed out or the subscription lapses, sales are kept safe here.
sync-waiting = Waiting
sync-waiting-lead = Safe on this till
sync-waiting-text = They are sent by themselves as soon as they can be.
sync-waiting-none = Nothing is waiting
sync-waiting-none-text = Keep selling. With no network, sales wait here and go by themselves later.

sync-chosen = The chosen record
sync-cause = Cause
sync-oldest = The oldest { $shown } of { $records }
sync-stuck = Stuck
sync-stuck-text = This one keeps meeting errors while others get through. The till will go on trying.
sync-attempts = Attempts: { $attempts }
sync-next-try = Next try in { $seconds } s
sync-now = Sync now
sync-check-again = Check again
sync-retry = Retry
sync-fix = Fix
sync-dismiss = Dismiss
sync-trying = Trying now.

sync-kind-sale = Sale
sync-kind-refund = Return
sync-kind-tender_correction = Corrected payment
sync-kind-payment = Payment
sync-kind-cash_movement = Cash in or out
sync-kind-shift_open = Shift opened
sync-kind-shift_close = Shift closed
sync-kind-stock_movement = Stock change
sync-kind-count = Stock count
sync-kind-dismissal = Dismissal
sync-kind-audit = Activity note
sync-kind-product = Product change
sync-kind-customer = Customer change
sync-kind-supplier = Supplier change
sync-kind-staff = Staff change
sync-kind-settings = Settings change
sync-kind-unknown = Record

resolve-fix-title = Fix: { $record }
resolve-fix-action = Fix and send
resolve-fix-done = { $record } is fixed.
resolve-fix-how = What happened?
resolve-override = The sale was right
resolve-override-hint = Send it as it is, even if stock goes below zero.
resolve-correct = It was rung up wrongly
resolve-correct-hint = Change the items. It keeps its number and its shift.
resolve-resend = It is sent again as a new record, with the same content.
resolve-quantity = Quantity of { $product }
resolve-swap = Another product in place of { $product }
resolve-drop = Remove { $product }
resolve-find = Find the right product
resolve-dismiss-title = Dismiss: { $record }
resolve-dismiss-action = Dismiss it
resolve-dismiss-done = { $record } is dismissed.
resolve-dismiss-text = It will no longer count in the books, but stays on record. This cannot be undone.
resolve-money = The money
resolve-money-kept = The shop kept it
resolve-money-returned = Given back, or never taken
resolve-effect = What this does
resolve-total = { $after } instead of { $before }
resolve-cash = Cash expected in the drawer
resolve-due = The customer's due
resolve-stock = Stock
resolve-stock-of = Stock of { $product }
resolve-unchanged = No change
resolve-reason = Reason
resolve-reason-hint = Kept on record, with who decided.

practice-title = Practice
practice-text = Switch on some trouble, ring a sale, then switch it off and watch.
practice-sale = Ring a sale
practice-oversell = Sell more than the stock
practice-link_cut = Cut the network
practice-link_cut-hint = Sales wait
practice-frozen = Freeze the subscription
practice-frozen-hint = Sales are blocked
practice-refuse_oversell = Refuse oversells
practice-refuse_oversell-hint = Selling too much fails

tills-title = Tills
tills-text-demo = The demo has one till. A real shop can add more here.
tills-text-built_in = Other tills join over the shop's own network, with no internet.
tills-text-paired = As of the last contact with the main computer.
tills-text-hosted = To add a till, sign in to the same server on it.
tills-others = Other tills
tills-till = Till { $code }
tills-this = This till
tills-last-contact = Last contact
tills-never = Not heard from yet
tills-holds = Not yet sent
tills-holds-nothing = Nothing to send
tills-add = Add a till
tills-revoke = Revoke
tills-revoked = Revoked
tills-revoke-title = Revoke till { $code }?
tills-revoke-text = It can no longer send or fetch anything. It keeps its own sales, and sends them if it joins again.
tills-server = The shop's server
tills-server-built_in = This is the main computer. Keep it on while other tills are selling.
tills-server-paired = The main computer, at { $address }
tills-server-hosted = A hosted server, at { $address }
tills-sharing = Let other tills join
tills-sharing-hint = While this is off, only this computer can reach the shop's books.
tills-addresses = Main computer's address: { $addresses }

invite-text = On the new till, open Roshid, choose “Join your shop” and type this code.
invite-lasts =
    { $minutes ->
        [one] It works for one till, for one more minute.
       *[other] It works for one till, for { $minutes } more minutes.
    }
invite-expired = The code has expired. Get a new one.
invite-owner = That till may change staff and settings
invite-owner-hint = The owner's PIN is still needed there.
invite-again = New code

sync-two-mains-text = A shop needs one main computer. Pair this till with the one that stays, and it sends all that it holds.
sync-search-copy = Look for a good copy
sync-relayed-text = Another till made this one. The server lost it in a restore, and this till is giving it back.
