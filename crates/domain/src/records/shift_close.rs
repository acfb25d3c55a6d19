//! The end of a shift, with the cash that was counted.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

use super::effects::{EffectContext, Effects, RecordBody};
use super::validation::{MAX_LIST_LENGTH, is_default};
use crate::error::Result;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::Money;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[schema(as = Pile)]
pub struct DenominationCount {
    pub denomination: Money,
    pub count: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ShiftClose {
    pub shift: Uuid,
    pub counted: Money,
    #[serde(rename = "piles", default, skip_serializing_if = "is_default")]
    pub denominations: Vec<DenominationCount>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl RecordBody for ShiftClose {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        self.counted.validate_range()?;
        text::validate_count(self.denominations.len(), MAX_LIST_LENGTH, "denominations")?;
        text::validate_length(&self.note, MAX_NOTE_CHARS)
    }

    fn get_effects(&self, _: EffectContext) -> Effects<'_> {
        Effects {
            amount: self.counted,
            shift: Some(self.shift),
            original_sale: None,
            receipt: None,
            tender_movements: Vec::new(),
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
