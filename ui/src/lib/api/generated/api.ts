// Generated from crates/app/src/commands by `scripts/generate`. Do not edit.

/**
 * The outcome of an entry. Where it needs an answer, pass `quantity_input` on to the next command.
 */
export type AddItemResult = { "type": "added", cart: CartView, } | { "type": "choose", products: Array<ProductView>, quantity_input: QuantityInput, } | { "type": "needs_price", product: ProductView, quantity_input: QuantityInput, } | { "type": "unknown", code: string, quantity_input: QuantityInput, } | { "type": "no_match" } | { "type": "receipt", uuid: string, };

export type Backup = { path: string, at: number, bytes: number, reason: BackupReason, is_encrypted: boolean, };

export type BackupReason = "routine" | "upgrade";

export type BackupStatus = { directory: string,
/**
 * On this computer, newest first.
 */
backups: Array<Backup>,
/**
 * A USB stick or a synced folder.
 */
second_place: string | null,
/**
 * Whether the second place is on the same disk as the data. `null` until a copy has been made.
 */
is_same_disk: boolean | null,
/**
 * The owner has said that the second place is copied to the internet by another program.
 */
is_synced: boolean,
/**
 * When the latest backup that reached the second place was made.
 */
copied: number | null,
/**
 * Why the last backup, or its copy, failed.
 */
fault: CoreError | null, };

/**
 * A full-width element. Its text is never markup, wraps when it is too long, and may contain line breaks.
 */
export type Block = { "type": "logo",
/**
 * A PNG or JPEG in base64.
 */
image: string, } | { "type": "text", text: string, align: TextAlign, size: TextSize, bold: boolean, } | { "type": "row", left: string, right: string, size: TextSize, bold: boolean, } | { "type": "rule" } | { "type": "gap" } | { "type": "code", text: string,
/**
 * The widths of alternating bars and spaces, in modules. Leave a quiet zone of ten modules on each side.
 */
bars: Array<number>, };

export type CartChange = { "type": "discount", "value": string } | { "type": "total", "value": string } | { "type": "customer", "value": CustomerId | null } | { "type": "note", "value": string } | { "type": "exchange", "value": ReturnForm | null } | { "type": "clear" } | { "type": "park" } | { "type": "recall", "value": string };

export type CartView = {
/**
 * The uuid that its sale will have.
 */
uuid: string, lines: Array<LineView>,
/**
 * The line to highlight.
 */
last: number | null, discount: Discount | null, totals: Totals, customer: CustomerView | null, note: string,
/**
 * In an exchange, what the returned goods are worth.
 */
returning: Money | null,
/**
 * The total less that. Negative if money goes back to the customer.
 */
due: Money, parked: number,
/**
 * A shift is open. If none is, the sale opens one.
 */
in_shift: boolean, };

/**
 * The drawer's contents: so many of each note and coin, and any further amount.
 */
export type CashCount = { denominations: Array<DenominationInput>, loose: string, };

export type CashCountResult = {
/**
 * What each pile comes to, in the order sent.
 */
subtotals: Array<Money>, total: Money, };

export type CashEntry = { at: number, amount: Money, reason: CashReason, note: string, };

export type CashForm = { into_drawer: boolean, amount: string, reason: CashReason, note: string, };

export type CashReason = "expense" | "owner" | "supplier" | "bank" | "other";

/**
 * Replacement text for one cell. The last override of a cell applies.
 */
export type CellOverride = {
/**
 * The row number that a spreadsheet displays.
 */
row: number,
/**
 * The zero-based column index.
 */
column: number, text: string, };

/**
 * How the cart would stand with these tenders. Nothing is saved.
 */
export type CheckoutQuote = {
/**
 * The total, less any goods returned on this ticket.
 */
due: Money,
/**
 * The tenders, in the order sent, each with its amount.
 */
tenders: Array<Tender>,
/**
 * Likely amounts of cash for what remains.
 */
suggested_cash: Array<Money>,
/**
 * What goes back to the customer, if the returned goods are worth more than the new.
 */
paid_out: Array<Tender>,
/**
 * What the customer would owe afterwards.
 */
new_due: Money | null,
/**
 * That is over their limit, so it needs a manager.
 */
over_limit: boolean,
/**
 * References that an earlier payment had too.
 */
repeated_references: Array<string>,
/**
 * What is still to pay, to the minor unit; 0 once the total is covered.
 */
remaining: Money,
/**
 * The same, if it is paid in cash.
 */
remaining_in_cash: Money, rounding: Money, change: Money, };

export type CheckoutResult = { uuid: string, number: string, total: Money,
/**
 * Cash to hand back: change, or a refund.
 */
change: Money,
/**
 * What the customer owes now.
 */
new_due: Money | null,
/**
 * Cash moved, so the drawer should open.
 */
cash: boolean, };

export type ClockStatus = {
/**
 * The time that records get.
 */
now: number,
/**
 * `now` is an estimate, and someone should say what the date is.
 */
is_suspect: boolean,
/**
 * How far this computer's clock is behind (positive) or ahead of `now`, if enough to warn of.
 */
wrong_by: number | null,
/**
 * The time on the server or on another till, if it disagrees with `now` and was not adopted.
 */
peer_time: number | null, };

