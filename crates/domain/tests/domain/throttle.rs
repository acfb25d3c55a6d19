//! The delay after repeated authentication failures.

use roshid_domain::Millis;
use roshid_domain::throttle::get_retry_after_seconds;

const MAX_DELAY: Millis = 15 * 60_000;

#[test]
fn fewer_than_five_failures_cause_no_delay() {
    for failure_count in [i64::MIN, -1, 0, 1, 4] {
        assert_eq!(get_retry_after_seconds(failure_count, 0, MAX_DELAY), None, "{failure_count} failures");
    }
}

#[test]
fn the_delay_doubles_from_thirty_seconds_up_to_the_maximum() {
    let delays = [5, 6, 7, 8, 9, 10, 64, 1000, i64::MAX].map(|count| get_retry_after_seconds(count, 0, MAX_DELAY));
    assert_eq!(delays, [30, 60, 120, 240, 480, 900, 900, 900, 900].map(Some));
}

#[test]
fn the_remaining_delay_is_rounded_up_to_whole_seconds() {
    let cases = [(1, Some(30)), (1000, Some(29)), (29_999, Some(1)), (30_000, None), (Millis::MAX, None)];
    for (elapsed, expected) in cases {
        assert_eq!(get_retry_after_seconds(5, elapsed, MAX_DELAY), expected, "{elapsed} ms elapsed");
    }
}

#[test]
fn a_maximum_below_the_initial_delay_applies() {
    assert_eq!(get_retry_after_seconds(5, 4000, 10_000), Some(6));
}
