//! A line of a cart, a sale or a refund. It copies all that it shows, so that no later edit changes it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::pack::{Pack, Unit};
use super::validation::{is_default, validate_amounts, validate_line_count, validate_time};
use crate::error::{ErrorCode, Result};
use crate::ids::ProductId;
use crate::stock::{StockCause, StockChange};
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::{Millis, Money, Quantity, Rate};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Discount {
    Percent(Rate),
    Amount(Money),
}

/// One line of a cart, a sale or a refund. `pricing` fills in `amount`, `order_discount` and `tax`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS, ToSchema)]
pub struct Line {
    pub product: ProductId,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name_bn: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Unit,
    pub quantity: Quantity,
    /// For one unit.
    pub price: Money,
    /// The catalogue's price, if it was overridden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub list_price: Option<Money>,
    /// Replaces price × quantity: a sale by amount, or a price label.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub discount: Option<Discount>,
    /// After the line's own discount, before the order's.
    pub amount: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order_discount: Money,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tax_rate: Rate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tax: Money,
    /// What one unit cost the shop, if known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pack: Option<Pack>,
    /// When stock moves, if later than the record's time. See `stock`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stock_at: Option<i64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl Line {
    /// Before any discount.
    pub fn get_gross_amount(&self) -> Money {
        self.fixed.unwrap_or_else(|| self.price.multiply_by_quantity(self.quantity))
    }

    /// The amount at the list price, or the gross amount if that is greater.
    pub fn get_list_amount(&self) -> Money {
        self.list_price
            .map_or(Money::ZERO, |price| price.multiply_by_quantity(self.quantity))
            .max(self.get_gross_amount())
    }

    /// The sum of the price override, the line discount and the order discount.
    pub fn get_total_discount(&self) -> Money {
        self.get_list_amount() - self.amount + self.order_discount
    }

    /// What the customer pays for this line.
    pub fn get_paid_amount(&self, tax_added: bool) -> Money {
        self.amount - self.order_discount + if tax_added { self.tax } else { Money::ZERO }
    }

    /// The product whose stock this line moves, and how much of it.
    pub fn get_base_quantity(&self) -> (ProductId, Quantity) {
        Pack::to_base_quantity(self.pack, self.product, self.quantity)
    }

    pub fn validate(&self) -> Result<()> {
        self.quantity.validate_sale_quantity()?;
        self.get_base_quantity().1.validate_stock_quantity()?;
        self.tax_rate.validate_range()?;
        self.pack.as_ref().map_or(Ok(()), Pack::validate)?;
        let amounts = [
            self.price,
            self.get_gross_amount(),
            self.amount,
            self.order_discount,
            self.amount - self.order_discount,
            self.tax,
        ];
        validate_amounts(amounts.into_iter().chain(self.cost).chain(self.list_price))?;
        validate_time(self.stock_at)?;
        text::validate_names([&self.name, &self.name_bn])?;
        text::validate_length(&self.note, MAX_NOTE_CHARS)
    }
}

impl Line {
    /// `sign` is -1 when the goods leave the shop, and 1 when they come back.
    pub(super) fn get_stock_change(&self, record_time: Millis, sign: i64) -> StockChange {
        let (product, quantity) = self.get_base_quantity();
        let at = self.stock_at.unwrap_or(record_time);
        StockChange { product, at, quantity: quantity.multiply_ratio(sign, 1), cause: StockCause::Moved }
    }
}

pub(super) fn validate_lines<'a>(
    lines: impl ExactSizeIterator<Item = &'a Line>,
    tax_added: bool,
    total: Money,
) -> Result<()> {
    validate_line_count(lines.len())?;
    let mut sum = Money::ZERO;
    for line in lines {
        line.validate()?;
        sum += line.get_paid_amount(tax_added);
    }
    ErrorCode::Invalid.ensure_with(sum == total.validate_range()?, || {
        format!("the lines add up to {}, and total is {}", sum.0, total.0)
    })
}
