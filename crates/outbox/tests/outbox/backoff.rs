//! Backoff delays.

use std::time::Duration;

use roshid_outbox::backoff::{MAX_DELAY, get_delay};

#[test]
fn the_delay_doubles_from_a_second_to_a_minute_and_stays_there() {
    let seconds = [1, 2, 3, 4, 5, 6, 7, 8, 1000, u32::MAX].map(|failure_count| get_delay(failure_count, 0).as_secs());
    assert_eq!(seconds, [1, 2, 4, 8, 16, 32, 60, 60, 60, 60]);
}

#[test]
fn jitter_spreads_delays_over_the_last_quarter() {
    let delays: Vec<Duration> = (0..2000).chain([u64::MAX]).map(|random| get_delay(9, random)).collect();
    assert!(delays.iter().all(|delay| (MAX_DELAY * 3 / 4..=MAX_DELAY).contains(delay)));
    assert!(delays.iter().any(|delay| *delay < MAX_DELAY * 4 / 5));
}
