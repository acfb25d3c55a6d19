//! Past sales and refunds.

pub use roshid_reports::receipts::{ReceiptFilter, ReceiptList, ReceiptRow};
use roshid_store::Result;

use crate::till::Till;

/// Of every till, latest first.
pub async fn list_receipts(till: &Till, filter: &ReceiptFilter, offset: u32, limit: u32) -> Result<ReceiptList> {
    let (mut transaction, _) = till.begin_read().await?;
    roshid_reports::receipts::list_receipts(&mut transaction, filter, offset, limit).await
}
