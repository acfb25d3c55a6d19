//! A settable clock, which keeps running from the time that it was set to.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use roshid_domain::Millis;
use roshid_outbox::SystemEnvironment;
use roshid_outbox::{Clock as _, RandomSource};

pub const MINUTE: Millis = 60_000;
pub const DAY: Millis = 24 * 60 * MINUTE;

#[derive(Debug, Default)]
pub struct Clock {
    wall_clock_offset: AtomicI64,
    uptime_offset: AtomicI64,
}

impl Clock {
    pub fn set(&self, now: Millis) {
        self.wall_clock_offset.store(now - SystemEnvironment.now(), Relaxed);
    }

    /// Advances both the wall clock and the uptime by `duration`.
    pub fn advance(&self, duration: Millis) {
        self.shift(duration);
        self.uptime_offset.fetch_add(duration, Relaxed);
    }

    /// Advances the wall clock by `duration` and resets the uptime, as a shutdown of that length would.
    pub fn reboot_after(&self, duration: Millis) {
        self.shift(duration);
        self.uptime_offset.store(-SystemEnvironment.get_uptime(), Relaxed);
    }

    /// Adds `offset`, which may be negative, to the wall clock alone.
    pub fn shift(&self, offset: Millis) {
        self.wall_clock_offset.fetch_add(offset, Relaxed);
    }
}

impl roshid_outbox::Clock for Clock {
    fn now(&self) -> Millis {
        SystemEnvironment.now() + self.wall_clock_offset.load(Relaxed)
    }

    fn get_uptime(&self) -> Millis {
        SystemEnvironment.get_uptime() + self.uptime_offset.load(Relaxed)
    }
}

impl RandomSource for Clock {
    fn next_u64(&self) -> u64 {
        SystemEnvironment.next_u64()
    }
}