export type Command = { "command": "quote_payment", "args": { form: PaymentForm, } }
  | { "command": "record_payment", "args": { uuid: string, form: PaymentForm, } }
  | { "command": "get_statement", "args": { party: Party, limit: number, } }
  | { "command": "get_backup_status", "args": Record<symbol, never> }
  | { "command": "create_backup", "args": Record<symbol, never> }
  | { "command": "set_second_place", "args": { directory?: string | null, is_synced: boolean, } }
  | { "command": "preview_restore", "args": { file: string, recovery_code?: string | null, } }
  | { "command": "restore_backup", "args": { file: string, recovery_code?: string | null, } }
  | { "command": "dismiss_recovery_report", "args": Record<symbol, never> }
  | { "command": "verify_data", "args": Record<symbol, never> }
  | { "command": "acknowledge_damage", "args": Record<symbol, never> }
  | { "command": "export_everything", "args": { directory: string, } }
  | { "command": "export_support_bundle", "args": Record<symbol, never> }
  | { "command": "get_product", "args": { id: ProductId, } }
  | { "command": "save_product", "args": { uuid: string, id?: ProductId | null, form: ProductForm, } }
  | { "command": "preview_product_import", "args": { file: FileContents, options: ImportOptions, } }
  | { "command": "import_products", "args": { file: FileContents, options: ImportOptions, } }
  | { "command": "export_products", "args": { format: SheetFormat, } }
  | { "command": "list_products", "args": { filter: ProductFilter, offset: number, limit: number, } }
  | { "command": "find_products_by_code", "args": { code: string, } }
  | { "command": "list_categories", "args": Record<symbol, never> }
  | { "command": "preview_repricing", "args": { repricing: Repricing, } }
  | { "command": "reprice_products", "args": { repricing: Repricing, preview_digest: Digest, } }
  | { "command": "export_labels_pdf", "args": { orders: Array<LabelOrder>, language: Language, } }
  | { "command": "print_labels", "args": { orders: Array<LabelOrder>, language: Language, printer: Printer, } }
  | { "command": "merge_products", "args": { survivor: ProductId, duplicate: ProductId, } }
  | { "command": "list_customers", "args": { text: string, filter: CustomerFilter, offset: number, limit: number, } }
  | { "command": "get_customer", "args": { id: CustomerId, } }
  | { "command": "get_receivables_total", "args": Record<symbol, never> }
  | { "command": "save_customer", "args": { uuid: string, id?: CustomerId | null, form: CustomerForm, } }
  | { "command": "preview_customer_import", "args": { file: FileContents, options: ImportOptions, } }
  | { "command": "import_customers", "args": { file: FileContents, options: ImportOptions, } }
  | { "command": "export_customers", "args": { format: SheetFormat, } }
  | { "command": "merge_customers", "args": { survivor: CustomerId, duplicate: CustomerId, } }
  | { "command": "start_demo", "args": { language: Language, } }
  | { "command": "leave_demo", "args": Record<symbol, never> }
  | { "command": "get_practice", "args": Record<symbol, never> }
  | { "command": "set_practice", "args": { practice: Practice, } }
  | { "command": "create_practice_sale", "args": { oversell: boolean, } }
  | { "command": "get_document", "args": { printable: Printable, language: Language, } }
  | { "command": "print_document", "args": { printable: Printable, language: Language, printer: Printer, } }
  | { "command": "export_pdf", "args": { printable: Printable, language: Language, paper: Paper, } }
  | { "command": "export_tax_invoice", "args": { uuid: string, language: Language, } }
  | { "command": "open_drawer", "args": { printer: Printer, } }
  | { "command": "list_print_queues", "args": Record<symbol, never> }
  | { "command": "list_suppliers", "args": Record<symbol, never> }
  | { "command": "save_supplier", "args": { uuid: string, id?: SupplierId | null, form: SupplierForm, } }
  | { "command": "quote_movement", "args": { form: MovementForm, } }
  | { "command": "record_movement", "args": { uuid: string, form: MovementForm, } }
  | { "command": "get_count_sheet", "args": Record<symbol, never> }
  | { "command": "change_count", "args": { change: CountChange, } }
  | { "command": "finish_count", "args": { uuid: string, } }
  | { "command": "list_stock_history", "args": { id: ProductId, offset: number, limit: number, } }
  | { "command": "list_expiring_batches", "args": { days: number, } }
  | { "command": "get_summary", "args": { period: Period, } }
  | { "command": "get_report", "args": { kind: ReportKind, period: Period, language: Language, limit: number, } }
  | { "command": "export_report", "args": { kind: ReportKind, period: Period, language: Language, format: ReportFormat, } }
  | { "command": "list_data_issues", "args": Record<symbol, never> }
  | { "command": "acknowledge_issue", "args": { key: string, } }
  | { "command": "get_returnable_sale", "args": { uuid: string, } }
  | { "command": "quote_refund", "args": { form: ReturnForm, } }
  | { "command": "record_refund", "args": { uuid: string, form: ReturnForm, } }
  | { "command": "correct_tender", "args": { uuid: string, form: CorrectionForm, } }
  | { "command": "search_entry", "args": { text: string, } }
  | { "command": "list_product_tiles", "args": { category?: string | null, } }
  | { "command": "get_cart", "args": Record<symbol, never> }
  | { "command": "submit_item_entry", "args": { text: string, scanned: boolean, } }
  | { "command": "add_product", "args": { id: ProductId, quantity_input: QuantityInput, } }
  | { "command": "add_unknown_product", "args": { uuid: string, code: string, name: string, quantity_input: QuantityInput, } }
  | { "command": "link_code", "args": { code: string, id: ProductId, quantity_input: QuantityInput, } }
  | { "command": "change_line", "args": { cart: string, index: number, change: LineChange, } }
  | { "command": "change_cart", "args": { change: CartChange, } }
  | { "command": "list_parked_carts", "args": Record<symbol, never> }
  | { "command": "quote_checkout", "args": { tenders: Array<TenderInput>, } }
  | { "command": "pay_cart", "args": { cart: string, tenders: Array<TenderInput>, } }
  | { "command": "list_receipts", "args": { filter: ReceiptFilter, offset: number, limit: number, } }
  | { "command": "set_time", "args": { date: string, time: string, } }
  | { "command": "save_device_settings", "args": { settings: DeviceSettings, } }
  | { "command": "preview_receipt", "args": { form: SettingsForm, language: Language, } }
  | { "command": "save_settings", "args": { form: SettingsForm, } }
  | { "command": "get_session", "args": Record<symbol, never> }
  | { "command": "list_countries", "args": Record<symbol, never> }
  | { "command": "start_shop", "args": { name: string, country: string, owner: string, pin: string, } }
  | { "command": "sign_in", "args": { address: string, login: string, password: string, } }
  | { "command": "sign_out", "args": Record<symbol, never> }
  | { "command": "discover_main_computers", "args": Record<symbol, never> }
  | { "command": "pair_till", "args": { address?: string | null, code: string, } }
  | { "command": "set_server_address", "args": { address: string, } }
  | { "command": "authorize_till", "args": { recovery_code: string, } }
  | { "command": "take_over", "args": { recovery_code: string, } }
  | { "command": "move_shop", "args": { address: string, login: string, password: string, } }
  | { "command": "set_sharing", "args": { on: boolean, } }
  | { "command": "create_invitation", "args": { owner: boolean, } }
  | { "command": "revoke_till", "args": { id: TillId, } }
  | { "command": "reopen_data", "args": Record<symbol, never> }
  | { "command": "get_open_shift", "args": Record<symbol, never> }
  | { "command": "open_shift", "args": { uuid: string, float: string, } }
  | { "command": "move_cash", "args": { uuid: string, form: CashForm, } }
  | { "command": "sum_cash_count", "args": { count: CashCount, } }
  | { "command": "close_shift", "args": { uuid: string, count: CashCount, note: string, } }
  | { "command": "get_shift_report", "args": { uuid: string, } }
  | { "command": "list_shifts", "args": { offset: number, limit: number, } }
  | { "command": "unlock_till", "args": { staff: StaffId, pin: string, } }
  | { "command": "lock_till", "args": Record<symbol, never> }
  | { "command": "approve_action", "args": { staff: StaffId, pin: string, } }
  | { "command": "reset_owner_pin", "args": { staff?: StaffId | null, recovery_code: string, pin: string, } }
  | { "command": "propose_recovery_code", "args": Record<symbol, never> }
  | { "command": "confirm_recovery_code", "args": { code: string, } }
  | { "command": "save_staff", "args": { uuid: string, id?: StaffId | null, form: StaffForm, } }
  | { "command": "get_sync_state", "args": Record<symbol, never> }
  | { "command": "request_sync", "args": Record<symbol, never> }
  | { "command": "refresh_tills", "args": Record<symbol, never> }
  | { "command": "get_queue_summary", "args": Record<symbol, never> }
  | { "command": "list_queue_items", "args": { list: QueueList, code?: string | null, limit: number, } }
  | { "command": "get_queue_document", "args": { uuid: string, language: Language, } }
  | { "command": "export_queue", "args": { list?: QueueList | null, } }
  | { "command": "retry_record", "args": { uuid: string, } }
  | { "command": "preview_resolution", "args": { uuid: string, action: ResolutionAction, } }
  | { "command": "resolve_record", "args": { uuid: string, action: ResolutionAction, reason: string, } };

/**
 * The transport and address of a printer.
 */
export type Connection = { "type": "network", address: string, } | { "type": "device", path: string, } | { "type": "queue", name: string, };

export type CoreError = { code: ErrorCode,
/**
 * The name, code or number that the translated message refers to.
 */
subject: string | null,
/**
 * The full message in English, for command lines, logs and "Details".
 */
detail: string, };

