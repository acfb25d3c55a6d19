# The list of products, repricing and labels.

products-title = Products
products-subtitle = Type over a name, price, cost or stock to change it.
products-import = Import
products-export = Export products
products-search = Name, SKU or barcode
products-every-category = All categories
products-no-category = No category
products-show = Show
products-show-all = Show all products
products-shelf-all = All products
products-shelf-favourite = Favourites
products-shelf-low_stock = Low on stock
products-shelf-no_cost = Without a cost
products-shelf-provisional = Added at the counter
products-shelf-archived = Archived
products-count =
    { $count ->
        [one] { $count } product
       *[other] { $count } products
    }
products-more = And { $count } more
products-tick = Tick { $name }
products-tick-page = Tick all on this page
products-ticked = { $count } ticked
products-untick = Untick all
products-edit = Edit { $name }
products-low = Low
products-provisional = New
products-reprice = Change prices
products-labels = Labels
products-none = Add what you sell
products-none-text = A name and a price are enough. The rest can wait.
products-start-import = Import a spreadsheet
products-start-import-text = Excel or CSV, or another till’s export
products-start-add = Add one by one
products-start-add-text = Type its name and price, and scan its barcode

reprice-title =
    { $count ->
        [one] Change the price of { $count } product
       *[other] Change the prices of { $count } products
    }
reprice-rule = How
reprice-raise = Raise
reprice-raise-hint = Add to the present price
reprice-lower = Lower
reprice-lower-hint = Take off the present price
reprice-markup = Mark up from cost
reprice-markup-hint = Add to what each one costs you
reprice-by = By
reprice-kind = Percent or amount
reprice-round = Round to the nearest
reprice-no-rounding = No rounding
reprice-preview = New prices
reprice-before = Now
reprice-after = New
reprice-waiting = Enter the change to see the new prices
reprice-nothing = No price would change
reprice-skips = Open prices are left alone. A mark-up skips products with no cost.
reprice-apply =
    { $count ->
        [one] Change { $count } price
       *[other] Change { $count } prices
    }
reprice-done =
    { $count ->
        [one] { $count } price was changed.
       *[other] { $count } prices were changed.
    }

labels-title =
    { $count ->
        [one] Labels for { $count } product
       *[other] Labels for { $count } products
    }
labels-each = Copies of each
labels-copies = Copies
labels-not-whole = Copies must be whole numbers.
labels-paper = Print on
labels-a4 = A4 sheets
labels-a4-hint = A PDF for any office printer
labels-roll = The receipt printer
labels-roll-hint = One slip for each label
labels-no-printer = To print them on a roll, set up a receipt printer in Settings.
labels-too-many = Only the first { $count } are taken. Do one category at a time.
labels-uncoded = { $count } of these will have no barcode, for lack of a barcode or SKU.
labels-total =
    { $count ->
        [one] { $count } label
       *[other] { $count } labels
    }
