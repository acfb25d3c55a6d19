//! A report as a table of exact figures, with labels that its reader translates.

use std::cmp::Reverse;

use chrono::NaiveDate;
use roshid_domain::records::{CashReason, Product};
use roshid_domain::{CustomerId, Money, ProductId, Rate};
use roshid_store::Result;
use roshid_store::entities::get_entities;
use serde::Serialize;
use sqlx::SqliteConnection;
use ts_rs::TS;

use crate::receipts::ReceiptFilter;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ValueType {
    Count,
    Quantity,
    Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Column {
    /// Such as `net` or `profit`.
    pub id: &'static str,
    pub value_type: ValueType,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RowLabel {
    Day(NaiveDate),
    /// The month's first day.
    Month(NaiveDate),
    Hour(i64),
    /// A staff member or a category. It is empty for the row of those that have none.
    OptionalName(String),
    /// A till's letter, a customer or a supplier.
    Name(String),
    Product {
        name: String,
        name_bn: String,
    },
    /// A product whose details have not reached this till.
    UnknownProduct,
    /// A tender's method.
    Tender(String),
    TaxRate(Rate),
    /// The name of a `CashReason`.
    CashReason(String),
    Wastage,
    CashEntry {
        date: NaiveDate,
        reason: CashReason,
        note: String,
        staff_name: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub label: RowLabel,
    /// One for each column; `None` where there is no figure.
    pub values: Vec<Option<i64>>,
    /// The receipts behind this row, where they can be listed.
    pub receipts: Option<ReceiptFilter>,
    pub customer: Option<CustomerId>,
}

/// What a reader must know to interpret a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Note {
    /// Sales of this amount have no cost, and are left out of the profit.
    UncostedSales(Money),
    /// This many products in stock have no cost.
    UncostedStock(usize),
    /// The figures do not subtract refunds of this amount.
    BeforeRefunds(Money),
    /// The tenders differ from net sales by this much cash rounding.
    Rounding(Money),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Over all rows, including any beyond the limit.
    pub total: Vec<Option<i64>>,
    pub has_more: bool,
    pub notes: Vec<Note>,
}

impl Column {
    pub(crate) const fn new(id: &'static str, value_type: ValueType) -> Self {
        Self { id, value_type }
    }
}

impl Report {
    pub(crate) fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn add_row(&mut self, label: RowLabel, values: impl IntoIterator<Item = Option<i64>>) -> &mut Row {
        self.rows.push_mut(Row { label, values: values.into_iter().collect(), receipts: None, customer: None })
    }

    pub(crate) fn sort_descending(&mut self, column_index: usize) {
        self.rows.sort_by_key(|row| Reverse(row.values.get(column_index).copied()));
    }

    /// Sums each column unless the report has set its own total, and keeps the first `limit` rows.
    pub(crate) fn finish_rows(&mut self, limit: usize) {
        if self.total.is_empty() {
            let sum_column = |index: usize| {
                self.rows.iter().filter_map(|row| row.values.get(index).copied().flatten()).reduce(i64::saturating_add)
            };
            self.total = (0..self.columns.len()).map(sum_column).collect();
        }
        self.has_more = self.rows.len() > limit;
        self.rows.truncate(limit);
    }
}

/// In the order of `ids`.
pub(crate) async fn list_product_labels(connection: &mut SqliteConnection, ids: &[ProductId]) -> Result<Vec<RowLabel>> {
    let products = get_entities::<Product>(connection, ids).await?;
    let labels = ids.iter().map(|id| match products.get(id).map(Product::get_full_names) {
        Some((name, name_bn)) => RowLabel::Product { name, name_bn },
        None => RowLabel::UnknownProduct,
    });
    Ok(labels.collect())
}
