//! Selling. The cart has no event: each change returns it.

use roshid_domain::ProductId;
use roshid_till::catalog::{self, ProductTiles};
use roshid_till::sales::{
    self, AddItemResult, CartChange, CartView, CheckoutQuote, CheckoutResult, LineChange, ParkedCart, QuantityInput,
    ReceiptFilter, ReceiptList, SearchResult, TenderInput,
};
use uuid::Uuid;

use super::macros::commands;

commands! {
    /// `3*` before the text and `=50` after it are ignored here, and returned as `quantity_input`.
    search_entry(text: String) -> SearchResult = |till| sales::search_entry(till, &text).await?;
    list_product_tiles(category: Option<String>) -> ProductTiles = |till|
        catalog::list_product_tiles(till, category.as_deref()).await?;
    get_cart() -> CartView = |till| sales::get_cart(till).await?;
    submit_item_entry(text: String, scanned: bool) -> AddItemResult = |till|
        sales::submit_item_entry(till, &text, scanned).await?;
    add_product(id: ProductId, quantity_input: QuantityInput) -> AddItemResult = |till|
        sales::add_product(till, id, quantity_input).await?;
    /// `quantity_input.price` is required; the name may be blank if the code is not.
    add_unknown_product(uuid: Uuid, code: String, name: String, quantity_input: QuantityInput) -> AddItemResult = |till|
        sales::add_unknown_product(till, uuid, &code, &name, quantity_input).await?;
    link_code(code: String, id: ProductId, quantity_input: QuantityInput) -> AddItemResult = |till|
        sales::link_code(till, &code, id, quantity_input).await?;
    change_line(cart: Uuid, index: usize, change: LineChange) -> CartView = |till|
        sales::change_line(till, cart, index, change).await?;
    change_cart(change: CartChange) -> CartView = |till| sales::change_cart(till, change).await?;
    list_parked_carts() -> Vec<ParkedCart> = |till| sales::list_parked_carts(till).await?;
    quote_checkout(tenders: Vec<TenderInput>) -> CheckoutQuote = |till| sales::quote_checkout(till, &tenders).await?;
    /// Returns once the sale is on disk. It opens a shift with no float if none is open.
    pay_cart(cart: Uuid, tenders: Vec<TenderInput>) -> CheckoutResult = |till|
        sales::pay_cart(till, cart, &tenders).await?;
    list_receipts(filter: ReceiptFilter, offset: u32, limit: u32) -> ReceiptList = |till|
        sales::list_receipts(till, &filter, offset, limit).await?;
}
