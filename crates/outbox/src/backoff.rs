//! Exponential backoff with jitter. The number of attempts is unlimited.

use std::time::Duration;

const INITIAL_DELAY: Duration = Duration::from_secs(1);
/// The maximum backoff delay, and the interval at which a blocked entry is probed.
pub const MAX_DELAY: Duration = Duration::from_secs(60);
/// The cap on `Retry-After`, so that an incorrect value cannot suspend the queue.
pub const MAX_RETRY_AFTER: Duration = Duration::from_secs(300);

/// The delay after `failure_count` consecutive failures. It doubles from one second, and `random` subtracts up to 25%
/// so that clients do not retry together.
pub fn get_delay(failure_count: u32, random: u64) -> Duration {
    let delay = INITIAL_DELAY.saturating_mul(2_u32.saturating_pow(failure_count.saturating_sub(1))).min(MAX_DELAY);
    delay - delay / 4000 * (random % 1000) as u32
}

pub(crate) fn to_millis(duration: Duration) -> i64 {
    i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)
}