export type CorrectedLine = {
/**
 * Its place in the failed sale, from 0.
 */
index: number, quantity: string,
/**
 * Another product in its place, at today's price.
 */
product: ProductId | null, };

export type CorrectionForm = { sale: string, from: string, to: string,
/**
 * Blank for all that the shop holds under `from`.
 */
amount: string, reference: string,
/**
 * Needed to put it on credit if the sale has no customer.
 */
customer: CustomerId | null, };

export type CountChange = { "type": "scan", code: string, } | { "type": "set", product: ProductId, quantity: string, } | { "type": "remove", product: ProductId, } | { "type": "discard" };

/**
 * The count in progress on this till. It survives a restart.
 */
export type CountSheet = {
/**
 * Last counted first.
 */
lines: Array<CountedLine>, };

export type CountedLine = { product: ProductView, counted: Quantity,
/**
 * Counted less what the books held at that moment; `null` if they held no figure.
 */
difference: Quantity | null, };

export type Country = {
/**
 * ISO 3166. Screens name the country from it.
 */
code: string, currency: string, timezone: string, };

export type Currency = {
/**
 * ISO 4217.
 */
code: string, symbol: string, decimals: number,
/**
 * Digits are grouped 1,23,45,678 rather than 12,345,678.
 */
lakh: boolean, };

export type CustomerFilter = "all" | "owing" | "archived";

/**
 * Only the fields that are sent change.
 */
export type CustomerForm = { name?: string, nickname?: string, phone?: string, address?: string, tax_id?: string,
/**
 * Blank for no limit. Raising or removing a limit needs a manager.
 */
credit_limit?: string, archived?: boolean, };

export type CustomerId = string;

export type CustomerList = { customers: Array<CustomerView>, has_more: boolean, };

export type CustomerView = { id: CustomerId,
/**
 * Negative for an advance.
 */
due: Money, name: string, nickname: string, phone: string, address: string, tax_id: string,
/**
 * Credit beyond it needs a manager. `null` means no limit.
 */
credit_limit: Money | null, archived: boolean,
/**
 * The customer that this duplicate was merged into.
 */
merged_into: CustomerId | null, };

export type DataIssues = {
/**
 * Stock below zero. The remedy is a count or a delivery.
 */
oversold: Array<ProductView>,
/**
 * Two tills refunded the same goods while apart. The money is gone; `acknowledge_issue` takes it off the list.
 */
over_refunded: Array<OverRefund>,
/**
 * The remedy is a repayment or a higher limit.
 */
over_limit: Array<CustomerView>,
/**
 * Added at the counter. Saving or merging one takes it off the list.
 */
provisional: Array<ProductView>,
/**
 * Pairs that share a code. The remedy is a merge, or another code for one; `acknowledge_issue` if both should stay.
 */
duplicate_products: Array<Duplicate<ProductView>>,
/**
 * Pairs that share a phone number.
 */
duplicate_customers: Array<Duplicate<CustomerView>>, };

/**
 * The character between a number's integer part and its fraction.
 */
export type DecimalMark = "point" | "comma";

export type DenominationCount = { denomination: Money, count: number, };

export type DenominationInput = { denomination: Money,
/**
 * Blank for none.
 */
count: string, };

export type DeviceSettings = { printer: Printer | null,
/**
 * Prints a receipt for each sale, refund and payment without being asked.
 */
automatic: boolean,
/**
 * A cash drawer is plugged into the printer.
 */
drawer: boolean, };

/**
 * A SHA-256, in lower-case hex.
 */
export type Digest = string;

export type Discount = { "percent": Rate } | { "amount": Money };

export type DiskHealth = {
/**
 * Damage found on this computer since the owner last acknowledged it, whether or not it was repaired.
 */
damage_count: number,
/**
 * Records that are known to exist, have no good copy here, and were not dismissed.
 */
unreadable_count: number, verified_at: number | null, };

/**
 * A receipt, report or label, from top to bottom.
 */
export type Document = { blocks: Array<Block>, };

/**
 * A file for the user to save.
 */
export type Download = { name: string, base64: FileContents, };

export type Duplicate<T> = {
/**
 * For `acknowledge_issue`.
 */
key: string, first: T, second: T, };

export type ErrorCode = "INVALID" | "NOT_A_NUMBER" | "TOO_MANY_DECIMALS" | "QUANTITY_OUT_OF_RANGE" | "AMOUNT_OUT_OF_RANGE" | "TEXT_TOO_LONG" | "NAME_REQUIRED" | "REASON_REQUIRED" | "TOO_MANY" | "NOT_FOUND" | "UNKNOWN_PRODUCT" | "AMBIGUOUS_CODE" | "SKU_TAKEN" | "PRICE_REQUIRED" | "EMPTY_CART" | "COST_REQUIRED" | "PRICES_CHANGED" | "CART_GONE" | "DISCOUNT_TOO_LARGE" | "UNKNOWN_TENDER" | "UNDERPAID" | "OVERPAID" | "CUSTOMER_REQUIRED" | "UUID_REUSED" | "OVER_REFUND" | "SALE_CHANGED" | "NO_OPEN_SHIFT" | "SHIFT_ALREADY_OPEN" | "NOT_FAILED" | "DECIDED_TWICE" | "LOCKED" | "APPROVAL_NEEDED" | "MANAGER_ONLY" | "OWNER_ONLY" | "WRONG_PIN" | "BAD_PIN" | "LAST_OWNER" | "WRONG_RECOVERY_CODE" | "THROTTLED" | "NO_SHOP" | "NOT_READY" | "BAD_ADDRESS" | "INSECURE_ADDRESS" | "UNREACHABLE" | "CERTIFICATE" | "NOT_A_SERVER" | "WRONG_PASSWORD" | "WRONG_PAIRING_CODE" | "SHOP_REQUIRED" | "WRONG_SHOP" | "SIGNED_OUT" | "OWNER_REQUIRED" | "NOT_IN_DEMO" | "NOT_MAIN_COMPUTER" | "CANNOT_LISTEN" | "BAD_FILE" | "FILE_TOO_LARGE" | "PRINTER" | "DISK_FULL" | "PLACE_MISSING" | "PLACE_INSIDE" | "BAD_BACKUP" | "RECOVERY_CODE_REQUIRED" | "PLACE_FULL" | "DATA_IN_USE" | "RECORD_DAMAGED" | "RECORD_LOST" | "IMPOSSIBLE_DATE" | "OWN_PAIRING_CODE" | "SHOP_MOVED" | "DATABASE_DAMAGED" | "DATABASE_TOO_NEW" | "STORAGE";

/**
 * The topic that changed. A screen queries again whatever it shows of that topic.
 */
export type Event = "session" | "queue" | "catalogue" | "books" | "backups";

export type ExpiringBatch = { product: ProductView, batch: string, expiry: string,
/**
 * Negative once it has expired.
 */
days_left: number,
/**
 * What is probably left of it, if the oldest stock is sold first.
 */
remaining: Quantity, };

/**
 * The field of a column. `name` and `archived` apply to both subjects; those from `nickname` on, to customers.
 */
export type Field = "name" | "name_bn" | "variant" | "sku" | "barcodes" | "aliases" | "category" | "unit" | "price" | "cost" | "tax_rate" | "stock" | "low_stock" | "pack_of" | "pack_size" | "favourite" | "archived" | "nickname" | "phone" | "address" | "tax_id" | "credit_limit" | "due";

