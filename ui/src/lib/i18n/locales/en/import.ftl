# Importing products and customers.

import-title-products = Import products
import-title-customers = Import customers
import-ask-products = Bring in your product list
import-ask-customers = Bring in your customers and their dues
import-about-products = Only a name and a price are needed. Exports from Loyverse, Square, Shopify and WooCommerce go in as they are.
import-about-customers = Only a name is needed. A due becomes the opening balance of an account that has no entries yet.
import-example = An example
import-example-products =
    Name|Price|Cost|Stock|Barcode
    Miniket rice|82.50|74|250|
    Bath soap|60|48|36|8941100500026
import-example-customers =
    Name|Phone|Due
    Rahim Uddin|01700000001|1,250
    Salma Begum|01700000002|300
import-choose = Choose a file
import-another = Choose another file
import-formats = Excel (xlsx) or CSV, up to { $megabytes } MB. You check it before anything changes.
import-reading = Reading the file…
import-checking = Checking…
import-importing = Importing…
import-unreadable = Save it from your spreadsheet as xlsx or CSV, with no password, and choose it again.
import-preview = Preview
import-source-loyverse = Recognised as an export from Loyverse.
import-source-square = Recognised as an export from Square.
import-source-shopify = Recognised as an export from Shopify.
import-source-woo_commerce = Recognised as an export from WooCommerce.
import-added = New
import-changed = Changed
import-unchanged = Unchanged
import-figures-products = Stock set
import-figures-customers = Dues set
import-samples = The first rows
import-nothing-new = The shop already has everything in this file.
import-all-or-nothing = Importing a file twice doubles nothing.
import-run = Import
import-done = The import is done
import-see-products = See the products
import-see-customers = See the customers

import-columns = Columns
import-columns-used = { $used } of { $count } are used. Change any that is wrong.
import-column = Column { $column }
import-column-holds = What “{ $name }” holds
import-ignore = Not used
import-missing-column = Which column holds “{ $field }”? Choose it on the left.
import-repeated-column = More than one column could be “{ $field }”. Check the choice on the left.
import-columns-right = It is right
import-no-rows = There are no rows to import.
import-which-sheet = Which sheet should be read?
import-which-mark = How does this file write numbers?
import-which-mark-for = Row { $row } has “{ $text }”. How does this file write numbers?
import-mark-point = A point comes before the fraction
import-mark-point-hint = 1,250 is over a thousand; 1.250 is one and a quarter
import-mark-comma = A comma comes before the fraction
import-mark-comma-hint = 1,250 is one and a quarter; 1.250 is over a thousand

import-problems =
    { $count ->
        [one] { $count } problem to settle
       *[other] { $count } problems to settle
    }
import-problem-list = Problems
import-row = Row { $row }
import-mend = Mend
import-mend-row = Correct text for row { $row }
import-leave-out = Leave the row out
import-leave-all = Leave these { $count } rows out
import-put-back =
    { $count ->
        [one] Put back { $count } row left out
       *[other] Put back { $count } rows left out
    }
import-rejection-products = Row { $row } is a new product with no name or price, or a pack of an unknown product.
import-rejection-customers = Row { $row } cannot be imported.
import-problem-ragged_row = This row has more or fewer cells than the header, so its values may have shifted.
import-problem-joined_rows = A stray quotation mark seems to have joined several rows into one.
import-problem-total_row = This looks like a total.
import-problem-formula_error = The spreadsheet’s formula gave an error. Type the value.
import-problem-not_a_number = This is not a number. Write it in digits.
import-problem-ambiguous_rate = This could be a fraction or a percentage. Write it with a % sign.
import-problem-too_many_decimals = There are too many digits after the point.
import-problem-out_of_range = This is negative, or far too large.
import-problem-dropped_digits = The spreadsheet dropped this code’s last digits. Type the whole code, or clear it.
import-problem-not_yes_or_no = Write “yes” or “no”.
import-problem-name_missing = The name is missing.
import-problem-price_missing = The price is missing. Write “variable” to have the cashier type it.
import-problem-pack_incomplete = A pack needs both the product that it holds and how many.
import-problem-too_long = This is too long. Shorten it.
import-problem-repeated_sku = An earlier row has the same SKU.
import-problem-repeated_name = An earlier row has the same name, and nothing tells them apart.
import-problem-unknown_product = There is no such product in the file or in the shop.
