# One message for each error code. $subject is the error's subject; $named is "yes" when there is one.

error-INVALID = That could not be accepted. Check what you entered.
error-NOT_A_NUMBER =
    { $named ->
        [yes] “{ $subject }” is not a number.
       *[other] Enter a number.
    }
error-TOO_MANY_DECIMALS =
    { $named ->
        [yes] { $subject } has too many digits after the point.
       *[other] There are too many digits after the point.
    }
error-QUANTITY_OUT_OF_RANGE =
    { $named ->
        [yes] A quantity of { $subject } is not possible.
       *[other] That quantity is not possible.
    }
error-AMOUNT_OUT_OF_RANGE =
    { $named ->
        [yes] An amount of { $subject } is not possible.
       *[other] That amount is not possible.
    }
error-TEXT_TOO_LONG = That is too long. Use at most { $subject } letters.
error-NAME_REQUIRED = Enter a name.
error-REASON_REQUIRED = Enter a reason.
error-TOO_MANY = That is too many. The limit is { $subject }.
error-NOT_FOUND =
    { $named ->
        [yes] “{ $subject }” was not found.
       *[other] That was not found.
    }
error-UNKNOWN_PRODUCT = No product has the code { $subject }.
error-AMBIGUOUS_CODE = More than one product has the code { $subject }.
error-SKU_TAKEN = Another product already has the SKU { $subject }.
error-PRICE_REQUIRED =
    { $named ->
        [yes] Enter a price for { $subject }.
       *[other] Enter a price.
    }
error-EMPTY_CART = Add an item first.
error-CART_GONE = That cart has already been paid, parked or cleared.
error-DISCOUNT_TOO_LARGE = The discount is more than the price.
error-UNKNOWN_TENDER = The shop does not take payment by { $subject }.
error-UNDERPAID = The payments do not cover the total yet.
error-OVERPAID = Only cash can be more than what is due.
error-CUSTOMER_REQUIRED = Choose a customer first.
error-UUID_REUSED = This was already saved with other figures. Close it and start again.
error-OVER_REFUND =
    { $named ->
        [yes] That is more { $subject } than is left to return.
       *[other] That is more than is left to return.
    }
error-SALE_CHANGED = This sale was dismissed, replaced or partly returned, so that cannot be done.
error-NO_OPEN_SHIFT = Open a shift first.
error-SHIFT_ALREADY_OPEN = A shift is already open on this till.
error-NOT_FAILED = This no longer needs your attention.
error-DECIDED_TWICE = This was decided once before, and that decision stands. Dismiss this one.
error-LOCKED = The till is locked. Enter your PIN.
error-APPROVAL_NEEDED = A manager must approve this.
error-OWNER_ONLY = Only the owner can do this.
error-WRONG_PIN = That PIN is not right.
error-BAD_PIN = A PIN is 4 to 12 digits.
error-LAST_OWNER = The shop must keep at least one owner.
error-WRONG_RECOVERY_CODE = That recovery code is not right.
error-THROTTLED = Too many wrong tries. Wait { $subject } seconds.
error-NO_SHOP = This till has not joined a shop yet.
error-NOT_READY = The shop's settings or staff have not arrived yet.
error-BAD_ADDRESS =
    { $named ->
        [yes] “{ $subject }” is not a server's address.
       *[other] Enter the server's address.
    }
error-INSECURE_ADDRESS = That address is not secure. Use one that starts with https://.
error-UNREACHABLE = The server cannot be reached. Check the network and the address.
error-CERTIFICATE = The server could not prove who it is. Check its address and this computer's date.
error-NOT_A_SERVER = Something answered at that address, but it is not a Roshid server.
error-WRONG_PASSWORD = The login or the password is not right.
error-WRONG_PAIRING_CODE = That pairing code is wrong or has expired. Get a new one on the main computer.
error-SHOP_REQUIRED = That account has no shop.
error-WRONG_SHOP = That account belongs to another shop.
error-SIGNED_OUT = This till is signed out. Sign in from the Sync screen.
error-OWNER_REQUIRED = The owner must sign in on this till first.
error-NOT_MAIN_COMPUTER = This can only be done on the main computer.
error-CANNOT_LISTEN = Other tills cannot be served at { $subject }. Another program may be using it.
error-BAD_FILE =
    { $named ->
        [yes] The file cannot be read at row { $subject }. Nothing was changed.
       *[other] The file cannot be read. Nothing was changed.
    }
error-FILE_TOO_LARGE = The file is too large. The limit is { $subject }.
error-PRINTER = The printer did not print. Check its power, paper and cable. Nothing is lost.
error-DISK_FULL = This computer's disk is full, so this was not saved. Free some space and try again.
error-DATABASE_DAMAGED = The shop's data file is damaged. Nothing in it has been deleted.
error-DATABASE_TOO_NEW = The shop's data was saved by a newer Roshid. Install the latest version to open it.
error-STORAGE = Something went wrong on this computer. Try again.
error-MANAGER_ONLY = Only a manager or the owner can do this.
error-NOT_IN_DEMO = This cannot be done in the demo shop. Leave it from the Sync screen first.
error-COST_REQUIRED = Enter a cost for every line, so that the supplier's due can be worked out.
error-PRICES_CHANGED = Some prices changed after the preview. Check the new preview and confirm again.
error-PLACE_MISSING = The folder { $subject } is not there. If it is on a USB stick, plug it in.
error-PLACE_INSIDE = That folder is inside the till’s own. Choose a USB stick or a synced folder.
error-BAD_BACKUP = That file is not a Roshid backup, or it is damaged. Nothing was changed.
error-RECOVERY_CODE_REQUIRED = This backup is locked. Enter the recovery code that the shop had when it was made.
error-PLACE_FULL = There is no room in { $subject } for another backup. Free some space, or use a larger stick.
error-DATA_IN_USE = Another Roshid window or command is using the shop's data. Close it and try again.
error-RECORD_DAMAGED = The disk has damaged a record. Try again once it has been repaired.
error-RECORD_LOST = The disk damaged this record, and no good copy has been found.
error-IMPOSSIBLE_DATE = That cannot be today's date. Check the year.
error-OWN_PAIRING_CODE = This computer made that code. Type it on the other till.
error-SHOP_MOVED = The shop has moved to the server at { $subject }. Sign in there.