/**
 * A file's contents. In JSON, base64.
 */
export type FileContents = string;

/**
 * What an import does, or would do.
 */
export type ImportCounts = { added: number, changed: number, unchanged: number,
/**
 * Products whose stock, or customers whose opening due, the file sets.
 */
figures_set: number, };

/**
 * The user's settings for an import: sheet, column mapping, decimal mark, cell overrides and skipped rows.
 */
export type ImportOptions = {
/**
 * An index into `Review.sheets`; `null` selects the sheet whose headers match the most fields.
 */
sheet: number | null,
/**
 * The field of each column; `null` matches them by their headers.
 */
columns: Array<Field | null> | null,
/**
 * The decimal mark for ambiguous numbers such as 1,250.
 */
decimal_mark: DecimalMark | null, cell_overrides: Array<CellOverride>,
/**
 * The rows to skip, by the numbers that a spreadsheet displays.
 */
skipped_rows: Array<number>, };

export type ImportPreview = { review: Review,
/**
 * `null` while there is a problem or a rejection.
 */
counts: ImportCounts | null,
/**
 * Why the till would refuse a file that parses, such as an unknown SKU with no name. Its subject is the row.
 */
rejection: CoreError | null, };

export type Invitation = { code: string,
/**
 * How long the code lasts.
 */
seconds: number, };

export type KeyState = "unconfirmed" | "outdated" | "confirmed";

export type Kind = "sale" | "refund" | "tender_correction" | "payment" | "cash_movement" | "shift_open" | "shift_close" | "stock_movement" | "count" | "dismissal" | "audit" | "product" | "customer" | "supplier" | "staff" | "settings";

/**
 * How a scale lays out its EAN-13 labels: prefix, item code, value, check digit.
 */
export type LabelLayout = {
/**
 * Labels that start with one of these carry a weight in grams.
 */
weight_prefixes: Array<string>,
/**
 * Labels that start with one of these carry a price in minor units.
 */
price_prefixes: Array<string>, item_digits: number,
/**
 * The digits just before the check digit. Any between the item and these are ignored.
 */
value_digits: number, };

export type LabelOrder = { product: ProductId, copies: number, };

/**
 * The language of text and digits.
 */
export type Language = "en" | "bn";

/**
 * Numbers are as typed. A discount is `10%` or an amount; blank removes it.
 */
export type LineChange = { "type": "quantity", "value": string } | { "type": "step", "value": number } | { "type": "amount", "value": string } | { "type": "price", "value": string } | { "type": "discount", "value": string } | { "type": "note", "value": string } | { "type": "remove" };

export type LineView = { product: ProductId, name: string, name_bn: string, unit: Unit, quantity: Quantity, price: Money,
/**
 * The catalogue's price, if it was overridden.
 */
list_price: Money | null, discount: Discount | null,
/**
 * Before the line's discount, and after it.
 */
gross: Money, amount: Money, note: string,
/**
 * The cart holds more than this till believes is in stock. A warning only.
 */
exceeds_stock: boolean, };

export type ListedProduct = {
/**
 * If it is low: how much brings it to twice its low-stock level.
 */
reorder: Quantity | null, id: ProductId,
/**
 * In this product's own units; `null` if it was never counted or received.
 */
stock: Quantity | null, name: string, name_bn: string,
/**
 * Distinguishes it from other products of the same name: a size, a colour, "Strip".
 */
variant: string, sku: string, barcodes: Array<string>,
/**
 * Other names to find it by, such as a drug's generic name.
 */
aliases: Array<string>, category: string, unit: Unit,
/**
 * `null` means that the cashier types the price.
 */
price: Money | null, cost: Money | null,
/**
 * `null` means the shop's usual rate; 0 means exempt.
 */
tax_rate: Rate | null, pack: Pack | null,
/**
 * Stock at or below this is low.
 */
low_stock: Quantity | null, favourite: boolean,
/**
 * Added at the counter, and not yet reviewed.
 */
provisional: boolean, archived: boolean,
/**
 * The product that this duplicate was merged into.
 */
merged_into: ProductId | null, };

export type MainComputer = { shop: string, address: string, };

/**
 * An amount in the currency's minor unit.
 */
export type Money = number;

export type MovementForm = { reason: StockReason,
/**
 * The cost goes on their account: up for a delivery, down for a return.
 */
supplier: SupplierId | null, lines: Array<MovementLine>,
/**
 * An invoice number, say.
 */
note: string, };

export type MovementLine = {
/**
 * A pack moves its base product's stock.
 */
product: ProductId, quantity: string,
/**
 * For one unit. Blank for the product's present cost.
 */
cost: string, batch: string, expiry: string | null, };

export type MovementQuote = {
/**
 * Each line's cost, in the order sent; `null` where none is known.
 */
costs: Array<Money | null>, total: Money, };

export type NewPrice = { name: string, name_bn: string, before: Money, after: Money, };

export type OpenSession = {
/**
 * The demo shop. Its owner's PIN is 1111, its manager's 2222 and its cashier's 3333.
 */
demo: boolean,
/**
 * While other tills may join: the addresses to type on them.
 */
sharing: Array<string> | null,
/**
 * Why the built-in server is not running. `take_over` replaces it with one refilled from this till.
 */
server_error: CoreError | null,
/**
 * `authorize_till` has a server to go to: the paired one, or this computer's own.
 */
can_authorise: boolean,
/**
 * Whether the owner has shown on this computer that they have the recovery code.
 */
key_state: KeyState,
/**
 * The report of a recovery, until someone has dismissed it.
 */
recovery_report: RecoveryReport | null,
/**
 * Another computer on the network acts as this shop's main computer too.
 */
has_rival_main: boolean,
/**
 * `null` until any are saved.
 */
device_settings: DeviceSettings | null, version: string, directory: string, shop: ShopId, shop_name: string,
/**
 * False until the shop's settings have arrived. Only syncing and signing in work until then.
 */
ready: boolean, settings: Settings, has_recovery_code: boolean, today: string, till: TillId,
/**
 * This till's letter on receipts.
 */
till_code: string, staff: Array<StaffView>,
/**
 * Who is at the counter; `null` if the till is locked, or the shop has no staff.
 */
current_staff: StaffId | null,
/**
 * `null` if the till is locked. In a shop that has never had staff, everyone is the owner.
 */
role: Role | null,
/**
 * The till is still joining, or has lost a record, so `staff` may be incomplete.
 */
may_lack_staff: boolean, server: ServerKind,
/**
 * Empty for the built-in server.
 */
address: string, signed_in: boolean,
/**
 * The server takes staff and settings edits from this till.
 */
authorised: boolean, };

/**
 * This till's open shift. It holds no takings, since the count is blind.
 */
export type OpenShift = { uuid: string, opened_at: number, opened_by: string, float: Money, sales: number, cash_entries: Array<CashEntry>, parked: Array<ParkedCart>, };

export type OverRefund = {
/**
 * For `acknowledge_issue`.
 */
key: string, sale: string, number: string, name: string, name_bn: string,
/**
 * How much more came back than was sold.
 */
excess: Quantity, };

/**
 * Makes a product a box or strip of another, whose stock it shares.
 */
export type Pack = { of: ProductId, size: Quantity, };

export type PackForm = {
/**
 * The product whose stock it shares, or `null` if it is no pack.
 */
of: ProductId | null, size: string, };

/**
 * A paper width, which determines the number of dots in a printed row.
 */
