# First run, and the other pages that come before the till.

first-title = Welcome to Roshid
first-text = The till that keeps selling when the internet stops.
first-start = Start a new shop
first-start-text = On this computer. No account and no internet needed.
first-join = Join your shop
first-join-text = Add this till to the main computer, or sign in to a server.
first-demo = Try the demo shop
first-demo-text = A made-up grocery to practise in. Nothing in it counts.
first-demo-progress = Stocking the shelves…

start-text = You can add products, staff and more tills afterwards.
start-name = Shop name
start-country = Country
start-country-hint = Sets the currency, which cannot be changed later.
start-owner = Your name
start-pin = Choose a PIN
start-action = Start the shop

join-where = Where are the shop's books kept?
join-main = On the main computer
join-hosted = On a server
join-action = Join
joining-title = Joining { $shop }
joining-skip = Start with the products that are here
joining-progress = Fetching the shop's settings…

broken-title = The shop cannot be opened
broken-text = Nothing has been deleted.
broken-folder = The shop's data is in this folder:
broken-DATABASE_DAMAGED = Do not delete anything. Copy the whole folder to a USB stick before anyone tries a repair: it may hold sales that are nowhere else.
broken-DATABASE_TOO_NEW = Installing the latest version keeps all your data, and any sales that are still waiting.
