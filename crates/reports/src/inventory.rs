//! The value of the stock, a product's history, and what is near its expiry date.

use chrono::{Days, NaiveDate};
use roshid_domain::records::{Body, Kind, StockReason};
use roshid_domain::{Millis, Money, ProductId, Quantity};
use roshid_store::products::{CostVisibility, ProductView, list_product_views};
use roshid_store::{ReadTransaction, Result, records};
use serde::Serialize;
use sqlx::SqliteConnection;
use ts_rs::TS;
use uuid::Uuid;

use crate::paging::MAX_PAGE_SIZE;
use crate::report::{Column, Note, Report, ValueType, list_product_labels};

const MAX_EXPIRY_DAYS: u32 = 3650;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct StockEvent {
    pub uuid: Uuid,
    pub at: Millis,
    /// `sale`, `refund`, `stock_movement` or `count`.
    pub kind: Kind,
    pub reason: Option<StockReason>,
    /// The receipt's number, or the movement's note.
    pub reference: String,
    /// The level for a count; otherwise the change. In the base product's units.
    pub quantity: Quantity,
    pub by: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ExpiringBatch {
    pub product: ProductView,
    pub batch: String,
    pub expiry: NaiveDate,
    /// Negative once it has expired.
    pub days_left: i64,
    /// What is probably left of it, if the oldest stock is sold first.
    pub remaining: Quantity,
}

/// Its order is that of the report, reversed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ValuedStock {
    at_cost: Option<Money>,
    at_price: Option<Money>,
    quantity: Quantity,
    product: ProductId,
}

pub(crate) async fn build_stock_value(connection: &mut SqliteConnection, limit: usize) -> Result<Report> {
    let select = "SELECT json_group_array(json_array(id, stock, cost, price)) FROM stocked_products
                  WHERE base = id AND NOT archived AND stock > 0";
    let json: String = sqlx::query_scalar(select).fetch_one(&mut *connection).await?;
    let mut stock = Vec::new();
    for (id, quantity, cost, price) in
        serde_json::from_str::<Vec<(i64, Quantity, Option<Money>, Option<Money>)>>(&json)?
    {
        let [at_cost, at_price] = [cost, price].map(|amount| Some(amount?.multiply_by_quantity(quantity)));
        stock.push(ValuedStock { at_cost, at_price, quantity, product: ProductId(id) });
    }
    stock.sort_unstable_by(|left, right| right.cmp(left));
    let mut report = Report::new([
        Column::new("stock", ValueType::Quantity),
        Column::new("at-cost", ValueType::Money),
        Column::new("at-price", ValueType::Money),
    ]);
    let total_cost: Money = stock.iter().filter_map(|row| row.at_cost).sum();
    let total_price: Money = stock.iter().filter_map(|row| row.at_price).sum();
    report.total = vec![None, Some(total_cost.0), Some(total_price.0)];
    let uncosted_count = stock.iter().filter(|row| row.at_cost.is_none()).count();
    report.notes.extend((uncosted_count > 0).then_some(Note::UncostedStock(uncosted_count)));
    stock.truncate(limit + 1);
    let ids: Vec<ProductId> = stock.iter().map(|row| row.product).collect();
    for (row, label) in stock.into_iter().zip(list_product_labels(connection, &ids).await?) {
        report.add_row(
            label,
            [Some(row.quantity.0), row.at_cost.map(|amount| amount.0), row.at_price.map(|amount| amount.0)],
        );
    }
    Ok(report)
}

/// Latest first.
pub async fn list_stock_history(
    transaction: &mut ReadTransaction<'_>,
    product: ProductId,
    offset: u32,
    limit: u32,
) -> Result<Vec<StockEvent>> {
    let select = "SELECT record, at, quantity FROM stock_moves WHERE product = (SELECT base FROM products WHERE id = ?)
                  ORDER BY at DESC, record DESC LIMIT ? OFFSET ?";
    let select = sqlx::query_as(select).bind(product.0).bind(limit.min(MAX_PAGE_SIZE)).bind(offset);
    let rows: Vec<(i64, Millis, i64)> = select.fetch_all(transaction.connection()).await?;
    let seqs: Vec<i64> = rows.iter().map(|(seq, ..)| *seq).collect();
    let records = records::list_records(transaction, &seqs).await?;
    let events = records.into_iter().zip(rows).map(|(record, (_, at, quantity))| {
        let (reason, reference) = if let Body::StockMovement(movement) = &record.body {
            (Some(movement.reason), movement.note.clone())
        } else {
            (None, record.get_receipt_number().map(ToString::to_string).unwrap_or_default())
        };
        let by = transaction.shop.get_staff_name(record.staff);
        StockEvent { uuid: record.uuid, at, kind: record.kind(), reason, reference, quantity: Quantity(quantity), by }
    });
    Ok(events.collect())
}

/// Batches that have expired or will within `days`, soonest first.
pub async fn list_expiring_batches(transaction: &mut ReadTransaction<'_>, days: u32) -> Result<Vec<ExpiringBatch>> {
    let today = transaction.get_business_date();
    let last_date = today.checked_add_days(Days::new(days.min(MAX_EXPIRY_DAYS).into())).unwrap_or(today);
    let select = "SELECT * FROM (
          SELECT product, batch, expiry, min(quantity, stock - (
            SELECT coalesce(sum(quantity), 0) FROM stock_moves AS later INDEXED BY deliveries
            WHERE later.product = batches.product AND (later.at, later.record, later.line) > (batches.at, batches.record, batches.line)
              AND later.tracks AND NOT later.counted)) AS remaining
          FROM batches JOIN stocked_products ON id = product WHERE expiry <= ? AND stock > 0 AND NOT archived)
        WHERE remaining > 0 ORDER BY expiry LIMIT ?";
    let select = sqlx::query_as(select).bind(last_date.to_string()).bind(MAX_PAGE_SIZE);
    let rows: Vec<(i64, String, String, i64)> = select.fetch_all(transaction.connection()).await?;
    let ids: Vec<ProductId> = rows.iter().map(|(id, ..)| ProductId(*id)).collect();
    let products = list_product_views(transaction, &ids, CostVisibility::Shown).await?;
    let batches = products.into_iter().zip(rows).filter_map(|(product, (_, batch, expiry, remaining))| {
        let expiry: NaiveDate = expiry.parse().ok()?;
        Some(ExpiringBatch {
            product,
            batch,
            expiry,
            days_left: (expiry - today).num_days(),
            remaining: Quantity(remaining),
        })
    });
    Ok(batches.collect())
}