export type Paper = "mm58" | "mm80" | "mm80_narrow" | "mm82";

export type ParkedCart = { uuid: string, at: number, note: string, customer: string | null,
/**
 * The first few lines, and how many there are.
 */
first_lines: Array<LineView>, lines: number, total: Money, };

/**
 * Someone with an account: a customer who owes the shop, or a supplier whom the shop owes.
 */
export type Party = { "customer": CustomerId } | { "supplier": SupplierId };

export type PaymentForm = { party: Party, purpose: PaymentPurpose, amount: string,
/**
 * A tender; ignored for an opening balance or a write-off.
 */
method: string, reference: string, note: string,
/**
 * A supplier was paid from elsewhere than this till's drawer.
 */
outside_drawer?: boolean, };

export type PaymentPurpose = "repayment" | "pay_back" | "opening_balance" | "write_off";

export type PaymentResult = { uuid: string, previous_due: Money,
/**
 * With the rounding.
 */
amount: Money, rounding: Money, new_due: Money,
/**
 * Cash moved, so the drawer should open.
 */
cash: boolean, };

/**
 * Business dates, both included. An end that is left out is open.
 */
export type Period = { from?: string | null, to?: string | null, };

export type Practice = { link_cut: boolean, frozen: boolean, refuse_oversell: boolean, };

export type Printable = { "type": "record", uuid: string, } | { "type": "shift", uuid: string, } | { "type": "statement", party: Party, entries: number, } | { "type": "test_page" };

/**
 * An ESC/POS receipt printer.
 */
export type Printer = { connection: Connection, paper: Paper,
/**
 * Whether to cut the paper after each document.
 */
cut: boolean, };

/**
 * An error that must be resolved before anything is imported.
 */
export type Problem = {
/**
 * The row number that a spreadsheet displays. A problem with the whole file has the header's row.
 */
row: number,
/**
 * The row's name, truncated for display; empty if it has none.
 */
name: string,
/**
 * The zero-based column of the invalid cell; `null` if no cell override can resolve the problem.
 */
column: number | null,
/**
 * The cell's text. For a missing or repeated column, the field's name.
 */
text: string, code: ProblemCode,
/**
 * The row, the value and the fix, in English.
 */
detail: string, };

/**
 * The kind of a problem, for a screen to translate.
 */
export type ProblemCode = "missing_column" | "repeated_column" | "several_sheets" | "no_rows" | "ragged_row" | "joined_rows" | "total_row" | "formula_error" | "not_a_number" | "ambiguous_number" | "ambiguous_rate" | "too_many_decimals" | "out_of_range" | "dropped_digits" | "not_yes_or_no" | "name_missing" | "price_missing" | "pack_incomplete" | "too_long" | "repeated_sku" | "repeated_name" | "unknown_product";

export type ProductFilter = {
/**
 * Matches come best first. Otherwise the order is by name.
 */
text?: string | null, category?: string | null, status?: ProductStatusFilter | null,
/**
 * Only these.
 */
ids?: Array<ProductId> | null, };

/**
 * Only the fields that are sent change, so another till's edit of the others stands. Numbers are as typed, and a
 * blank one means none: an open price, an unknown cost, the shop's usual tax rate.
 */
export type ProductForm = { name?: string, name_bn?: string, variant?: string, sku?: string, barcodes?: Array<string>, aliases?: Array<string>, category?: string, unit?: Unit, price?: string, cost?: string, tax_rate?: string, low_stock?: string, pack?: PackForm, favourite?: boolean, archived?: boolean,
/**
 * Records a count. Blank does nothing.
 */
stock?: string, };

export type ProductId = string;

export type ProductList = { products: Array<ListedProduct>,
/**
 * How many match in all.
 */
count: number, };

export type ProductStatusFilter = "all" | "favourite" | "low_stock" | "no_cost" | "provisional" | "archived";

export type ProductTiles = { categories: Array<string>, products: Array<ProductView>, };

export type ProductView = { id: ProductId,
/**
 * In this product's own units; `null` if it was never counted or received.
 */
stock: Quantity | null, name: string, name_bn: string,
/**
 * Distinguishes it from other products of the same name: a size, a colour, "Strip".
 */
variant: string, sku: string, barcodes: Array<string>,
/**
 * Other names to find it by, such as a drug's generic name.
 */
aliases: Array<string>, category: string, unit: Unit,
/**
 * `null` means that the cashier types the price.
 */
price: Money | null, cost: Money | null,
/**
 * `null` means the shop's usual rate; 0 means exempt.
 */
tax_rate: Rate | null, pack: Pack | null,
/**
 * Stock at or below this is low.
 */
low_stock: Quantity | null, favourite: boolean,
/**
 * Added at the counter, and not yet reviewed.
 */
provisional: boolean, archived: boolean,
/**
 * The product that this duplicate was merged into.
 */
merged_into: ProductId | null, };

/**
 * Thousandths of a piece, a kilogram or another unit.
 */
export type Quantity = number;

/**
 * How much to add, as typed. With neither a quantity nor an amount, one.
 */
export type QuantityInput = { quantity?: string | null,
/**
 * Sale by amount: this much money's worth.
 */
amount?: string | null,
/**
 * For a product with an open price.
 */
price?: string | null, };

export type QueueCounts = { waiting: QueueTotals, blocked: QueueTotals, failed: QueueTotals, };

/**
 * What one list holds for one cause.
 *
 * Failed: `DAMAGED` (on this disk), `OUT_OF_STOCK`, `KEY_REUSED`, `INVALID`, or any other code of the server's.
 * Blocked: `SIGNED_OUT`, `SHOP_REQUIRED`, `WRONG_SHOP`, `SUBSCRIPTION_FROZEN`, `TILL_REVOKED`, `SHOP_MOVED`,
 * `PLAN_LIMIT`, `UNSUPPORTED`, `OWNER_REQUIRED`, `REDIRECTED`, `REFUSED` (by something that may
 * not be the server).
 * Waiting: none, `UNREACHABLE`, `CERTIFICATE`, `TIMED_OUT`, `CONNECTION_LOST`, `NOT_A_RECEIPT`, `BUSY`, `TOO_LARGE`,
 * `SERVER_ERROR`, `STORAGE`.
 */
export type QueueGroup = { list: QueueList, code: string | null, totals: QueueTotals, stuck: number, shop: string, currency: Currency, };

export type QueueItem = { uuid: string,
/**
 * A `Kind`, unless it is newer than this version.
 */
kind: string, state: QueueList, code: string | null,
/**
 * For "Details".
 */
detail: string | null,
/**
 * For `OUT_OF_STOCK`, the product.
 */
subject: string | null,
/**
 * Its Bengali name, if the sale has one.
 */
subject_bn: string | null, attempts: number,
/**
 * It keeps drawing errors while others get through.
 */
stuck: boolean,
/**
 * Another till made it, and this one is sending it because the server has lost it.
 */
is_relayed: boolean, amount: Money, number: string | null, at: number | null, };

export type QueueList = "failed" | "blocked" | "waiting";

export type QueueSummary = {
/**
 * The three lists together. Amounts in another currency than the open shop's are left out of sums.
 */
total: QueueTotals, counts: QueueCounts, groups: Array<QueueGroup>,
/**
 * When the next try is, by this computer's clock.
 */
next_try: number | null, };

export type QueueTotals = { records: number,
/**
 * How many of those are sales, and their sum.
 */
sales: number, amount: Money, };

/**
 * Thousandths of a percent.
 */
export type Rate = number;

