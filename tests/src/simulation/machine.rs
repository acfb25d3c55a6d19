//! The machine under a till or a server: its clock, its randomness and its injected crashes.
//!
//! A till reads the clock in every transaction and around every request. Each reading is a crash point, and the chosen
//! one unwinds the running command. Unlike dropping a future after a delay, this is deterministic.

use std::panic::{AssertUnwindSafe, resume_unwind};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use roshid_domain::Millis;
use roshid_outbox::RandomSource;

use super::lock_mutex;
use super::rng::Rng;

struct Crash;

pub struct Machine {
    /// The true time, which every machine shares.
    time: Arc<AtomicI64>,
    clock_offset: AtomicI64,
    rng: Mutex<Rng>,
    /// The crash points left before the crash; negative while none is scheduled.
    steps_until_crash: AtomicI64,
}

impl Machine {
    pub fn new(time: &Arc<AtomicI64>, rng: Rng) -> Arc<Self> {
        Arc::new(Self { time: time.clone(), clock_offset: 0.into(), rng: rng.into(), steps_until_crash: (-1).into() })
    }

    pub fn set_clock_offset(&self, offset: Millis) {
        self.clock_offset.store(offset, Relaxed);
    }

    /// Crashes if this is the chosen crash point.
    pub fn pass_crash_point(&self) {
        if self.steps_until_crash.fetch_sub(1, Relaxed) == 0 {
            resume_unwind(Box::new(Crash));
        }
    }

    /// Returns `None` if `operation` has not finished within `steps` crash points.
    pub async fn crash_after<T>(&self, steps: usize, operation: impl Future<Output = T>) -> Option<T> {
        self.steps_until_crash.store(steps as i64, Relaxed);
        let result = AssertUnwindSafe(operation).catch_unwind().await;
        self.steps_until_crash.store(-1, Relaxed);
        match result {
            Ok(output) => Some(output),
            Err(panic) if panic.is::<Crash>() => None,
            Err(panic) => resume_unwind(panic),
        }
    }
}

impl roshid_outbox::Clock for Machine {
    fn now(&self) -> Millis {
        self.pass_crash_point();
        self.time.load(Relaxed) + self.clock_offset.load(Relaxed)
    }

    fn get_uptime(&self) -> Millis {
        self.time.load(Relaxed) - super::START_TIME
    }
}

impl RandomSource for Machine {
    fn next_u64(&self) -> u64 {
        self.pass_crash_point();
        lock_mutex(&self.rng).next_u64()
    }
}
