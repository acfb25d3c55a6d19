//! A delivery, a return to a supplier, or wastage.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;
use utoipa::ToSchema;

use super::classification::Party;
use super::effects::{DueChange, EffectContext, Effects, Outgoing, ReceivedBatch, RecordBody};
use super::stock_line::{StockLine, validate_stock_lines};
use super::validation::is_default;
use crate::error::{ErrorCode, Result};
use crate::ids::SupplierId;
use crate::stock::StockCause;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::{Money, Quantity};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum StockReason {
    Received,
    /// Sent back to the supplier.
    Returned,
    Wasted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StockMovement {
    pub reason: StockReason,
    /// Whose account the lines' cost goes to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supplier: Option<SupplierId>,
    pub lines: Vec<StockLine>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl StockMovement {
    pub fn get_total_cost(&self) -> Money {
        self.lines.iter().filter_map(|line| line.cost).sum()
    }

    fn list_batches(&self) -> Vec<ReceivedBatch<'_>> {
        let batches = self.lines.iter().enumerate().filter_map(|(line_index, line)| {
            Some(ReceivedBatch { line_index, name: &line.batch, expiry: line.expiry?, quantity: line.quantity })
        });
        batches.collect()
    }
}

impl RecordBody for StockMovement {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        validate_stock_lines(&self.lines)?;
        let are_positive = self.lines.iter().all(|line| line.quantity > Quantity::ZERO);
        ErrorCode::QuantityOutOfRange.ensure(are_positive, "each quantity must be above 0")?;
        self.get_total_cost().validate_range()?;
        text::validate_length(&self.note, MAX_NOTE_CHARS)
    }

    fn get_effects(&self, context: EffectContext) -> Effects<'_> {
        let cost = self.get_total_cost();
        let (cause, sign, due_amount) = match self.reason {
            StockReason::Received => (StockCause::Received, 1, cost),
            StockReason::Returned => (StockCause::Moved, -1, -cost),
            StockReason::Wasted => (StockCause::Moved, -1, Money::ZERO),
        };
        Effects {
            amount: cost,
            shift: None,
            original_sale: None,
            receipt: None,
            tender_movements: Vec::new(),
            drawer_float: Money::ZERO,
            due_change: self.supplier.map(|supplier| DueChange {
                party: Party::Supplier(supplier),
                amount: due_amount,
                purpose: None,
                receipt_number: None,
                note: &self.note,
            }),
            stock_changes: self.lines.iter().map(|line| line.get_stock_change(context.at, cause, sign)).collect(),
            redatings: Vec::new(),
            batches: if self.reason == StockReason::Received { self.list_batches() } else { Vec::new() },
            exception: None,
            outgoing: (self.reason == StockReason::Wasted).then_some(Outgoing::Wastage { cost }),
            route_key: None,
            contains_costs: true,
        }
    }
}
