//! The record that carries a resolution with no replacement.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::effects::{EffectContext, Effects, RecordBody, TenderMovement};
use super::tender::{Tender, validate_tender_list};
use super::validation::is_default;
use crate::error::Result;
use crate::units::Money;

/// Carries a resolution that has no replacement.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Dismissal {
    /// Money from the dismissed sale that the shop kept, and the shift whose drawer has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: Vec<Tender>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: Option<Uuid>,
}

impl RecordBody for Dismissal {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        validate_tender_list(&self.kept)
    }

    fn get_effects(&self, _: EffectContext) -> Effects<'_> {
        Effects {
            amount: Money::ZERO,
            shift: self.shift,
            original_sale: None,
            receipt: None,
            tender_movements: self.kept.iter().map(|tender| TenderMovement::from_tender(tender, 1)).collect(),
            drawer_float: Money::ZERO,
            due_change: None,
            stock_changes: Vec::new(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: None,
            outgoing: None,
            route_key: None,
            contains_costs: false,
        }
    }
}
