//! A stock count.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::effects::{EffectContext, Effects, RecordBody};
use super::stock_line::{StockLine, validate_stock_lines};
use crate::error::Result;
use crate::stock::{Redating, StockCause};
use crate::units::Money;

/// Counted quantities. Each overrides every movement dated up to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = Count)]
pub struct StockCount {
    pub lines: Vec<StockLine>,
}

impl RecordBody for StockCount {
    /// Format 2 adds `supersedes`.
    const LATEST_FORMAT: u32 = 2;

    fn get_format(&self) -> u32 {
        if self.lines.iter().all(|line| line.supersedes.is_empty()) { 1 } else { 2 }
    }

    fn validate(&self) -> Result<()> {
        validate_stock_lines(&self.lines)
    }

    fn get_effects(&self, context: EffectContext) -> Effects<'_> {
        let mut redatings = Vec::new();
        for &StockLine { product, stock_at, ref supersedes, .. } in &self.lines {
            let effective_at = stock_at.unwrap_or(context.at) - 1;
            redatings.extend(supersedes.iter().map(|&recorded_at| Redating { product, recorded_at, effective_at }));
        }
        Effects {
            amount: Money::ZERO,
            shift: None,
            original_sale: None,
            receipt: None,
            tender_movements: Vec::new(),
            drawer_float: Money::ZERO,
            due_change: None,
            stock_changes: self
                .lines
                .iter()
                .map(|line| line.get_stock_change(context.at, StockCause::Counted, 1))
                .collect(),
            redatings,
            batches: Vec::new(),
            exception: None,
            outgoing: None,
            route_key: None,
            contains_costs: false,
        }
    }
}
