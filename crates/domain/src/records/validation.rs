//! Checks and limits that several record kinds share.

use crate::error::{ErrorCode, Result};
use crate::text;
use crate::units::{Millis, Money};

/// The maximum number of lines on one receipt, count or delivery.
pub const MAX_LINES: usize = 2000;
/// The maximum number of barcodes, aliases or denominations in one list.
pub const MAX_LIST_LENGTH: usize = 100;
/// The year 9999: beyond any wrong clock, and far from overflow when a version is incremented.
pub const MAX_TIME: Millis = 253_402_300_799_000;

pub(super) fn validate_time(time: Option<Millis>) -> Result<()> {
    match time.filter(|time| !(0..=MAX_TIME).contains(time)) {
        Some(time) => Err(ErrorCode::Invalid.with_detail(format!("time {time} is before 1970 or after 9999"))),
        None => Ok(()),
    }
}

pub(super) fn validate_line_count(line_count: usize) -> Result<()> {
    ErrorCode::EmptyCart.ensure(line_count > 0, "lines must not be empty")?;
    text::validate_count(line_count, MAX_LINES, "lines")
}

pub(super) fn validate_amounts(amounts: impl IntoIterator<Item = Money>) -> Result<()> {
    amounts.into_iter().try_for_each(|amount| amount.validate_range().map(drop))
}

pub(super) fn validate_positive_amount(amount: Money) -> Result<()> {
    ErrorCode::AmountOutOfRange.ensure(!amount.validate_range()?.is_zero(), "amount must not be zero")
}

/// For `skip_serializing_if`.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
