//! The start of a shift. The record's uuid identifies the shift.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::effects::{EffectContext, Effects, RecordBody};
use crate::error::Result;
use crate::text;
use crate::units::Money;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ShiftOpen {
    pub float: Money,
    /// The till's letter.
    pub till_code: String,
}

impl RecordBody for ShiftOpen {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        self.float.validate_range()?;
        text::validate_names([&self.till_code])
    }

    fn get_effects(&self, context: EffectContext) -> Effects<'_> {
        Effects {
            amount: self.float,
            shift: Some(context.uuid),
            original_sale: None,
            receipt: None,
            tender_movements: Vec::new(),
            drawer_float: self.float,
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
