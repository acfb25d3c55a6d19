//! What customers owe the shop, and what it owes its suppliers.

use std::collections::HashMap;

use roshid_domain::records::{Customer, Entity, Supplier};
use roshid_domain::{CustomerId, Millis, Money};
use roshid_store::entities::get_entities;
use roshid_store::{ReadTransaction, Result};
use serde::Serialize;
use sqlx::SqliteConnection;
use ts_rs::TS;

use crate::report::{Column, Report, RowLabel, ValueType};

const AGE_BUCKET_MILLIS: Millis = 30 * 24 * 60 * 60 * 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AccountKind {
    Customer,
    Supplier,
}

/// What customers owe in all, advances aside, and how many do.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReceivablesTotal {
    pub amount: Money,
    pub customers: u32,
}

pub async fn get_receivables_total(connection: &mut SqliteConnection) -> Result<ReceivablesTotal> {
    let select = "SELECT coalesce(sum(due), 0), count(*) FROM customer_dues WHERE due > 0 AND merged_into IS NULL";
    let (amount, customers) = sqlx::query_as(select).fetch_one(connection).await?;
    Ok(ReceivablesTotal { amount: Money(amount), customers })
}

/// Payments settle the oldest debt first, so what is still due is the newest.
pub(crate) async fn build_aged_dues(
    transaction: &mut ReadTransaction<'_>,
    kind: AccountKind,
    limit: usize,
) -> Result<Report> {
    let select = "WITH accounts (id, due) AS (
        SELECT id, due FROM customer_dues WHERE ?1 AND due > 0 AND merged_into IS NULL
        UNION ALL SELECT id, due FROM entities JOIN dues ON party = id WHERE NOT ?1 AND kind = 'supplier' AND due > 0)
      SELECT json_group_array(json_array(id, due, json((
        SELECT json_array(sum(due_change * (at > ?2 - ?3)), sum(due_change * (at > ?2 - 2 * ?3)), sum(due_change))
        FROM entries WHERE party IN (SELECT accounts.id UNION ALL SELECT id FROM customers WHERE merged_into = accounts.id)
        AND at > ?2 - 3 * ?3 AND due_change > 0 AND NOT void)))) FROM accounts";
    let select =
        sqlx::query_scalar(select).bind(kind == AccountKind::Customer).bind(transaction.now).bind(AGE_BUCKET_MILLIS);
    let json: String = select.fetch_one(transaction.connection()).await?;
    // Each account's id, its due, and its charges in the last 30, 60 and 90 days.
    let mut accounts: Vec<(i64, i64, [Option<i64>; 3])> = serde_json::from_str(&json)?;
    accounts.sort_unstable_by_key(|(id, due, _)| (-due, *id));
    let shown_ids: Vec<i64> = accounts.iter().take(limit).map(|(id, ..)| *id).collect();
    let mut names = match kind {
        AccountKind::Customer => get_names(transaction, &shown_ids, |customer: Customer| customer.name).await?,
        AccountKind::Supplier => get_names(transaction, &shown_ids, |supplier: Supplier| supplier.name).await?,
    };
    let mut report =
        Report::new(["due", "days-30", "days-60", "days-90", "older"].map(|id| Column::new(id, ValueType::Money)));
    for (id, due, recent_charges) in accounts {
        let [within_30, within_60, within_90] = recent_charges.map(|charges| charges.unwrap_or(0).min(due));
        let values = [due, within_30, within_60 - within_30, within_90 - within_60, due - within_90];
        let row = report.add_row(RowLabel::Name(names.remove(&id).unwrap_or_default()), values.map(Some));
        row.customer = (kind == AccountKind::Customer).then_some(CustomerId(id));
    }
    Ok(report)
}

async fn get_names<E: Entity>(
    connection: &mut SqliteConnection,
    ids: &[i64],
    into_name: fn(E) -> String,
) -> Result<HashMap<i64, String>> {
    let ids: Vec<E::Id> = ids.iter().map(|&id| id.into()).collect();
    Ok(get_entities::<E>(connection, &ids)
        .await?
        .into_iter()
        .map(|(id, entity)| (id.into(), into_name(entity)))
        .collect())
}
