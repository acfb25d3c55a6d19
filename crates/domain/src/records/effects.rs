//! What a record does to stock, the drawer, accounts and reports. Projections and the server's policies read only this.
//!
//! `Effects` has no default, so each kind names every member, and a new member does not compile until each kind has
//! declared it.

use chrono::NaiveDate;
use uuid::Uuid;

use super::classification::{AuditAction, CashReason, Party, PaymentPurpose};
use super::line::Line;
use super::receipt_number::ReceiptNumber;
use super::route_key::RouteKey;
use super::tender::{CASH, CREDIT, CustomerSnapshot, Tender};
use crate::error::Result;
use crate::ids::CustomerId;
use crate::stock::{Redating, StockChange};
use crate::units::{Millis, Money, Quantity};

/// The body of one record kind.
pub trait RecordBody {
    /// The newest format of this kind that this version reads. It reads every earlier one too.
    const LATEST_FORMAT: u32;

    /// The format to write. A kind returns an earlier one where that can express the body, so that tills and servers
    /// that are not updated can read it.
    fn get_format(&self) -> u32 {
        Self::LATEST_FORMAT
    }

    /// Checks the body alone, without reference to other records.
    fn validate(&self) -> Result<()>;

    fn get_effects(&self, context: EffectContext) -> Effects<'_>;
}

/// The members of the envelope on which effects depend.
#[derive(Debug, Clone, Copy)]
pub struct EffectContext {
    pub uuid: Uuid,
    pub at: Millis,
}

#[derive(Debug, Clone)]
pub struct Effects<'a> {
    /// The amount that is shown beside the record in a list.
    pub amount: Money,
    /// The uuid of the record that opened the shift to which this one belongs.
    pub shift: Option<Uuid>,
    /// The first uuid of the sale that this record is, replaces or refers to.
    pub original_sale: Option<Uuid>,
    pub receipt: Option<ReceiptEffect<'a>>,
    pub tender_movements: Vec<TenderMovement<'a>>,
    /// Cash that is in the drawer without being a tender movement.
    pub drawer_float: Money,
    pub due_change: Option<DueChange<'a>>,
    pub stock_changes: Vec<StockChange>,
    pub redatings: Vec<Redating>,
    pub batches: Vec<ReceivedBatch<'a>>,
    /// Its entry in the Exceptions report.
    pub exception: Option<Exception>,
    /// Its entry in the Expenses report.
    pub outgoing: Option<Outgoing>,
    /// The entity that an edit changes.
    pub route_key: Option<RouteKey>,
    /// Whether it reveals what the shop pays for its goods, which a cashier may not see.
    pub contains_costs: bool,
}

/// What a sale and a refund have in common.
#[derive(Debug, Clone)]
pub struct ReceiptEffect<'a> {
    pub direction: ReceiptDirection,
    pub number: &'a ReceiptNumber,
    pub lines: Vec<&'a Line>,
    pub tax_added: bool,
    pub rounding: Money,
    /// Cash handed to the customer: change, or a refund.
    pub cash_returned: Money,
    pub customer: Option<&'a CustomerSnapshot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReceiptDirection {
    /// `hour` is in the shop's time zone, from 0.
    Sale {
        hour: u8,
    },
    Refund,
}

/// Money in (positive) or out, for one tender. Credit is listed too, so that a sale's movements add up to its total.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TenderMovement<'a> {
    pub method: &'a str,
    pub amount: Money,
    pub reference: &'a str,
}

/// An entry on a customer's or a supplier's account. A record that names an account has one, even if `amount` is zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DueChange<'a> {
    pub party: Party,
    /// Positive if the due rises.
    pub amount: Money,
    pub purpose: Option<PaymentPurpose>,
    pub receipt_number: Option<&'a ReceiptNumber>,
    pub note: &'a str,
}

/// Delivered goods that have an expiry date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReceivedBatch<'a> {
    /// The index of its delivery line, and of that line's stock change.
    pub line_index: usize,
    pub name: &'a str,
    pub expiry: NaiveDate,
    pub quantity: Quantity,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Exception {
    pub kind: ExceptionKind,
    pub amount: Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExceptionKind {
    Discount,
    Refund,
    TenderCorrection,
    Audit(AuditAction),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outgoing {
    /// `amount` is negative when cash leaves the drawer.
    Cash {
        reason: CashReason,
        amount: Money,
    },
    Wastage {
        cost: Money,
    },
}

impl Effects<'_> {
    pub fn has_cash_movement(&self) -> bool {
        self.tender_movements.iter().any(|movement| movement.method == CASH)
    }

    /// The record's part of the cash that its shift's drawer is expected to hold.
    pub fn get_drawer_change(&self) -> Money {
        self.drawer_float + TenderMovement::sum_by_method(&self.tender_movements, CASH)
    }

    pub fn get_due_amount(&self) -> Money {
        self.due_change.map_or(Money::ZERO, |change| change.amount)
    }
}

impl ReceiptDirection {
    /// What a receipt's amounts are multiplied by in net figures.
    pub fn get_sign(self) -> i64 {
        match self {
            Self::Sale { .. } => 1,
            Self::Refund => -1,
        }
    }
}

impl<'a> TenderMovement<'a> {
    pub(super) fn new(method: &'a str, amount: Money) -> Self {
        Self { method, amount, reference: "" }
    }

    /// `sign` is 1 for money in, and -1 for money out.
    pub(super) fn from_tender(tender: &'a Tender, sign: i64) -> Self {
        Self { method: &tender.method, amount: tender.amount.multiply_ratio(sign, 1), reference: &tender.reference }
    }

    fn sum_by_method(movements: &[Self], method: &str) -> Money {
        movements.iter().filter(|movement| movement.method == method).map(|movement| movement.amount).sum()
    }
}

impl<'a> DueChange<'a> {
    /// The credit among `movements`, on the account of `customer`.
    pub(super) fn from_credit(
        customer: CustomerId,
        movements: &[TenderMovement],
        receipt_number: &'a ReceiptNumber,
    ) -> Self {
        let amount = TenderMovement::sum_by_method(movements, CREDIT);
        Self { party: Party::Customer(customer), amount, purpose: None, receipt_number: Some(receipt_number), note: "" }
    }
}

impl ExceptionKind {
    /// The name under which it is aggregated.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Discount => "discount",
            Self::Refund => "refund",
            Self::TenderCorrection => "tender_correction",
            Self::Audit(action) => action.into(),
        }
    }
}
