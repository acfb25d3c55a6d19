//! Money, quantities and rates as scaled integers, and the only rounding rule: ties go away from zero.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use crate::error::{ErrorCode, Result};
use crate::text;

/// Milliseconds since 1970, UTC.
pub type Millis = i64;

/// Arithmetic saturates, so no input can cause a panic; range checks then reject the result.
macro_rules! scaled_integer {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS, ToSchema)]
        pub struct $name(pub i64);

        impl $name {
            pub const ZERO: Self = Self(0);

            pub fn is_zero(&self) -> bool {
                self.0 == 0
            }

            pub fn abs(self) -> Self {
                Self(self.0.saturating_abs())
            }

            /// `self × numerator ÷ denominator`, rounded once. Zero if `denominator` is.
            pub fn multiply_ratio(self, numerator: i64, denominator: i64) -> Self {
                Self(divide_rounded(i128::from(self.0) * i128::from(numerator), denominator.into()))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(self) -> Self {
                Self(self.0.saturating_neg())
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold(Self::ZERO, Add::add)
            }
        }
    };
}

scaled_integer!(
    /// An amount in the currency's minor unit.
    Money
);
scaled_integer!(
    /// Thousandths of a piece, a kilogram or another unit.
    Quantity
);
scaled_integer!(
    /// Thousandths of a percent.
    Rate
);

impl Money {
    /// Below a scanned EAN-13 in any currency, and thousands of them still add up exactly in JavaScript.
    pub const MAX: Self = Self(999_999_999_999);

    pub fn multiply_by_quantity(self, quantity: Quantity) -> Self {
        self.multiply_ratio(quantity.0, Quantity::ONE.0)
    }

    /// The nearest multiple of `step`; unchanged if there is no step.
    pub fn round_to_step(self, step: Self) -> Self {
        if step.0 <= 1 { self } else { Self(self.multiply_ratio(1, step.0).0.saturating_mul(step.0)) }
    }

    pub fn validate_range(self) -> Result<Self> {
        if (Self::ZERO..=Self::MAX).contains(&self) {
            return Ok(self);
        }
        Err(ErrorCode::AmountOutOfRange.with_detail(format!("amount {} is outside 0..={}", self.0, Self::MAX.0)))
    }

    /// Splits `self` in proportion to `weights`, by largest remainder, with ties to the earlier one.
    pub fn allocate_proportionally(self, weights: &[Self]) -> Vec<Self> {
        let total_weight: i128 = weights.iter().map(|weight| i128::from(weight.0)).sum();
        if total_weight <= 0 || self.is_zero() {
            return vec![Self::ZERO; weights.len()];
        }
        let get_exact_share = |index: usize| i128::from(self.0) * i128::from(weights[index].0);
        let mut shares: Vec<Self> =
            (0..weights.len()).map(|index| Self(saturate(get_exact_share(index) / total_weight))).collect();
        let remainder = self - shares.iter().copied().sum();
        let mut order: Vec<usize> = (0..weights.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(get_exact_share(index) % total_weight));
        for index in order.into_iter().take(usize::try_from(remainder.0).unwrap_or(0)) {
            shares[index] += Self(1);
        }
        shares
    }
}

impl Quantity {
    pub const ONE: Self = Self(1000);
    /// The maximum on one line. A larger value is nearly always a barcode typed into the wrong field.
    pub const MAX_SOLD: Self = Self(100_000 * 1000);
    /// The maximum in one count or delivery.
    pub const MAX_STOCK: Self = Self(1_000_000_000 * 1000);

    pub fn parse(input: &str) -> Result<Self> {
        parse_scaled(input, 3).map(Self)
    }

    pub fn multiply_by_quantity(self, other: Self) -> Self {
        self.multiply_ratio(other.0, Self::ONE.0)
    }

    /// The range for a receipt line.
    pub fn validate_sale_quantity(self) -> Result<Self> {
        if self > Self::ZERO && self <= Self::MAX_SOLD {
            return Ok(self);
        }
        let detail = format!("the quantity {self} must be above 0 and at most {}", Self::MAX_SOLD);
        Err(ErrorCode::QuantityOutOfRange.with_subject(self, detail))
    }

    /// The range for a stock figure, which may be negative.
    pub fn validate_stock_quantity(self) -> Result<Self> {
        if self.abs() <= Self::MAX_STOCK {
            return Ok(self);
        }
        Err(ErrorCode::QuantityOutOfRange
            .with_subject(self, format!("the quantity {self} is beyond {}", Self::MAX_STOCK)))
    }
}

impl Rate {
    pub const WHOLE: Self = Self(100_000);

    pub fn parse(input: &str) -> Result<Self> {
        Self(parse_scaled(input.trim().trim_end_matches('%'), 3)?).validate_range()
    }

    pub fn validate_range(self) -> Result<Self> {
        if (Self::ZERO..=Self::WHOLE).contains(&self) {
            return Ok(self);
        }
        Err(ErrorCode::AmountOutOfRange.with_subject(format!("{self}%"), format!("{self}% is not between 0 and 100")))
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(format_scaled(self.0, 3).trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quantity(self.0).fmt(formatter)
    }
}

fn saturate(value: i128) -> i64 {
    i64::try_from(value).unwrap_or(if value < 0 { i64::MIN } else { i64::MAX })
}

pub(crate) fn divide_rounded(dividend: i128, divisor: i128) -> i64 {
    if divisor == 0 {
        return 0;
    }
    let magnitude = dividend.saturating_abs().saturating_add(divisor.abs() / 2) / divisor.abs();
    saturate(magnitude * dividend.signum() * divisor.signum())
}

/// Reads a plain decimal in Latin or Bengali digits. It never rounds.
pub(crate) fn parse_scaled(input: &str, decimals: u8) -> Result<i64> {
    let input = input.trim();
    let latin = text::to_latin_digits(input);
    let (sign, unsigned) = latin.strip_prefix('-').map_or((1, &*latin), |rest| (-1, rest));
    let (integer_part, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    if integer_part.len() + fraction.len() == 0
        || !integer_part.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
    {
        let excerpt = text::truncate_for_display(input);
        return Err(ErrorCode::NotANumber.with_subject(&excerpt, format!("{excerpt:?} is not a number")));
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > decimals.into() {
        let excerpt = text::truncate_for_display(input);
        return Err(
            ErrorCode::TooManyDecimals.with_subject(&excerpt, format!("{excerpt} has more than {decimals} decimals"))
        );
    }
    let padded = fraction.bytes().chain(std::iter::repeat(b'0')).take(decimals.into());
    let digits = integer_part.bytes().chain(padded).map(|digit| i64::from(digit - b'0'));
    Ok(sign * digits.fold(0_i64, |value, digit| value.saturating_mul(10).saturating_add(digit)))
}

pub(crate) fn format_scaled(value: i64, decimals: u8) -> String {
    let decimals = usize::from(decimals);
    let digits = format!("{:0width$}", value.unsigned_abs(), width = decimals + 1);
    let (integer_part, fraction) = digits.split_at(digits.len() - decimals);
    format!("{}{integer_part}{}{fraction}", if value < 0 { "-" } else { "" }, if decimals > 0 { "." } else { "" })
}
