//! Cash put into or taken out of the drawer, other than for a sale or an account.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

use super::classification::CashReason;
use super::effects::{EffectContext, Effects, Outgoing, RecordBody, TenderMovement};
use super::tender::CASH;
use super::validation::{is_default, validate_positive_amount};
use crate::error::Result;
use crate::ids::StaffId;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::Money;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, ToSchema)]
pub struct CashMovement {
    pub shift: Uuid,
    /// Negative when cash leaves the drawer.
    pub amount: Money,
    pub reason: CashReason,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approved_by: Option<StaffId>,
}

impl RecordBody for CashMovement {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        validate_positive_amount(self.amount.abs())?;
        text::validate_length(&self.note, MAX_NOTE_CHARS)
    }

    fn get_effects(&self, _: EffectContext) -> Effects<'_> {
        Effects {
            amount: self.amount,
            shift: Some(self.shift),
            original_sale: None,
            receipt: None,
            tender_movements: vec![TenderMovement::new(CASH, self.amount)],
            drawer_float: Money::ZERO,
            due_change: None,
            stock_changes: Vec::new(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: None,
            outgoing: Some(Outgoing::Cash { reason: self.reason, amount: self.amount }),
            route_key: None,
            contains_costs: false,
        }
    }
}
