//! Pricing lines and totals. Discounts apply before tax; a line is rounded once, and tax once for each rate.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::error::{ErrorCode, Result};
use crate::records::{Discount, Line};
use crate::units::{Money, Quantity, Rate, divide_rounded};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct TaxAtRate {
    pub rate: Rate,
    /// The amount taxed, without the tax.
    pub net: Money,
    pub tax: Money,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Totals {
    /// The lines after their own discounts.
    pub subtotal: Money,
    pub order_discount: Money,
    /// Lowest rate first, without the exempt lines.
    pub taxes: Vec<TaxAtRate>,
    pub tax_added: bool,
    pub total: Money,
}

impl Totals {
    /// Adds up lines that are priced already.
    pub fn from_lines<'a>(lines: impl IntoIterator<Item = &'a Line>, tax_added: bool) -> Self {
        let mut totals = Self { tax_added, ..Self::default() };
        let mut taxes = BTreeMap::new();
        for line in lines {
            totals.subtotal += line.amount;
            totals.order_discount += line.order_discount;
            totals.total += line.get_paid_amount(tax_added);
            if !line.tax_rate.is_zero() {
                let at_rate = taxes.entry(line.tax_rate).or_insert(TaxAtRate {
                    rate: line.tax_rate,
                    net: Money::ZERO,
                    tax: Money::ZERO,
                });
                at_rate.net += line.get_paid_amount(tax_added) - line.tax;
                at_rate.tax += line.tax;
            }
        }
        totals.taxes = taxes.into_values().collect();
        totals
    }
}

/// Fills in every line's amount, share of the order discount, and tax. No discount goes below zero.
pub fn price_lines(lines: &mut [Line], order_discount: Option<Discount>, tax_added: bool) -> Result<Totals> {
    for line in lines.iter_mut() {
        line.amount = calculate_line_amount(line);
    }
    let amounts: Vec<Money> = lines.iter().map(|line| line.amount).collect();
    let subtotal = amounts.iter().copied().sum::<Money>().validate_range()?;
    let discount_amount = match order_discount {
        None => Money::ZERO,
        Some(Discount::Amount(amount)) => amount.min(subtotal),
        Some(Discount::Percent(rate)) => subtotal - subtotal.multiply_ratio((Rate::WHOLE - rate).0, Rate::WHOLE.0),
    };
    let mut by_rate: BTreeMap<Rate, Vec<&mut Line>> = BTreeMap::new();
    for (line, share) in lines.iter_mut().zip(discount_amount.allocate_proportionally(&amounts)) {
        line.order_discount = share;
        by_rate.entry(line.tax_rate).or_default().push(line);
    }
    for (rate, taxed_lines) in by_rate {
        let bases: Vec<Money> = taxed_lines.iter().map(|line| line.amount - line.order_discount).collect();
        let divisor = if tax_added { Rate::WHOLE } else { Rate::WHOLE + rate };
        let tax = bases.iter().copied().sum::<Money>().multiply_ratio(rate.0, divisor.0);
        for (line, share) in taxed_lines.into_iter().zip(tax.allocate_proportionally(&bases)) {
            line.tax = share;
        }
    }
    let totals = Totals::from_lines(lines.iter(), tax_added);
    totals.total.validate_range()?;
    Ok(totals)
}

fn calculate_line_amount(line: &Line) -> Money {
    match line.discount {
        None => line.get_gross_amount(),
        Some(Discount::Amount(discount_amount)) => (line.get_gross_amount() - discount_amount).max(Money::ZERO),
        Some(Discount::Percent(rate)) => {
            let (price, quantity) = line.fixed.map_or((line.price, line.quantity), |fixed| (fixed, Quantity::ONE));
            let exact = (i128::from(price.0) * i128::from(quantity.0)).saturating_mul((Rate::WHOLE - rate).0.into());
            Money(divide_rounded(exact, i128::from(Quantity::ONE.0 * Rate::WHOLE.0)))
        }
    }
}

/// The smallest order discount that reduces the total to `target`, or to just below it if added tax makes `target`
/// unreachable.
pub fn calculate_discount_for_total(lines: &[Line], target: Money, tax_added: bool) -> Result<Money> {
    let mut lines = lines.to_vec();
    let undiscounted = price_lines(&mut lines, None, tax_added)?;
    ErrorCode::AmountOutOfRange.ensure(target <= undiscounted.total, "the new total is above the old one")?;
    let (mut low, mut high) = (Money::ZERO, undiscounted.subtotal);
    while low < high {
        let middle = Money(low.0.midpoint(high.0));
        if price_lines(&mut lines, Some(Discount::Amount(middle)), tax_added)?.total <= target {
            high = middle;
        } else {
            low = middle + Money(1);
        }
    }
    Ok(low)
}

/// How much `amount` buys at `price` a unit.
pub fn calculate_quantity_for_amount(amount: Money, price: Money) -> Result<Quantity> {
    Quantity::ONE.multiply_ratio(amount.0, price.0).validate_sale_quantity()
}
