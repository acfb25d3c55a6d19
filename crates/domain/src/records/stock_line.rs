//! A line of a stock movement or a stock count.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::validation::{is_default, validate_amounts, validate_line_count, validate_time};
use crate::error::Result;
use crate::ids::ProductId;
use crate::stock::{StockCause, StockChange};
use crate::text;
use crate::units::{Millis, Money, Quantity};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StockLine {
    pub product: ProductId,
    pub quantity: Quantity,
    /// For the whole line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub batch: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub expiry: Option<NaiveDate>,
    /// When stock moves, if later than the record's time. See `stock`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stock_at: Option<i64>,
    /// In a count: the times of this product's changes that came before it, but that a wrong clock dated after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supersedes: Vec<i64>,
}

impl StockLine {
    /// `sign` is -1 when the goods leave the shop, and 1 otherwise.
    pub(super) fn get_stock_change(&self, record_time: Millis, cause: StockCause, sign: i64) -> StockChange {
        let at = self.stock_at.unwrap_or(record_time);
        StockChange { product: self.product, at, quantity: self.quantity.multiply_ratio(sign, 1), cause }
    }
}

pub(super) fn validate_stock_lines(lines: &[StockLine]) -> Result<()> {
    validate_line_count(lines.len())?;
    for line in lines {
        line.quantity.validate_stock_quantity()?;
        validate_amounts(line.cost)?;
        validate_time(line.stock_at)?;
        line.supersedes.iter().try_for_each(|time| validate_time(Some(*time)))?;
        text::validate_names([&line.batch])?;
    }
    Ok(())
}
