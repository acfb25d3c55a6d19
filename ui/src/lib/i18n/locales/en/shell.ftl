# The shell: roles, the lock, approval, banners and the sync indicator.

role-owner = Owner
role-manager = Manager
role-cashier = Cashier

lock-button = { $name }: lock or switch user
lock-who = Who are you?
lock-pin = PIN
lock-demo-pin = Demo PINs: Owner 1111, Manager 2222, Cashier 3333
lock-unlock = Unlock
lock-forgotten = Forgot your PIN?
lock-reset-title = Reset the owner's PIN
lock-reset-text = The owner can set a new PIN with the shop's recovery code. Other staff ask the owner for a new one.
lock-new-pin = New PIN
lock-reset = Set PIN
pin-hint = 4 to 12 digits
pin-again = Type it again
pin-differs = The two PINs are not the same.


approval-title = A manager must approve this
approval-text = It allows this one action only, and who approved is put on record.
approval-approve = Approve
approval-for-discount = Discounts of { $amount } on this cart
approval-for-over_limit = { $amount } on credit, beyond the limit
approval-for-refund = A refund of { $amount }
approval-for-exchange = An exchange of goods worth { $amount }
approval-for-correction = Correcting a sale's payment
approval-for-cash_out = { $amount } out of the drawer
approval-for-shift_report = Seeing the shift's takings
approval-for-limit = Raising a customer's credit limit
approval-for-archive = Archiving a customer
approval-for-pay_back = Paying back { $amount }
approval-for-opening_balance = An opening balance of { $amount }
approval-for-write_off = Writing off { $amount }
approval-for-fix = Fixing a failed record
approval-for-dismiss = Dismissing a failed record
approval-for-sign_in = Connecting this till to a server
approval-for-sign_out = Signing this till out

banner-update = Another till has a newer Roshid. Update this one to see everything that it records.
banner-stale = These figures may be missing another till's latest sales.
banner-catalogue = Fetching the shop's products…
banner-history = Fetching the shop's history. You can sell meanwhile.
banner-server-stopped = The shop's server on this computer is not running. Sales are kept safe on this till.

indicator-failed =
    { $count ->
        [one] { $count } needs you
       *[other] { $count } need you
    }
indicator-blocked = { $count } paused
indicator-waiting = { $count } waiting
indicator-paused = Sync paused
indicator-offline = Offline
indicator-synced = All synced

approval-for-set_time = Changing the till's date and time
lock-awaiting-staff = The list of staff has not arrived yet, so nobody can unlock this till.
lock-fetching-staff = Fetching the staff…
lock-no-owner = This shop has no owner now. The recovery code, or the owner's account on the server, brings one back.
lock-restore-owner = Bring back the owner
banner-replaced = Till { $code } has become the main computer. Sales made here are not reaching it.
banner-rival-main = Another computer is acting as this shop's main computer too. The two do not share their sales.
indicator-two-mains = Two main computers