export type ReceiptFilter = {
/**
 * That one receipt.
 */
uuid?: string | null,
/**
 * A receipt number, or just its counter.
 */
number?: string | null, customer?: CustomerId | null,
/**
 * Business dates, both included.
 */
from?: string | null, to?: string | null, staff?: StaffId | null, till?: TillId | null,
/**
 * Only receipts that moved this product's stock.
 */
product?: ProductId | null,
/**
 * `sale` or `refund`.
 */
kind?: Kind | null, };

export type ReceiptList = { receipts: Array<ReceiptRow>, has_more: boolean, };

export type ReceiptRow = { uuid: string,
/**
 * `sale` or `refund`.
 */
kind: Kind, number: string, at: number, total: Money, methods: Array<string>, lines: number, customer: string | null, cashier: string,
/**
 * Dismissed or replaced.
 */
is_void: boolean,
/**
 * The server does not have it yet.
 */
is_queued: boolean, };

/**
 * What customers owe in all, advances aside, and how many do.
 */
export type ReceivablesTotal = { amount: Money, customers: number, };

export type RecoveryPreview = {
/**
 * The till whose identity this computer takes on was the main computer.
 */
becomes_main_computer: boolean, shop_name: string,
/**
 * The shop that is open before it, if that is another. Its data and its queue stay on this computer.
 */
other_shop_name: string | null, has_backup: boolean, backup_at: number | null,
/**
 * Only part of the backup could be read.
 */
is_backup_damaged: boolean, backup_sale_count: number,
/**
 * Sales on this computer that the backup does not have.
 */
newer_sale_count: number,
/**
 * Records that are known to have existed, and of which this computer has no good copy.
 */
unreadable_count: number,
/**
 * More may be missing, since the lists that would name them are damaged too.
 */
has_unknown_loss: boolean,
/**
 * This computer takes on the identity of the till that made the backup, whose letter this is.
 */
adopted_till_code: string | null, };

export type RecoveryProgress = {
/**
 * Of the records to be merged. Both are 0 while the sources are still being read.
 */
done_count: number, total_count: number, };

export type RecoveryReport = {
/**
 * A person chose the backup. Otherwise the recovery started by itself.
 */
is_restore: boolean,
/**
 * The sales in the books afterwards.
 */
sale_count: number,
/**
 * The till's database was damaged or gone, and was rebuilt.
 */
is_till_rebuilt: boolean,
/**
 * The same for the embedded server's.
 */
is_server_rebuilt: boolean,
/**
 * Where the files that were replaced are kept, if any was.
 */
kept_in: string | null, shop_name: string,
/**
 * The shop that is open before it, if that is another. Its data and its queue stay on this computer.
 */
other_shop_name: string | null, has_backup: boolean, backup_at: number | null,
/**
 * Only part of the backup could be read.
 */
is_backup_damaged: boolean, backup_sale_count: number,
/**
 * Sales on this computer that the backup does not have.
 */
newer_sale_count: number,
/**
 * Records that are known to have existed, and of which this computer has no good copy.
 */
unreadable_count: number,
/**
 * More may be missing, since the lists that would name them are damaged too.
 */
has_unknown_loss: boolean,
/**
 * This computer takes on the identity of the till that made the backup, whose letter this is.
 */
adopted_till_code: string | null, };

export type RefundQuote = {
/**
 * What each returned line is worth, in the order sent.
 */
amounts: Array<Money>, total: Money, rounding: Money, paid_out: Array<Tender>,
/**
 * What the customer would owe, if any of it goes to their account. Negative if they had paid already.
 */
new_due: Money | null, };

/**
 * What each command returns.
 */
export type Replies = { quote_payment: PaymentResult, record_payment: PaymentResult, get_statement: Statement,
/**
 * Also works at first run, and while the data cannot be opened.
 */
get_backup_status: BackupStatus, create_backup: null, set_second_place: null,
/**
 * Fails with `RECOVERY_CODE_REQUIRED` if the file needs a code and none is given.
 */
preview_restore: RecoveryPreview,
/**
 * The session is `recovering` meanwhile. The till is locked afterwards, if the shop has staff.
 */
restore_backup: RecoveryReport, dismiss_recovery_report: null,
/**
 * Checks the disk now, and repairs what it can.
 */
verify_data: Verification,
/**
 * Clears the warning that the disk is failing.
 */
acknowledge_damage: null,
/**
 * Writes a zip of CSV and JSON Lines files into the directory, and returns its path.
 */
export_everything: string, export_support_bundle: Download, get_product: ProductView, save_product: ProductView, preview_product_import: ImportPreview, import_products: ImportCounts, export_products: Download, list_products: ProductList,
/**
 * Exactly the products with this SKU or barcode.
 */
find_products_by_code: Array<ProductView>, list_categories: Array<string>, preview_repricing: RepricingPreview,
/**
 * `preview_digest` is the preview's. Returns how many prices changed.
 */
reprice_products: number, export_labels_pdf: Download, print_labels: null, merge_products: null, list_customers: CustomerList, get_customer: CustomerView, get_receivables_total: ReceivablesTotal, save_customer: CustomerView, preview_customer_import: ImportPreview, import_customers: ImportCounts, export_customers: Download, merge_customers: null, start_demo: null, leave_demo: null, get_practice: Practice, set_practice: Practice,
/**
 * Makes a cash sale; with `oversell`, of more than is in stock.
 */
create_practice_sale: CheckoutResult, get_document: Document, print_document: null, export_pdf: Download, export_tax_invoice: Download, open_drawer: null, list_print_queues: Array<string>, list_suppliers: Array<SupplierView>, save_supplier: SupplierId, quote_movement: MovementQuote,
/**
 * A delivery (which also updates average costs), a return to a supplier, or wastage.
 */
record_movement: null, get_count_sheet: CountSheet, change_count: CountSheet, finish_count: null, list_stock_history: Array<StockEvent>, list_expiring_batches: Array<ExpiringBatch>, get_summary: Summary,
/**
 * Titles, labels and notes come translated.
 */
get_report: ReportTable, export_report: Download, list_data_issues: DataIssues, acknowledge_issue: null, get_returnable_sale: ReturnableSale, quote_refund: RefundQuote,
/**
 * For an exchange, give the form to `change_cart` instead.
 */
record_refund: CheckoutResult, correct_tender: null,
/**
 * `3*` before the text and `=50` after it are ignored here, and returned as `quantity_input`.
 */
search_entry: SearchResult, list_product_tiles: ProductTiles, get_cart: CartView, submit_item_entry: AddItemResult, add_product: AddItemResult,
/**
 * `quantity_input.price` is required; the name may be blank if the code is not.
 */
add_unknown_product: AddItemResult, link_code: AddItemResult, change_line: CartView, change_cart: CartView, list_parked_carts: Array<ParkedCart>, quote_checkout: CheckoutQuote,
/**
 * Returns once the sale is on disk. It opens a shift with no float if none is open.
 */
pay_cart: CheckoutResult, list_receipts: ReceiptList,
/**
 * In the shop's time zone.
 */
set_time: null, save_device_settings: null, preview_receipt: Document, save_settings: null, get_session: Session, list_countries: Array<Country>,
/**
 * Returns the recovery code, which cannot be shown again. The session is open before it answers.
 */
start_shop: string,
/**
 * Also "Change server". The settings and catalogue follow in the background.
 */
sign_in: null, sign_out: null,
/**
 * Listens for about two seconds.
 */
discover_main_computers: Array<MainComputer>,
/**
 * With no address, the main computer is sought on the network.
 */
pair_till: null,
/**
 * Points a paired till at its main computer's new address.
 */
set_server_address: null,
/**
 * "Sign in" for a shop on a main computer: cures `SIGNED_OUT` and `OWNER_REQUIRED` there.
 */
authorize_till: null,
/**
 * Makes this the main computer. The other tills must then pair with it.
 */
take_over: null,
/**
 * Moves the shop to a hosted server, whose account has no shop yet or an unused one.
 */
move_shop: null, set_sharing: null,
/**
 * A pairing code. `owner` lets the till that joins change staff and settings. Turns sharing on.
 */
create_invitation: Invitation, revoke_till: null,
/**
 * Tries again to open data that could not be opened.
 */
reopen_data: null, get_open_shift: OpenShift | null, open_shift: null, move_cash: null, sum_cash_count: CashCountResult, close_shift: ShiftReport,
/**
 * A cashier needs approval for any shift but one that they closed, so do not ask for it unprompted.
 */
get_shift_report: ShiftReport, list_shifts: Array<ShiftSummary>, unlock_till: null, lock_till: null,
/**
 * Lets the next command that needs a manager go ahead.
 */
approve_action: null,
/**
 * In a shop with no owner, `staff` is whoever becomes one, or `null` for a new member.
 */
reset_owner_pin: null,
/**
 * Returns a new recovery code, once. The old one works until the new one is confirmed.
 */
propose_recovery_code: string,
/**
 * Takes the proposed code or the present one. Backups are encrypted from then on.
 */
confirm_recovery_code: null, save_staff: StaffId, get_sync_state: SyncState,
/**
 * "Sync now" and "Check again". The outcome comes as events.
 */
request_sync: null, refresh_tills: null, get_queue_summary: QueueSummary,
/**
 * The oldest `limit` of a list, or of one cause in it.
 */
list_queue_items: Array<QueueItem>, get_queue_document: Document, export_queue: Download, retry_record: null,
/**
 * Previews `resolve_record`.
 */
preview_resolution: ResolutionPreview,
/**
 * Fix or Dismiss, for a failed record only.
 */
resolve_record: null, };

