//! Listing and searching customers.

use roshid_domain::CustomerId;
use roshid_reports::MAX_PAGE_SIZE;
pub use roshid_reports::ReceivablesTotal;
use roshid_store::Result;
pub use roshid_store::customers::{CustomerFilter, CustomerView};
use roshid_store::customers::{get_customer_view, list_customer_ids, list_customer_views, search_customer_ids};
use serde::Serialize;
use ts_rs::TS;

use crate::till::Till;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CustomerList {
    pub customers: Vec<CustomerView>,
    pub has_more: bool,
}

/// A `query` is matched, best first, against names, nicknames and phone numbers, whether or not they owe.
pub async fn list_customers(
    till: &Till,
    query: &str,
    filter: CustomerFilter,
    offset: u32,
    limit: u32,
) -> Result<CustomerList> {
    let (mut transaction, _) = till.begin_read().await?;
    let limit = limit.min(MAX_PAGE_SIZE);
    let mut ids = if query.trim().is_empty() {
        list_customer_ids(&mut transaction, filter, offset, limit + 1).await?
    } else {
        let matches =
            search_customer_ids(&mut transaction, query, filter, offset as usize + limit as usize + 1).await?;
        matches.into_iter().skip(offset as usize).collect()
    };
    let has_more = ids.len() > limit as usize;
    ids.truncate(limit as usize);
    Ok(CustomerList { customers: list_customer_views(&mut transaction, &ids).await?, has_more })
}

/// The customer `id`, or the one that they were merged into.
pub async fn get_customer(till: &Till, id: CustomerId) -> Result<CustomerView> {
    let (mut transaction, _) = till.begin_read().await?;
    get_customer_view(&mut transaction, id).await
}

pub async fn get_receivables_total(till: &Till) -> Result<ReceivablesTotal> {
    let (mut transaction, _) = till.begin_read().await?;
    roshid_reports::get_receivables_total(&mut transaction).await
}
