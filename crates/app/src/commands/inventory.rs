//! Stock and suppliers, for managers. Events: `catalogue`, `books`.

use roshid_domain::{ProductId, SupplierId};
use roshid_till::inventory::{self, CountChange, CountSheet, ExpiringBatch, MovementForm, MovementQuote, StockEvent};
use roshid_till::suppliers::{self, SupplierForm, SupplierView};
use uuid::Uuid;

use super::macros::commands;

commands! {
    list_suppliers() -> Vec<SupplierView> = |till| suppliers::list_suppliers(till).await?;
    save_supplier(uuid: Uuid, id: Option<SupplierId>, form: SupplierForm) -> SupplierId = |till|
        suppliers::save_supplier(till, uuid, id, form).await?;
    quote_movement(form: MovementForm) -> MovementQuote = |till| inventory::quote_movement(till, &form).await?;
    /// A delivery (which also updates average costs), a return to a supplier, or wastage.
    record_movement(uuid: Uuid, form: MovementForm) -> () = |till| inventory::record_movement(till, uuid, &form).await?;
    get_count_sheet() -> CountSheet = |till| inventory::get_count_sheet(till).await?;
    change_count(change: CountChange) -> CountSheet = |till| inventory::change_count(till, change).await?;
    finish_count(uuid: Uuid) -> () = |till| inventory::finish_count(till, uuid).await?;
    list_stock_history(id: ProductId, offset: u32, limit: u32) -> Vec<StockEvent> = |till|
        inventory::list_stock_history(till, id, offset, limit).await?;
    list_expiring_batches(days: u32) -> Vec<ExpiringBatch> = |till| inventory::list_expiring_batches(till, days).await?;
}