export type ReportColumn = {
/**
 * The same in every language, such as `net` or `profit`.
 */
id: string, title: string, value_type: ValueType, };

export type ReportFormat = "csv" | "xlsx" | "pdf";

export type ReportKind = "day" | "month" | "hour" | "product" | "category" | "cashier" | "till" | "tender" | "tax" | "expenses" | "cash_entries" | "exceptions" | "customer_dues" | "supplier_dues" | "stock_value";

export type ReportRow = { label: string,
/**
 * One for each column; `null` where there is no figure.
 */
values: Array<number | null>,
/**
 * The receipts behind this row, where they can be listed.
 */
receipts: ReceiptFilter | null, customer: CustomerId | null, };

export type ReportTable = { title: string,
/**
 * The dates, or today's for a report that has no period.
 */
subtitle: string,
/**
 * What the labels are.
 */
heading: string, columns: Array<ReportColumn>, rows: Array<ReportRow>, total: ReportRow,
/**
 * There are more rows than were asked for.
 */
has_more: boolean,
/**
 * What a reader must know: missing costs, a till that has not synced.
 */
notes: Array<string>, };

export type Repricing = { filter: ProductFilter,
/**
 * `5%`, `-5%`, `2` or `-2`.
 */
change: string,
/**
 * Add it to the cost rather than to the price. Products with no cost are then left alone.
 */
from_cost: boolean,
/**
 * Round the new price to a multiple of this; blank for no rounding.
 */
round_to: string, };

export type RepricingPreview = { count: number, first: Array<NewPrice>,
/**
 * Names the prices that were previewed. `reprice` refuses if they have changed since, so it cannot apply twice.
 */
preview_digest: Digest, };

export type ResolutionAction = { "type": "override" } | { "type": "correct", lines: Array<CorrectedLine>, } | { "type": "dismiss", money_kept: boolean, };

/**
 * What a decision would do to the books.
 */
export type ResolutionPreview = {
/**
 * The failed sale's own lines.
 */
lines: Array<LineView>, total_before: Money, total_after: Money,
/**
 * How the cash expected in that shift's drawer changes.
 */
cash: Money,
/**
 * How the customer's due changes.
 */
due: Money, stock: Array<StockEffect>, };

export type ReturnForm = { sale: string, lines: Array<ReturnLine>,
/**
 * A tender to pay out by; `null` for the way the money came.
 */
method: string | null, reason: string, };

export type ReturnLine = {
/**
 * Its place in the sale, from 0.
 */
index: number, quantity: string, restock: boolean, };

export type ReturnableLine = {
/**
 * What was really paid for the whole line.
 */
paid: Money, returned: Quantity, remaining: Quantity, product: ProductId, name: string, name_bn: string, unit: Unit, quantity: Quantity, price: Money,
/**
 * The catalogue's price, if it was overridden.
 */
list_price: Money | null, discount: Discount | null,
/**
 * Before the line's discount, and after it.
 */
gross: Money, amount: Money, note: string,
/**
 * The cart holds more than this till believes is in stock. A warning only.
 */
exceeds_stock: boolean, };

/**
 * A sale, as far as it can still be returned or corrected.
 */
export type ReturnableSale = { sale: string, number: string, customer: CustomerId | null, lines: Array<ReturnableLine>,
/**
 * What the shop still holds of it under each tender.
 */
refundable_tenders: Array<Tender>, };

/**
 * How a file was interpreted, and the problems that prevent its import.
 */
export type Review = {
/**
 * The names of a workbook's non-empty sheets. A CSV file has one, with an empty name.
 */
sheets: Array<string>,
/**
 * The index of the sheet that was parsed.
 */
sheet: number,
/**
 * One for each column; empty where a column has none.
 */
headers: Array<string>,
/**
 * The field that each column fills.
 */
columns: Array<Field | null>,
/**
 * The program that exported the file, if it was recognised.
 */
source: Source | null,
/**
 * The first few rows.
 */
samples: Array<Sample>, problem_count: number,
/**
 * The first 200.
 */
problems: Array<Problem>, };

export type Role = "cashier" | "manager" | "owner";

/**
 * A row's raw cells, truncated for display.
 */
export type Sample = { row: number, cells: Array<string>, };

export type SearchResult = {
/**
 * Best first.
 */
products: Array<ProductView>, quantity_input: QuantityInput, };

export type ServerKind = "built_in" | "paired" | "hosted";

export type Session = { "stage": "first_run" } | { "stage": "recovering", progress: RecoveryProgress, } | { "stage": "broken", error: CoreError, directory: string, } | { "stage": "open" } & OpenSession;

export type Settings = { name: string, address: string, phone: string, tax_id: string, footer: string,
/**
 * A PNG or JPEG in base64, or empty.
 */
logo: string, country: string, currency: Currency, timezone: string, tax_included: boolean, tax_rate: Rate,
/**
 * Cash is rounded to a multiple of this; 0 for no rounding.
 */
cash_step: Money,
/**
 * Notes and coins, largest first.
 */
denominations: Array<Money>, tenders: Array<TenderType>, weight_unit: Unit, labels: LabelLayout,
/**
 * Idle minutes before a till locks; 0 for never.
 */
lock_minutes: number,
/**
 * The largest share of a cart that a cashier may take off without a manager.
 */
cashier_discount: Rate,
/**
 * Argon2id of the recovery code. Screens never receive it.
 */
recovery_hash: string, };

