//! Deriving the trusted time from the wall clock, the uptime and peers.

use roshid_domain::Millis;
use roshid_domain::clock::{ClockReading, ClockState, TimeSource};

const HOUR: Millis = 3_600_000;
const DAY: Millis = 24 * HOUR;
/// 1 March 2027, 00:00 UTC.
const SHUTDOWN_TIME: Millis = 1_803_859_200_000;
const YEAR_2001: Millis = 978_307_200_000;
const YEAR_2099: Millis = 4_070_908_800_000;

fn simulate_boot(wall_time: Millis) -> ClockState {
    let at_shutdown = ClockState::default().advance(ClockReading { wall_time: SHUTDOWN_TIME, uptime: 10 * HOUR });
    at_shutdown.advance(ClockReading { wall_time, uptime: 0 })
}

#[test]
fn a_clock_is_trusted_after_a_short_gap_suspect_after_a_long_one_and_ignored_if_impossible() {
    for (wall_time, expected_time, is_suspect) in [
        (SHUTDOWN_TIME + 12 * HOUR, SHUTDOWN_TIME + 12 * HOUR, false),
        (SHUTDOWN_TIME + 14 * DAY, SHUTDOWN_TIME + 14 * DAY, false),
        (SHUTDOWN_TIME + 15 * DAY, SHUTDOWN_TIME + 15 * DAY, true),
        (SHUTDOWN_TIME + 365 * DAY, SHUTDOWN_TIME, true),
        (SHUTDOWN_TIME - HOUR, SHUTDOWN_TIME, true),
        (YEAR_2001, SHUTDOWN_TIME, true),
        (YEAR_2099, SHUTDOWN_TIME, true),
        (Millis::MAX, SHUTDOWN_TIME, true),
        (Millis::MIN, SHUTDOWN_TIME, true),
    ] {
        let state = simulate_boot(wall_time);
        assert_eq!((state.anchor_time, state.is_suspect), (expected_time, is_suspect), "wall time {wall_time}");
    }
}

#[test]
fn an_estimate_advances_with_the_uptime_until_the_clock_is_corrected() {
    let estimated = simulate_boot(YEAR_2001).advance(ClockReading { wall_time: YEAR_2001 + HOUR, uptime: HOUR });
    assert_eq!((estimated.anchor_time, estimated.is_suspect), (SHUTDOWN_TIME + HOUR, true));
    let corrected = estimated.advance(ClockReading { wall_time: SHUTDOWN_TIME + DAY, uptime: HOUR });
    assert_eq!((corrected.anchor_time, corrected.is_suspect), (SHUTDOWN_TIME + DAY, false));
}

#[test]
fn a_peer_corrects_a_suspect_clock_and_cannot_move_a_trusted_one_far() {
    let (peer_time, trusted_time) = (SHUTDOWN_TIME + 30 * DAY, SHUTDOWN_TIME + HOUR);
    for source in [TimeSource::HostedServer, TimeSource::MainComputer, TimeSource::PairedTill] {
        let observe =
            |wall_time| simulate_boot(wall_time).observe(ClockReading { wall_time, uptime: 0 }, peer_time, source);
        assert_eq!((observe(YEAR_2001).anchor_time, observe(YEAR_2001).is_suspect), (peer_time, false));
        let state = observe(trusted_time);
        assert_eq!((state.anchor_time, state.peer_offset), (trusted_time, 30 * DAY - HOUR));
    }
}

#[test]
fn a_till_that_has_never_known_the_time_takes_the_first_possible_one() {
    let first_run = ClockState::default().advance(ClockReading { wall_time: YEAR_2001, uptime: 0 });
    assert!(first_run.is_suspect);
    let corrected = first_run.advance(ClockReading { wall_time: SHUTDOWN_TIME, uptime: HOUR });
    assert_eq!((corrected.anchor_time, corrected.is_suspect), (SHUTDOWN_TIME, false));
}
