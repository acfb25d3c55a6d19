## The entry bar and the shortcuts.

sell-title = Sell
sell-entry = Scan, or type a name
sell-clear-box = Clear the search
sell-tip-quantity = quantity
sell-tip-amount = by amount
sell-next-quantity = { $quantity } of the next item
sell-no-shift = No shift is open
sell-open-shift = Open a shift
sell-scan-kept = The scan is kept. It goes into the cart when you close this.
sell-keys = Keys
sell-key-customer = Customer
sell-key-discount = Discount
sell-key-park = Park
sell-key-repayment = Repayment
sell-key-return = Return
sell-key-line = Edit item
sell-recall = Recall

## Finding products.

sell-tiles = Quick items
sell-categories = Categories
sell-favourites = Favourites
sell-open-price = Any price
sell-no-products = No products yet
sell-no-products-text = Add your products or import a list. Or start selling now: scan anything and type its price.
sell-add-products = Add products
sell-results = Matching products
sell-in-stock = { $left } in stock
sell-low-stock = Only { $left } left
sell-no-stock = Out of stock
sell-no-match = Nothing matches “{ $text }”
sell-no-match-text = Try fewer letters, or another name for it.
sell-unlisted = Sell it as a new item

## Item prompts.

sell-unknown = Unknown barcode
sell-new-item = New item
sell-scanned-times = { $code }, scanned { $count } times
sell-name-optional = Name (optional)
sell-add-to-cart = Add to cart
sell-skip = Skip
sell-link = Link to a product
sell-link-search = Product's name
sell-link-text = From now on, this barcode will ring up the product that you choose.
sell-which = Which one is it?
sell-which-text = These share one code.
sell-more-questions =
    { $count ->
        [one] One more item is waiting after this.
       *[other] { $count } more items are waiting after this.
    }

## The cart.

sell-cart = Cart
sell-lines = Items in the cart
sell-ready = Ready for the next customer
sell-ready-text = Scan an item, type its name or tap a tile.
sell-add-customer = Add a customer
sell-remove-customer = Remove the customer
sell-clear = Clear the cart
sell-clear-text =
    { $count ->
        [one] One item, worth { $total }, will be taken out.
       *[other] { $count } items, worth { $total }, will be taken out.
    }
sell-items =
    { $count ->
        [one] { $count } item
       *[other] { $count } items
    }
sell-off = { $off } off
sell-short = Low stock
sell-fewer = One fewer
sell-more = One more
sell-note = Note: { $note }
sell-subtotal = Subtotal
sell-tax = Tax { $rate }
sell-tax-included = Includes tax { $rate }
sell-undo = Remove: { $what }
sell-returned = Returned goods
sell-to-give-back = To give back
sell-exchange = Exchange
sell-exchange-empty = Add the items that the customer takes instead.
sell-parked = Parked carts
sell-parked-count = { $count } parked
sell-none-parked = Nothing is parked
sell-none-parked-text = While a customer fetches something, F4 sets their cart aside so that you can serve the next.

## Changing a line or the whole cart.

sell-whole-cart = Discount on the whole cart
sell-what-to-change = What to change
sell-apply = Apply
sell-aspect-quantity = Quantity
sell-aspect-amount = By amount
sell-aspect-price = Price
sell-aspect-percent = Percent off
sell-aspect-discount = Amount off
sell-aspect-total = Make it…
sell-aspect-note = Note
sell-field-quantity = Quantity
sell-field-amount = This much money's worth
sell-field-price = Price, for this sale only
sell-field-percent = Percent to take off
sell-field-discount = Amount to take off
sell-field-total = Make the total
sell-field-note = Note, printed on the receipt

## Paying.

sell-exact-cash = Exact cash
sell-pay = Pay
sell-payment = Payment
sell-back-to-cart = Back to cart
sell-tenders = How they pay
sell-cash-received = Cash received
sell-amount-by = { $tender } amount
sell-notes = Likely banknotes
sell-reference = Reference (optional)
sell-repeated = { $reference } was used for an earlier payment. Check that this one is new before you complete the sale.
sell-part-paid =
    { $count ->
        [one] One part payment is already taken.
       *[other] { $count } part payments are already taken.
    }
sell-taken = Payments taken
sell-rounding = Cash rounding
sell-paid-out = Give back: { $tender }
sell-remaining = Remaining
sell-change = Change
sell-choose-customer = Choose the customer
sell-previous-due = Previous due
sell-previous-advance = Previous advance
sell-credit-today = Credit today
sell-new-due = New due
sell-new-advance = Advance left
sell-over-limit = This is over their credit limit, so it needs a manager.
sell-take-part = Take this part
sell-complete = Complete sale
sell-finish-typing = Press Enter to use what you typed, or Esc to drop it.
sell-not-paid = Not paid yet. Something needs a look first.
sell-sold = Sold for { $total }
sell-no-change = No change
sell-receipt = Receipt
