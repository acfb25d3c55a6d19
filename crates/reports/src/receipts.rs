//! Past sales and refunds, of every till.

use chrono::NaiveDate;
use roshid_domain::records::{Kind, ReceiptNumber};
use roshid_domain::{CustomerId, Millis, Money, ProductId, StaffId, TillId, text};
use roshid_store::aggregate::{Dimension, to_day_number};
use roshid_store::records::RecordRow;
use roshid_store::{ReadTransaction, Result};
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, QueryBuilder, Sqlite};
use ts_rs::TS;
use uuid::Uuid;

use crate::paging::MAX_PAGE_SIZE;
use crate::period::Period;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields = nullable)]
pub struct ReceiptFilter {
    /// That one receipt.
    pub uuid: Option<Uuid>,
    /// A receipt number, or just its counter.
    pub number: Option<String>,
    pub customer: Option<CustomerId>,
    /// Business dates, both included.
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub staff: Option<StaffId>,
    pub till: Option<TillId>,
    /// Only receipts that moved this product's stock.
    pub product: Option<ProductId>,
    /// `sale` or `refund`.
    pub kind: Option<Kind>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReceiptRow {
    pub uuid: Uuid,
    /// `sale` or `refund`.
    pub kind: Kind,
    pub number: String,
    pub at: Millis,
    pub total: Money,
    pub methods: Vec<String>,
    pub lines: usize,
    pub customer: Option<String>,
    pub cashier: String,
    /// Dismissed or replaced.
    pub is_void: bool,
    /// The server does not have it yet.
    pub is_queued: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReceiptList {
    pub receipts: Vec<ReceiptRow>,
    pub has_more: bool,
}

#[derive(FromRow)]
struct ListedRecord {
    #[sqlx(flatten)]
    row: RecordRow,
    is_void: bool,
    is_queued: bool,
}

impl From<Period> for ReceiptFilter {
    fn from(period: Period) -> Self {
        Self { from: period.from, to: period.to, ..Self::default() }
    }
}

impl ReceiptFilter {
    /// `None` for the id under which sales with no cashier are aggregated.
    pub(crate) fn for_staff(id: StaffId, period: Period) -> Option<Self> {
        (id != StaffId::default()).then(|| Self { staff: Some(id), ..period.into() })
    }

    fn push_conditions(&self, select: &mut QueryBuilder<Sqlite>) {
        let number = self.number.as_deref().map(str::trim).filter(|number| !number.is_empty());
        let is_selective = self.uuid.is_some()
            || number.is_some()
            || self.customer.is_some()
            || self.product.is_some()
            || self.kind == Some(Kind::Refund);
        // The plus keeps SQLite from scanning every receipt in order when a more selective index applies.
        select.push(if is_selective { "+series IS NOT NULL" } else { "series IS NOT NULL" });
        if let Some(number) = number {
            push_number_condition(select, number);
        }
        if let Some(uuid) = self.uuid {
            select.push(" AND record IN (SELECT seq FROM records WHERE uuid = ").push_bind(uuid).push(")");
        }
        if let Some(CustomerId(id)) = self.customer {
            select.push(" AND party IN (SELECT ").push_bind(id);
            select.push(" UNION SELECT id FROM customers WHERE merged_into = ").push_bind(id).push(")");
        }
        if let Some(ProductId(id)) = self.product {
            select.push(
                " AND record IN (SELECT record FROM stock_moves WHERE product = (SELECT base FROM products WHERE id = ",
            );
            select.push_bind(id).push("))");
        }
        if let Some(kind) = self.kind {
            select.push(if kind == Kind::Sale { " AND kind = " } else { " AND kind != 'sale' AND kind = " });
            select.push_bind(kind.as_str());
        }
        let (staff, till) = (self.staff.map(i64::from), self.till.map(i64::from));
        // The aggregates give the days on which someone sold, so a former cashier is found without a scan.
        for (dimension, id) in [(Dimension::Staff, staff), (Dimension::Till, till)] {
            if let Some(id) = id.filter(|_| !is_selective) {
                select.push(" AND date IN (SELECT period FROM aggregates WHERE dimension = ").push_bind(dimension);
                select.push(" AND id = ").push_bind(id).push(")");
            }
        }
        let (first_day, last_day) = (self.from.map(to_day_number), self.to.map(to_day_number));
        for (comparison, value) in [("date >=", first_day), ("date <=", last_day), ("staff =", staff), ("till =", till)]
        {
            if let Some(value) = value {
                select.push(" AND ").push(comparison).push_bind(value);
            }
        }
    }
}

/// `input` is a receipt number, or a counter in any series.
fn push_number_condition(select: &mut QueryBuilder<Sqlite>, input: &str) {
    if let Ok(number) = input.parse::<ReceiptNumber>() {
        select.push(" AND series = ").push_bind(number.get_series_prefix());
        select.push(" AND counter = ").push_bind(number.counter);
    } else {
        select.push(
            " AND series IN (WITH RECURSIVE all_series (name) AS (SELECT '' UNION ALL
                SELECT (SELECT min(series) FROM entries WHERE series > all_series.name) FROM all_series WHERE name IS NOT NULL)
              SELECT name FROM all_series)",
        );
        select.push(" AND counter = ").push_bind(text::to_latin_digits(input).parse::<u32>().unwrap_or(0));
    }
}

/// Latest first.
pub async fn list_receipts(
    transaction: &mut ReadTransaction<'_>,
    filter: &ReceiptFilter,
    offset: u32,
    limit: u32,
) -> Result<ReceiptList> {
    let limit = limit.min(MAX_PAGE_SIZE);
    let mut select = QueryBuilder::new(
        "SELECT seq, uuid, digest, bytes, void AS is_void, EXISTS (SELECT 1 FROM outbox WHERE item = seq) AS is_queued
         FROM (SELECT record, void, date, at FROM entries WHERE ",
    );
    filter.push_conditions(&mut select);
    select
        .push(" ORDER BY date DESC, at DESC, record DESC LIMIT ")
        .push_bind(limit + 1)
        .push(" OFFSET ")
        .push_bind(offset);
    select.push(") CROSS JOIN records ON seq = record ORDER BY date DESC, at DESC, record DESC");
    let rows: Vec<ListedRecord> = select.build_query_as().fetch_all(transaction.connection()).await?;
    let mut list = ReceiptList { receipts: Vec::new(), has_more: rows.len() > limit as usize };
    for ListedRecord { row, is_void, is_queued } in rows.into_iter().take(limit as usize) {
        let record = row.into_record()?;
        let effects = record.get_effects();
        let Some(receipt) = effects.receipt else { continue };
        let mut methods: Vec<String> = effects.tender_movements.iter().map(|movement| movement.method.into()).collect();
        methods.dedup();
        list.receipts.push(ReceiptRow {
            uuid: record.uuid,
            kind: record.kind(),
            number: receipt.number.to_string(),
            at: record.at,
            total: effects.amount,
            methods,
            lines: receipt.lines.len(),
            customer: receipt.customer.map(|customer| customer.name.clone()),
            cashier: transaction.shop.get_staff_name(record.staff),
            is_void,
            is_queued,
        });
    }
    Ok(list)
}
