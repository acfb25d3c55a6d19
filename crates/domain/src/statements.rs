//! Summaries that a till computes from its projections, for screens and printed documents.

use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use crate::pricing::TaxAtRate;
use crate::records::{CashReason, DenominationCount, Kind, PaymentPurpose};
use crate::units::{Millis, Money};

/// The totals of one tender in a shift. Outgoing amounts are negative.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct TenderTotals {
    pub method: String,
    /// After change and corrections.
    pub sales: Money,
    pub refunds: Money,
    /// Repayments from customers, less payments to suppliers.
    pub payments: Money,
    /// Cash in and out, and money kept from dismissed sales.
    pub other: Money,
    pub net: Money,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CashEntry {
    pub at: Millis,
    pub amount: Money,
    pub reason: CashReason,
    pub note: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ShiftClosing {
    pub at: Millis,
    pub by: String,
    pub counted: Money,
    /// Counted less expected.
    pub difference: Money,
    pub denominations: Vec<DenominationCount>,
    pub note: String,
}

/// An X report while the shift is open; a Z report once it has a closing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct ShiftReport {
    pub shift: Uuid,
    pub till_code: String,
    pub opened_at: Millis,
    pub opened_by: String,
    pub float: Money,
    pub sales: u32,
    pub sales_total: Money,
    pub refunds: u32,
    pub refunds_total: Money,
    pub discounts: Money,
    /// On sales, less on refunds.
    pub rounding: Money,
    /// On sales, less on refunds.
    pub taxes: Vec<TaxAtRate>,
    pub tenders: Vec<TenderTotals>,
    pub cash_entries: Vec<CashEntry>,
    pub expected_cash: Money,
    pub closing: Option<ShiftClosing>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct StatementEntry {
    pub uuid: Uuid,
    pub at: Millis,
    pub kind: Kind,
    pub purpose: Option<PaymentPurpose>,
    /// The receipt number, if it has one.
    pub number: Option<String>,
    pub note: String,
    /// Positive when the due rose.
    pub change: Money,
    pub balance: Money,
}

/// An account's latest entries, oldest first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Statement {
    pub name: String,
    pub phone: String,
    pub at: Millis,
    /// The due before the first entry shown.
    pub brought_forward: Money,
    pub entries: Vec<StatementEntry>,
    /// Negative for an advance.
    pub due: Money,
    /// Whether there are earlier entries.
    pub has_more: bool,
}
