//! A sale.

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
use super::validation::is_default;
use crate::error::{ErrorCode, Result};
use crate::ids::StaffId;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::Money;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Sale {
    #[schema(value_type = String)]
    pub number: ReceiptNumber,
    /// The uuid of the record that opened the shift.
    pub shift: Uuid,
    /// The hour on the shop's clock, from 0.
    #[serde(default)]
    pub hour: u8,
    pub lines: Vec<Line>,
    /// Tax comes on top of the prices, rather than being included in them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tax_added: bool,
    pub total: Money,
    /// Cash rounding, on top of the total.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounding: Money,
    pub tenders: Vec<Tender>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub change: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub customer: Option<CustomerSnapshot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// The first uuid of this sale, if it replaces a failed one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<Uuid>,
    /// A manager accepts that it takes stock below zero, so the server does too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub oversell_approved: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approved_by: Option<StaffId>,
}

impl Sale {
    /// Each tender, with the change subtracted from the cash.
    pub fn get_tender_movements(&self) -> Vec<TenderMovement<'_>> {
        let mut movements: Vec<_> = self.tenders.iter().map(|tender| TenderMovement::from_tender(tender, 1)).collect();
        let mut remaining_change = self.change;
        for movement in movements.iter_mut().filter(|movement| movement.method == CASH) {
            let returned = remaining_change.min(movement.amount);
            remaining_change = remaining_change - returned;
            movement.amount = movement.amount - returned;
        }
        movements
    }
}

impl RecordBody for Sale {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        validate_lines(self.lines.iter(), self.tax_added, self.total)?;
        let cash = Tender::sum_by_method(&self.tenders, CASH);
        ErrorCode::Invalid.ensure(self.change.validate_range()? <= cash, "change exceeds the cash tendered")?;
        let tendered = self.total + self.rounding + self.change;
        validate_receipt_tenders(&self.tenders, tendered, self.rounding, self.customer.as_ref())?;
        text::validate_length(&self.note, MAX_NOTE_CHARS)
    }

    fn get_effects(&self, context: EffectContext) -> Effects<'_> {
        let tender_movements = self.get_tender_movements();
        let customer = self.customer.as_ref();
        let due_change = customer.map(|customer| DueChange::from_credit(customer.id, &tender_movements, &self.number));
        let discount: Money = self.lines.iter().map(Line::get_total_discount).sum();
        Effects {
            amount: self.total,
            shift: Some(self.shift),
            original_sale: Some(self.replaces.unwrap_or(context.uuid)),
            receipt: Some(ReceiptEffect {
                direction: ReceiptDirection::Sale { hour: self.hour },
                number: &self.number,
                lines: self.lines.iter().collect(),
                tax_added: self.tax_added,
                rounding: self.rounding,
                cash_returned: self.change,
                customer,
            }),
            tender_movements,
            drawer_float: Money::ZERO,
            due_change,
            stock_changes: self.lines.iter().map(|line| line.get_stock_change(context.at, -1)).collect(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: (discount > Money::ZERO)
                .then_some(Exception { kind: ExceptionKind::Discount, amount: discount }),
            outgoing: None,
            route_key: None,
            contains_costs: false,
        }
    }
}
