//! A product's stock history, and the batches that are near their expiry date.

use roshid_domain::ProductId;
use roshid_reports::inventory;
pub use roshid_reports::inventory::{ExpiringBatch, StockEvent};
use roshid_store::Result;

use crate::till::Till;

/// Latest first.
pub async fn list_stock_history(till: &Till, product: ProductId, offset: u32, limit: u32) -> Result<Vec<StockEvent>> {
    inventory::list_stock_history(&mut till.begin_manager_read().await?, product, offset, limit).await
}

/// Batches that have expired or will within `days`, soonest first.
pub async fn list_expiring_batches(till: &Till, days: u32) -> Result<Vec<ExpiringBatch>> {
    inventory::list_expiring_batches(&mut till.begin_manager_read().await?, days).await
}
