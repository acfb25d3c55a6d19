//! The delay after repeated wrong PINs, passwords or pairing codes.

use crate::units::Millis;

/// From this many failures on, the next attempt is delayed.
const FREE_ATTEMPT_COUNT: i64 = 5;
/// It doubles with each further failure.
const INITIAL_DELAY: Millis = 30_000;
/// Keeps the shift below from overflowing.
const MAX_DOUBLING_COUNT: i64 = 20;

/// The whole seconds until another attempt is allowed, or `None` if one is allowed now. `elapsed` is the time since the
/// last of `failure_count` failures.
pub fn get_retry_after_seconds(failure_count: i64, elapsed: Millis, max_delay: Millis) -> Option<i64> {
    let doubling_count = failure_count.checked_sub(FREE_ATTEMPT_COUNT).filter(|count| *count >= 0)?;
    let delay = (INITIAL_DELAY << doubling_count.min(MAX_DOUBLING_COUNT)).min(max_delay);
    let remaining = delay.saturating_sub(elapsed);
    (remaining > 0).then(|| (remaining + 999) / 1000)
}
