# The Reports screen. Each report's own titles and notes come from the core.

reports-title = Reports
reports-tab-today = Today
reports-tab-sales = Sales
reports-tab-dues = Dues
reports-tab-stock = Stock value
reports-tab-expenses = Expenses
reports-tab-tax = Tax
reports-tab-exceptions = Exceptions
reports-by = Show by
reports-by-day = Day
reports-by-month = Month
reports-by-hour = Hour
reports-by-product = Product
reports-by-category = Category
reports-by-cashier = Cashier
reports-by-till = Till
reports-by-tender = Payment method
reports-by-customer_dues = Customers
reports-by-supplier_dues = Suppliers
reports-by-expenses = Reason
reports-by-cash_entries = Each entry

reports-dates = Dates
reports-date-from = From
reports-date-to = To
reports-range-today = Today
reports-range-yesterday = Yesterday
reports-range-7-days = Last 7 days
reports-range-30-days = Last 30 days
reports-range-this-month = This month
reports-range-last-month = Last month
reports-range-12-months = Last 12 months
reports-range-this-year = This year
reports-range-all = All dates
reports-range-other = Other dates
reports-backwards = The first date is after the last. Change one of them.

reports-best = Best: { $when }, { $amount }
reports-share = Beside the largest
reports-more = Show more
reports-empty = Nothing on these dates
reports-empty-text = Choose other dates above.
reports-empty-customer_dues = No customer owes anything
reports-empty-supplier_dues = You owe no supplier anything
reports-empty-stock_value = Count or receive stock to see what it is worth
reports-export = Export this report
reports-format = Kind of file
reports-format-xlsx = To sort and add up
reports-format-pdf = To print or send
reports-format-csv = For another program

reports-figure-net = Net sales
reports-figure-sales = Sales
reports-figure-average = Average sale
reports-figure-profit = Gross profit
reports-week-ago = Week ago: { $figure }
reports-key-week-ago = Same day last week
reports-ahead = Ahead of the same day last week
reports-hours = Sales by hour
reports-top = Top products
reports-tenders = How people paid
reports-none-today = No sales yet today.
reports-open = { $title }: the whole report
reports-owed =
    { $customers ->
        [0] Customers owe you
        [one] { $customers } customer owes you
       *[other] { $customers } customers owe you
    }
reports-owing = You owe suppliers
