//! A repayment, pay-back, opening balance or write-off on a customer's or a supplier's account.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::classification::{CashReason, Party, PaymentPurpose};
use super::effects::{DueChange, EffectContext, Effects, Outgoing, RecordBody, TenderMovement};
use super::tender::{CASH, CREDIT};
use super::validation::{is_default, validate_positive_amount};
use crate::error::{ErrorCode, Result};
use crate::ids::StaffId;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::Money;

/// An entry on an account that is not a sale, a refund or a delivery.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Payment {
    pub party: Party,
    pub name: String,
    pub purpose: PaymentPurpose,
    /// What the account moves by.
    pub amount: Money,
    /// The cash that changed hands, less the amount.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounding: Money,
    /// How the money moved; empty for an opening balance or a write-off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub method: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reference: String,
    /// The shift whose drawer it went through, if any did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: Option<Uuid>,
    pub previous_due: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approved_by: Option<StaffId>,
}

impl Payment {
    /// A payment with no method, on an account whose previous due is zero.
    pub fn new(party: Party, name: String, purpose: PaymentPurpose, amount: Money) -> Self {
        let (method, reference, note) = Default::default();
        Self {
            party,
            name,
            purpose,
            amount,
            rounding: Money::ZERO,
            method,
            reference,
            shift: None,
            previous_due: Money::ZERO,
            note,
            approved_by: None,
        }
    }

    /// The money that changed hands, if its purpose moves any.
    pub fn get_tendered_amount(&self) -> Money {
        self.amount + self.rounding
    }

    /// A customer who settles their whole account in cash hands over, or gets, the rounded sum. The account ends at
    /// zero whether that or the exact one was typed.
    pub fn round_if_settling(&mut self, cash_step: Money) {
        let balance = if self.purpose == PaymentPurpose::PayBack { -self.previous_due } else { self.previous_due };
        let rounded = balance.round_to_step(cash_step);
        if matches!(self.party, Party::Customer(_)) && self.method == CASH && [balance, rounded].contains(&self.amount)
        {
            (self.amount, self.rounding) = (balance, rounded - balance);
        }
    }

    pub fn get_due_change(&self) -> Money {
        match self.purpose {
            PaymentPurpose::Repayment | PaymentPurpose::WriteOff => -self.amount,
            PaymentPurpose::PayBack | PaymentPurpose::OpeningBalance => self.amount,
        }
    }
}

impl RecordBody for Payment {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        let may_be_negative = self.purpose == PaymentPurpose::OpeningBalance;
        validate_positive_amount(if may_be_negative { self.amount.abs() } else { self.amount })?;
        let is_method_valid = self.purpose.moves_money() != self.method.is_empty() && self.method != CREDIT;
        ErrorCode::Invalid.ensure(is_method_valid, "method is not valid for the payment's purpose")?;
        let may_round = self.method == CASH
            && self.rounding.abs().validate_range().is_ok()
            && self.get_tendered_amount().validate_range().is_ok();
        ErrorCode::Invalid
            .ensure(self.rounding.is_zero() || may_round, "rounding is out of range, or method is not cash")?;
        text::validate_names([&self.name, &self.method, &self.reference])?;
        text::validate_length(&self.note, MAX_NOTE_CHARS)
    }

    fn get_effects(&self, _: EffectContext) -> Effects<'_> {
        let is_supplier = matches!(self.party, Party::Supplier(_));
        let is_money_in = is_supplier != (self.get_due_change() < Money::ZERO);
        let amount = if is_money_in { self.get_tendered_amount() } else { -self.get_tendered_amount() };
        let movement = TenderMovement { method: &self.method, amount, reference: &self.reference };
        let is_through_drawer = self.method == CASH && self.shift.is_some();
        Effects {
            amount: self.amount,
            shift: self.shift,
            original_sale: None,
            receipt: None,
            tender_movements: Vec::from_iter(self.purpose.moves_money().then_some(movement)),
            drawer_float: Money::ZERO,
            due_change: Some(DueChange {
                party: self.party,
                amount: self.get_due_change(),
                purpose: Some(self.purpose),
                receipt_number: None,
                note: &self.note,
            }),
            stock_changes: Vec::new(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: None,
            outgoing: (is_supplier && is_through_drawer)
                .then_some(Outgoing::Cash { reason: CashReason::Supplier, amount }),
            route_key: None,
            contains_costs: is_supplier,
        }
    }
}
