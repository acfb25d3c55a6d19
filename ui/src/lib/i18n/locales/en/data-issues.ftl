# Data issues and their actions.

attention-title = Needs attention
attention-count =
    { $count ->
        [one] { $count } thing needs your attention
       *[other] { $count } things need your attention
    }
attention-none = Nothing needs your attention
attention-none-text = Stock below zero, credit over its limit, new products from the counter and duplicates will show here.

attention-oversold = Stock is below zero
attention-oversold-text = The sales stand. A delivery was probably not entered, so count what is on the shelf.
attention-books-say = The books say { $stock }
attention-count-it = Count it
attention-on-shelf = On the shelf now
attention-on-shelf-hint = Leave it blank if you have not counted.
attention-counted = { $name }: { $stock } in stock

attention-refunded = Refunded twice
attention-refunded-text = Two tills refunded the same goods while out of touch. The money has been paid out, so ask the customer or the cashiers.
attention-excess = Receipt { $number }: { $excess } more came back than was sold
attention-see-sale = See the sale
attention-noted = Noted

attention-over-limit = Credit over its limit
attention-over-limit-text = These customers owe more than you allow them. More credit needs a manager.
attention-owes = Owes { $due }, with a limit of { $limit }
attention-limit = Change the limit
attention-repay = Take a repayment

attention-added = Added at the counter
attention-added-text = A cashier sold something that was not in the product list. Check its name and price.
attention-name = Name and price it
attention-name-bn = Bengali name
attention-category = Category
attention-price = Selling price
attention-cost = Cost
attention-same = Already in the list
attention-same-title = Which product is { $name }?
attention-find = Find it by name or code
attention-no-match = No other product matches.
attention-stock = { $stock } in stock

attention-products = Products with the same code
attention-products-text = One barcode or SKU is on two products. If they are the same thing, merge them.
attention-customers = Customers with the same phone
attention-customers-text = If they are one person, merge them, so that all they owe is in one account.
attention-pair = “{ $first }” and “{ $second }”
attention-keep-both = Keep both
attention-merge = Merge
attention-which = Which one stays?
attention-merge-products = Merge two products
attention-merge-products-text = The one that you choose keeps its name and price, and gets the other's codes and stock. Past receipts do not change. A merge cannot be undone.
attention-merge-customers = Merge two customers
attention-merge-customers-text = The one that you choose keeps their details, and gets the other's due and history. A merge cannot be undone.
attention-merged = Merged into { $name }
