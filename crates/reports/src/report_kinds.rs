//! The list of reports.

use roshid_store::{ReadTransaction, Result};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;

use crate::aggregates::DateUnit;
use crate::balances::{self, AccountKind};
use crate::period::Period;
use crate::report::Report;
use crate::{cash, exceptions, inventory, sales};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ReportKind {
    Day,
    Month,
    Hour,
    Product,
    Category,
    Cashier,
    Till,
    Tender,
    Tax,
    Expenses,
    CashEntries,
    Exceptions,
    CustomerDues,
    SupplierDues,
    StockValue,
}

impl ReportKind {
    /// Whether it is as of now, whatever the period.
    pub fn ignores_period(self) -> bool {
        matches!(self, Self::CustomerDues | Self::SupplierDues | Self::StockValue)
    }
}

/// The first `limit` rows. The total covers them all.
pub async fn build_report(
    transaction: &mut ReadTransaction<'_>,
    kind: ReportKind,
    period: Period,
    limit: usize,
) -> Result<Report> {
    period.to_day_range()?;
    let mut report = match kind {
        ReportKind::Day => sales::build_by_date(transaction, period, DateUnit::Day).await?,
        ReportKind::Month => sales::build_by_date(transaction, period, DateUnit::Month).await?,
        ReportKind::Hour => sales::build_by_hour(transaction, period).await?,
        ReportKind::Product => sales::build_by_product(transaction, period, limit).await?,
        ReportKind::Category => sales::build_by_category(transaction, period).await?,
        ReportKind::Cashier => sales::build_by_cashier(transaction, period).await?,
        ReportKind::Till => sales::build_by_till(transaction, period).await?,
        ReportKind::Tender => sales::build_by_tender(transaction, period).await?,
        ReportKind::Tax => sales::build_by_tax_rate(transaction, period).await?,
        ReportKind::Expenses => cash::build_expenses(transaction, period).await?,
        ReportKind::CashEntries => cash::build_cash_entries(transaction, period, limit).await?,
        ReportKind::Exceptions => exceptions::build_exceptions(transaction, period).await?,
        ReportKind::CustomerDues => balances::build_aged_dues(transaction, AccountKind::Customer, limit).await?,
        ReportKind::SupplierDues => balances::build_aged_dues(transaction, AccountKind::Supplier, limit).await?,
        ReportKind::StockValue => inventory::build_stock_value(transaction, limit).await?,
    };
    report.finish_rows(limit);
    Ok(report)
}
