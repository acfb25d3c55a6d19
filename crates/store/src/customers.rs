//! Finding and listing customers, with their dues.

use std::collections::{HashMap, HashSet};

use roshid_domain::records::{Customer, CustomerSnapshot};
use roshid_domain::{CustomerId, ErrorCode, Money};
use serde::{Deserialize, Serialize};
use sqlx::SqliteConnection;
use ts_rs::TS;

use crate::entities::parse_entity;
use crate::error::{Error, Result};
use crate::search_cache::{SearchIndexCache, SearchSource};
use crate::sqlite::encode_id_list;
use crate::transaction::ReadTransaction;

const SEARCH_SELECT: &str =
    "SELECT json_group_array(id), group_concat(search, char(10)), '' FROM customers WHERE NOT archived";
const ARCHIVED_SEARCH_SELECT: &str = "SELECT json_group_array(id), group_concat(search, char(10)), '' FROM customers
                                      WHERE archived AND merged_into IS NULL";

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CustomerView {
    pub id: CustomerId,
    #[serde(flatten)]
    pub customer: Customer,
    /// Negative for an advance.
    pub due: Money,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CustomerFilter {
    /// By name.
    #[default]
    All,
    /// Largest due first.
    Owing,
    Archived,
}

impl CustomerView {
    pub fn to_snapshot(&self) -> CustomerSnapshot {
        let Customer { name, address, tax_id, .. } = self.customer.clone();
        CustomerSnapshot { id: self.id, name, address, tax_id, previous_due: self.due }
    }
}

fn to_customer_ids(ids: Vec<i64>) -> Vec<CustomerId> {
    ids.into_iter().map(CustomerId).collect()
}

/// In the order of `ids`.
pub async fn list_customer_views(connection: &mut SqliteConnection, ids: &[CustomerId]) -> Result<Vec<CustomerView>> {
    let select = "SELECT entities.id, state, (SELECT due FROM customer_dues WHERE id = requested.value)
                  FROM json_each(?) AS requested CROSS JOIN entities ON kind = 'customer' AND entities.id = requested.value";
    let rows: Vec<(i64, String, i64)> =
        sqlx::query_as(select).bind(encode_id_list(ids.iter().copied())).fetch_all(connection).await?;
    let views = rows.into_iter().map(|(id, state, due)| {
        Ok(CustomerView { id: CustomerId(id), customer: parse_entity(&state)?, due: Money(due) })
    });
    views.collect()
}

/// The customer `id`, or the one that they were merged into.
pub async fn get_customer_view(connection: &mut SqliteConnection, id: CustomerId) -> Result<CustomerView> {
    let view =
        list_customer_views(connection, &[id]).await?.pop().ok_or_else(|| Error::new_not_found("customer", id))?;
    if view.customer.merged_into.is_none() {
        return Ok(view);
    }
    let select = sqlx::query_scalar("SELECT merged_into FROM customers WHERE id = ?").bind(id.0);
    let survivor = to_customer_ids(select.fetch_all(&mut *connection).await?);
    Ok(list_customer_views(connection, &survivor).await?.pop().unwrap_or(view))
}

/// The customer as a receipt shows them, even if their details have not reached this till yet.
pub async fn get_customer_snapshot(connection: &mut SqliteConnection, id: CustomerId) -> Result<CustomerSnapshot> {
    match get_customer_view(connection, id).await {
        Err(error) if error.code == ErrorCode::NotFound => Ok(CustomerSnapshot { id, ..CustomerSnapshot::default() }),
        result => Ok(result?.to_snapshot()),
    }
}

/// One page, in the order of `filter`.
pub async fn list_customer_ids(
    connection: &mut SqliteConnection,
    filter: CustomerFilter,
    offset: u32,
    limit: u32,
) -> Result<Vec<CustomerId>> {
    let select = match filter {
        CustomerFilter::All => "SELECT id FROM customers WHERE NOT archived ORDER BY name LIMIT ? OFFSET ?",
        CustomerFilter::Owing => {
            "SELECT id FROM customer_dues WHERE due > 0 AND merged_into IS NULL ORDER BY due DESC LIMIT ? OFFSET ?"
        }
        CustomerFilter::Archived => {
            "SELECT id FROM customers WHERE archived AND merged_into IS NULL ORDER BY name LIMIT ? OFFSET ?"
        }
    };
    Ok(to_customer_ids(sqlx::query_scalar(select).bind(limit).bind(offset).fetch_all(connection).await?))
}

/// Best first, by name, nickname and phone number. `CustomerFilter::Owing` searches all customers.
pub async fn search_customer_ids(
    transaction: &mut ReadTransaction<'_>,
    query: &str,
    filter: CustomerFilter,
    limit: usize,
) -> Result<Vec<CustomerId>> {
    let (cache, select) = match filter {
        // Archived customers are seldom searched, so their index is not kept.
        CustomerFilter::Archived => (&SearchIndexCache::default(), ARCHIVED_SEARCH_SELECT),
        CustomerFilter::All | CustomerFilter::Owing => (&transaction.store.customer_index, SEARCH_SELECT),
    };
    let source = SearchSource { select, version: transaction.till_state.customers_version };
    Ok(to_customer_ids(cache.search_ids(transaction, source, query, limit).await?))
}

/// Every customer but the duplicates that were merged into another.
pub async fn list_unmerged_ids(connection: &mut SqliteConnection) -> Result<Vec<CustomerId>> {
    Ok(to_customer_ids(
        sqlx::query_scalar("SELECT id FROM customers WHERE merged_into IS NULL").fetch_all(connection).await?,
    ))
}

/// The duplicates that were merged into `survivor`.
pub async fn list_merged_ids(connection: &mut SqliteConnection, survivor: CustomerId) -> Result<Vec<CustomerId>> {
    let select = sqlx::query_scalar("SELECT id FROM customers WHERE merged_into = ?").bind(survivor.0);
    Ok(to_customer_ids(select.fetch_all(connection).await?))
}

/// For each customer whose first entry is a payment, its amount.
pub async fn get_opening_balances(connection: &mut SqliteConnection) -> Result<HashMap<CustomerId, Money>> {
    let select = "SELECT id, due_change FROM customers JOIN entries
                  ON record = (SELECT record FROM entries WHERE party = id ORDER BY at LIMIT 1) WHERE kind = 'payment'";
    let rows: Vec<(i64, i64)> = sqlx::query_as(select).fetch_all(connection).await?;
    Ok(rows.into_iter().map(|(id, amount)| (CustomerId(id), Money(amount))).collect())
}

/// The customers whose due is not zero, or has ever changed.
pub async fn list_ids_with_history(connection: &mut SqliteConnection) -> Result<HashSet<CustomerId>> {
    let select = "SELECT id FROM customer_dues WHERE due != 0 OR EXISTS (SELECT 1 FROM entries WHERE party = id AND due_change != 0)";
    let ids: Vec<i64> = sqlx::query_scalar(select).fetch_all(connection).await?;
    Ok(ids.into_iter().map(CustomerId).collect())
}
