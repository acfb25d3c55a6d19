//! Means of payment, and the customer on whose account the credit tender goes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::validation::is_default;
use crate::error::{ErrorCode, Result};
use crate::ids::CustomerId;
use crate::text;
use crate::units::Money;

pub const MAX_TENDERS: usize = 20;

pub const CASH: &str = "cash";
pub const CARD: &str = "card";
/// Put on the customer's account.
pub const CREDIT: &str = "credit";
/// Goods returned on the same ticket. A sale's and its refund's cancel out.
pub const EXCHANGE: &str = "exchange";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
pub struct Tender {
    pub method: String,
    /// What was handed over, before change.
    pub amount: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reference: String,
}

impl Tender {
    pub fn new(method: &str, amount: Money) -> Self {
        Self { method: method.into(), amount, reference: String::new() }
    }

    pub fn sum_by_method(tenders: &[Self], method: &str) -> Money {
        tenders.iter().filter(|tender| tender.method == method).map(|tender| tender.amount).sum()
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.amount.validate_range()?;
        ErrorCode::Invalid.ensure(!self.method.is_empty(), "tender method must not be empty")?;
        text::validate_names([&self.method, &self.reference])
    }
}

/// The customer as the receipt shows them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[schema(as = Buyer)]
pub struct CustomerSnapshot {
    pub id: CustomerId,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub address: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tax_id: String,
    /// Their balance just before the record, as known to this till.
    pub previous_due: Money,
}

pub(super) fn validate_tender_list(tenders: &[Tender]) -> Result<()> {
    text::validate_count(tenders.len(), MAX_TENDERS, "tenders")?;
    tenders.iter().try_for_each(Tender::validate)
}

/// The tenders of a sale or a refund must add up to `expected_sum`.
pub(super) fn validate_receipt_tenders(
    tenders: &[Tender],
    expected_sum: Money,
    rounding: Money,
    customer: Option<&CustomerSnapshot>,
) -> Result<()> {
    validate_tender_list(tenders)?;
    rounding.abs().validate_range()?;
    let sum: Money = tenders.iter().map(|tender| tender.amount).sum();
    ErrorCode::Invalid
        .ensure_with(sum == expected_sum, || format!("the tenders add up to {}, expected {}", sum.0, expected_sum.0))?;
    let has_credit = !Tender::sum_by_method(tenders, CREDIT).is_zero();
    ErrorCode::CustomerRequired.ensure(customer.is_some() || !has_credit, "a credit tender requires a customer")
}