/**
 * Only the fields that are sent change. Numbers are as typed.
 */
export type SettingsForm = { name?: string, address?: string, phone?: string, tax_id?: string, footer?: string,
/**
 * A PNG or JPEG in base64; blank removes it.
 */
logo?: string,
/**
 * An IANA name.
 */
timezone?: string, tax_included?: boolean, tax_rate?: string, cash_step?: string, denominations?: Array<string>,
/**
 * In order. A new one has an empty `method`. Cash cannot be removed.
 */
tenders?: Array<TenderType>, weight_unit?: Unit, labels?: LabelLayout, lock_minutes?: number, cashier_discount?: string, };

export type SheetFormat = "csv" | "xlsx";

export type ShiftClosing = { at: number, by: string, counted: Money,
/**
 * Counted less expected.
 */
difference: Money, denominations: Array<DenominationCount>, note: string, };

/**
 * An X report while the shift is open; a Z report once it has a closing.
 */
export type ShiftReport = { shift: string, till_code: string, opened_at: number, opened_by: string, float: Money, sales: number, sales_total: Money, refunds: number, refunds_total: Money, discounts: Money,
/**
 * On sales, less on refunds.
 */
rounding: Money,
/**
 * On sales, less on refunds.
 */
taxes: Array<TaxAtRate>, tenders: Array<TenderTotals>, cash_entries: Array<CashEntry>, expected_cash: Money, closing: ShiftClosing | null, };

export type ShiftSummary = { uuid: string, till_code: string, opened_at: number, opened_by: string, closed_at: number | null,
/**
 * Counted less expected, once it is closed.
 */
difference: Money | null, };

export type ShopId = string;

/**
 * A third-party program whose exports are imported without editing.
 */
export type Source = "loyverse" | "square" | "shopify" | "woo_commerce";

export type StaffForm = { name: string, role: Role,
/**
 * Blank leaves the PIN as it is.
 */
pin: string, archived: boolean, };

export type StaffId = string;

export type StaffView = { id: StaffId, name: string, role: Role, archived: boolean, };

/**
 * An account's latest entries, oldest first.
 */
export type Statement = { name: string, phone: string, at: number,
/**
 * The due before the first entry shown.
 */
brought_forward: Money, entries: Array<StatementEntry>,
/**
 * Negative for an advance.
 */
due: Money,
/**
 * Whether there are earlier entries.
 */
has_more: boolean, };

export type StatementEntry = { uuid: string, at: number, kind: Kind, purpose: PaymentPurpose | null,
/**
 * The receipt number, if it has one.
 */
number: string | null, note: string,
/**
 * Positive when the due rose.
 */
change: Money, balance: Money, };

export type StockEffect = { name: string, name_bn: string,
/**
 * Positive if stock goes back up.
 */
change: Quantity, };

export type StockEvent = { uuid: string, at: number,
/**
 * `sale`, `refund`, `stock_movement` or `count`.
 */
kind: Kind, reason: StockReason | null,
/**
 * The receipt's number, or the movement's note.
 */
reference: string,
/**
 * The level for a count; otherwise the change. In the base product's units.
 */
quantity: Quantity, by: string, };

export type StockReason = "received" | "returned" | "wasted";

export type Summary = {
/**
 * Before refunds, and without dismissed or replaced sales.
 */
sales: number, total: Money, average: Money, refunds: number, refunded: Money,
/**
 * The total less refunds.
 */
net: Money,
/**
 * Less that on refunds.
 */
tax: Money, discounts: Money,
/**
 * Without tax, on the lines whose cost is known.
 */
profit: Money,
/**
 * The net sales, without tax, that have no cost and so are left out of the profit.
 */
uncosted: Money, };

/**
 * Only the fields that are sent change.
 */
export type SupplierForm = { name?: string, phone?: string, address?: string, archived?: boolean, };

export type SupplierId = string;

export type SupplierView = { id: SupplierId,
/**
 * What the shop owes them.
 */
due: Money, name: string, phone: string, address: string, archived: boolean, };

/**
 * Why the link is not working.
 */
export type SyncError = {
/**
 * One of the codes listed under `QueueGroup`.
 */
code: string,
/**
 * For "Details".
 */
detail: string,
/**
 * For `SHOP_MOVED`, the new server's address.
 */
subject: string | null,
/**
 * Someone must act. Otherwise waiting may be enough.
 */
is_blocking: boolean, };

export type SyncState = {
/**
 * The last pull reached the server.
 */
connected: boolean,
/**
 * Why it did not.
 */
error: SyncError | null, last_contact: number | null,
/**
 * False on a new till until it has the settings and every product.
 */
catalogue_complete: boolean,
/**
 * How many of the server's records this till has, and how many there are: the history's progress bar.
 */
pulled: number, logged: number, clock: ClockStatus, disk: DiskHealth,
/**
 * The letter of a till that has made itself the main computer in place of this till's server.
 */
replaced_by: string | null,
/**
 * Another till writes records that this version cannot read. They are kept for after the update.
 */
update_needed: boolean,
/**
 * Stock, dues and reports may lack another till's records.
 */
stale: boolean,
/**
 * Every till of the shop, this one included, as the server last told.
 */
tills: Array<TillStatus>, };

export type TaxAtRate = { rate: Rate,
/**
 * The amount taxed, without the tax.
 */
net: Money, tax: Money, };

export type Tender = { method: string,
/**
 * What was handed over, before change.
 */
amount: Money, reference?: string, };

export type TenderInput = {
/**
 * One of the shop's tenders, or `credit`.
 */
method: string,
/**
 * As typed. Left out, it is whatever the other tenders leave due.
 */
amount?: string | null, reference?: string | null, };

/**
 * The totals of one tender in a shift. Outgoing amounts are negative.
 */
export type TenderTotals = { method: string,
/**
 * After change and corrections.
 */
sales: Money, refunds: Money,
/**
 * Repayments from customers, less payments to suppliers.
 */
payments: Money,
/**
 * Cash in and out, and money kept from dismissed sales.
 */
other: Money, net: Money, };

export type TenderType = {
/**
 * The identifier that records use.
 */
method: string,
/**
 * Empty for cash and card, whose names are translated.
 */
name: string, };

/**
 * Horizontal alignment.
 */
export type TextAlign = "left" | "center" | "right";

/**
 * Small is about 0.85 of normal, and large about 1.4.
 */
export type TextSize = "small" | "normal" | "large";

export type TillId = string;

export type TillStatus = { id: TillId, code: string, name: string, owner: boolean, revoked: boolean,
/**
 * `null` for a till that this server knows only from relayed records.
 */
last_contact: number | null, queue: QueueCounts,
/**
 * It has made itself the main computer in this server's place.
 */
took_over: boolean, };

export type Totals = {
/**
 * The lines after their own discounts.
 */
subtotal: Money, order_discount: Money,
/**
 * Lowest rate first, without the exempt lines.
 */
taxes: Array<TaxAtRate>, tax_added: boolean, total: Money, };

export type Unit = "piece" | "kilogram" | "pound" | "litre" | "metre";

export type ValueType = "count" | "quantity" | "money";

export type Verification = {
/**
 * The till's records that were checked.
 */
record_count: number,
/**
 * Damage that was found and repaired, in the till's database or the embedded server's.
 */
repaired_count: number,
/**
 * Records of which no good copy has been found.
 */
unreadable_count: number, };
