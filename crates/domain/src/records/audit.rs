//! An audit trail entry.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::classification::AuditAction;
use super::effects::{EffectContext, Effects, Exception, ExceptionKind, RecordBody};
use super::validation::is_default;
use crate::error::Result;
use crate::ids::StaffId;
use crate::text;
use crate::units::Money;

/// An action that moved no money, recorded for the owner to review.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Audit {
    pub action: AuditAction,
    /// A product's name, a receipt number or a person.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subject: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub amount: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approved_by: Option<StaffId>,
}

impl RecordBody for Audit {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        self.amount.abs().validate_range()?;
        text::validate_names([&self.subject])
    }

    fn get_effects(&self, _: EffectContext) -> Effects<'_> {
        Effects {
            amount: self.amount,
            shift: None,
            original_sale: None,
            receipt: None,
            tender_movements: Vec::new(),
            drawer_float: Money::ZERO,
            due_change: None,
            stock_changes: Vec::new(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: Some(Exception { kind: ExceptionKind::Audit(self.action), amount: self.amount }),
            outgoing: None,
            route_key: None,
            contains_costs: false,
        }
    }
}
