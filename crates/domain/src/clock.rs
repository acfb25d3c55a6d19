//! Deriving a trusted time on a computer whose wall clock may be wrong.
//!
//! The state stores one instant as both a trusted time and an uptime. Uptime cannot be set, so the two give a lower
//! bound on the current time. A wall clock that contradicts that bound is not trusted.

use std::ops::Range;

use crate::units::Millis;

const MINUTE: Millis = 60_000;
const HOUR: Millis = 60 * MINUTE;
const DAY: Millis = 24 * HOUR;

/// From 2026, before any build of Roshid, to 2070. A dead clock battery gives a time outside it.
pub const POSSIBLE_TIMES: Range<Millis> = 1_767_225_600_000..3_155_760_000_000;
/// Far beyond `POSSIBLE_TIMES`, and small enough that no sum of times overflows.
const MAX_WALL_TIME: Millis = 1 << 53;
/// Clocks that differ by less than this agree.
pub const TOLERANCE: Millis = 5 * MINUTE;
/// A smaller difference from the server's clock may be only network latency.
const NETWORK_JITTER: Millis = 10_000;
/// The longest downtime after which the wall clock is not suspect.
const MAX_TRUSTED_GAP: Millis = 14 * DAY;
/// A longer gap is more likely a mistyped year than a closed shop.
pub const MAX_CREDIBLE_GAP: Millis = 300 * DAY;
/// An estimate before this was counted from the start of `POSSIBLE_TIMES`: the computer has never had a valid time.
const END_OF_PLACEHOLDER_TIMES: Millis = POSSIBLE_TIMES.start + 180 * DAY;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClockReading {
    pub wall_time: Millis,
    /// Since the computer started.
    pub uptime: Millis,
}

/// Who reported a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeSource {
    /// The server that a new till has just joined, which is its only time source.
    FirstContact,
    HostedServer,
    /// Its clock is no better than this computer's.
    MainComputer,
    /// A till that this main computer serves.
    PairedTill,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ClockState {
    /// The trusted time less the wall time.
    pub offset: Millis,
    /// The trusted time at `anchor_uptime`; 0 before the first reading.
    pub anchor_time: Millis,
    pub anchor_uptime: Millis,
    /// The last accepted forward jump, so that its reversal is accepted too.
    pub last_jump: Millis,
    /// The time is an estimate: a person is asked for the date, and it is not passed on to other computers.
    pub is_suspect: bool,
    /// Another computer's time less the trusted time, if the two disagree and neither has adopted the other.
    pub peer_offset: Millis,
}

impl ClockState {
    /// The state at `reading`. Its `anchor_time` is the current time.
    pub fn advance(self, reading: ClockReading) -> Self {
        let reading = ClockReading { wall_time: reading.wall_time.clamp(0, MAX_WALL_TIME), ..reading };
        let ClockReading { wall_time, uptime } = reading;
        let corrected_time = wall_time.saturating_add(self.offset);
        if self.anchor_time == 0 {
            let possible_time = [corrected_time, wall_time].into_iter().find(|time| POSSIBLE_TIMES.contains(time));
            return self.anchor_at(possible_time.unwrap_or(POSSIBLE_TIMES.start), reading, possible_time.is_none());
        }
        let earliest_time = self.anchor_time.saturating_add(uptime.saturating_sub(self.anchor_uptime).max(0));
        let get_gap = |time: Millis| time.saturating_sub(earliest_time);
        if get_gap(corrected_time).abs() <= TOLERANCE {
            // A dead battery restarts the clock from the same time at every boot, which can look continuous.
            let may_have_reset = uptime < self.anchor_uptime && self.offset.abs() > DAY;
            return self.anchor_at(corrected_time, reading, self.is_suspect || may_have_reset);
        }
        let is_jump_undone = get_gap(wall_time).saturating_add(self.last_jump).abs() <= TOLERANCE;
        let is_first_known_time =
            self.is_suspect && earliest_time < END_OF_PLACEHOLDER_TIMES && POSSIBLE_TIMES.contains(&wall_time);
        if get_gap(wall_time).abs() <= TOLERANCE || is_jump_undone || is_first_known_time {
            return Self { last_jump: 0, ..self.anchor_at(wall_time, reading, false) };
        }
        let is_within = |time: Millis, max_gap: Millis| (0..=max_gap).contains(&get_gap(time));
        let (time, is_suspect) =
            match (is_within(corrected_time, MAX_TRUSTED_GAP), is_within(wall_time, MAX_TRUSTED_GAP)) {
                // The wall clock may have been corrected while the computer was off.
                (true, true) if self.offset.abs() > DAY => (corrected_time.min(wall_time), true),
                (true, true) => (corrected_time, self.is_suspect || self.offset.abs() > HOUR),
                (true, false) => (corrected_time, self.is_suspect),
                (false, true) => (wall_time, false),
                _ if (-self.last_jump..=MAX_CREDIBLE_GAP).contains(&get_gap(wall_time)) => (wall_time, true),
                _ if is_within(corrected_time, MAX_CREDIBLE_GAP) => (corrected_time, true),
                _ => return self.anchor_at(earliest_time, reading, true),
            };
        Self { last_jump: get_gap(time).max(0), ..self.anchor_at(time, reading, is_suspect) }
    }

    /// The state after another computer, whose clock is not suspect, has reported `time`.
    pub fn observe(self, reading: ClockReading, time: Millis, source: TimeSource) -> Self {
        let (local, time) = (self.advance(reading), time.clamp(0, MAX_WALL_TIME));
        let difference = time.saturating_sub(local.anchor_time);
        let matches_wall_clock = time.saturating_sub(reading.wall_time).abs() <= TOLERANCE;
        let is_adopted = match source {
            _ if !POSSIBLE_TIMES.contains(&time) => false,
            _ if local.is_suspect => true,
            TimeSource::FirstContact => true,
            TimeSource::HostedServer => matches_wall_clock || difference.abs() <= MAX_TRUSTED_GAP,
            TimeSource::MainComputer => matches_wall_clock || difference.abs() <= HOUR,
            TimeSource::PairedTill => false,
        };
        if is_adopted {
            Self::from_trusted_time(reading, time)
        } else {
            Self { peer_offset: if difference.abs() > HOUR { difference } else { 0 }, ..local }
        }
    }

    /// The state after a user or a server has supplied `time`.
    pub fn from_trusted_time(reading: ClockReading, time: Millis) -> Self {
        let is_jitter = time.saturating_sub(reading.wall_time).abs() < NETWORK_JITTER;
        Self::default().anchor_at(if is_jitter { reading.wall_time } else { time }, reading, false)
    }

    /// Whether `self` differs enough from `stored` to be saved. A stale anchor still gives a valid lower bound.
    pub fn differs_from(self, stored: Self) -> bool {
        let is_same_otherwise = stored.is_suspect == self.is_suspect
            && stored.last_jump == self.last_jump
            && (stored.offset - self.offset).abs() < NETWORK_JITTER
            && (stored.peer_offset - self.peer_offset).abs() < TOLERANCE;
        !is_same_otherwise
            || self.anchor_uptime < stored.anchor_uptime
            || (self.anchor_time - stored.anchor_time).abs() > TOLERANCE
    }

    fn anchor_at(self, time: Millis, reading: ClockReading, is_suspect: bool) -> Self {
        let offset = time.saturating_sub(reading.wall_time);
        Self { offset, anchor_time: time, anchor_uptime: reading.uptime, is_suspect, ..self }
    }
}
