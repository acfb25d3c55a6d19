//! A return of goods from one sale, and the money paid out for them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::effects::{
    DueChange, EffectContext, Effects, Exception, ExceptionKind, ReceiptDirection, ReceiptEffect, RecordBody,
    TenderMovement,
};
use super::line::{Line, validate_lines};
use super::receipt_number::ReceiptNumber;
use super::tender::{CASH, CustomerSnapshot, Tender, validate_receipt_tenders};
use super::validation::{MAX_LINES, is_default};
use crate::error::{ErrorCode, Result};
use crate::ids::StaffId;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::Money;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ReturnedLine {
    /// Its index in the sale's lines.
    pub index: usize,
    pub restock: bool,
    /// The returned quantity, at the amount that was paid for it.
    pub line: Line,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Refund {
    #[schema(value_type = String)]
    pub number: ReceiptNumber,
    pub shift: Uuid,
    /// The first uuid of the sale.
    pub sale: Uuid,
    #[schema(value_type = String)]
    pub sale_number: ReceiptNumber,
    pub lines: Vec<ReturnedLine>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tax_added: bool,
    pub total: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounding: Money,
    /// What was paid out.
    pub tenders: Vec<Tender>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub customer: Option<CustomerSnapshot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approved_by: Option<StaffId>,
}

impl RecordBody for Refund {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        validate_lines(self.lines.iter().map(|returned| &returned.line), self.tax_added, self.total)?;
        let are_indexes_valid = self.lines.iter().all(|returned| returned.index < MAX_LINES);
        ErrorCode::Invalid.ensure_with(are_indexes_valid, || format!("a line index is not below {MAX_LINES}"))?;
        validate_receipt_tenders(&self.tenders, self.total + self.rounding, self.rounding, self.customer.as_ref())?;
        text::validate_length(&self.reason, MAX_NOTE_CHARS)
    }

    fn get_effects(&self, context: EffectContext) -> Effects<'_> {
        let tender_movements: Vec<_> =
            self.tenders.iter().map(|tender| TenderMovement::from_tender(tender, -1)).collect();
        let customer = self.customer.as_ref();
        let due_change = customer.map(|customer| DueChange::from_credit(customer.id, &tender_movements, &self.number));
        let restocked_lines = self.lines.iter().filter(|returned| returned.restock);
        Effects {
            amount: self.total,
            shift: Some(self.shift),
            original_sale: Some(self.sale),
            receipt: Some(ReceiptEffect {
                direction: ReceiptDirection::Refund,
                number: &self.number,
                lines: self.lines.iter().map(|returned| &returned.line).collect(),
                tax_added: self.tax_added,
                rounding: self.rounding,
                cash_returned: Tender::sum_by_method(&self.tenders, CASH),
                customer,
            }),
            tender_movements,
            drawer_float: Money::ZERO,
            due_change,
            stock_changes: restocked_lines.map(|returned| returned.line.get_stock_change(context.at, 1)).collect(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: Some(Exception { kind: ExceptionKind::Refund, amount: self.total }),
            outgoing: None,
            route_key: None,
            contains_costs: false,
        }
    }
}
