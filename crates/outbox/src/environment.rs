//! Time and randomness, injected so that a simulation is deterministic.

use std::time::{SystemTime, UNIX_EPOCH};

pub trait Clock: Send + Sync {
    /// Milliseconds since 1970. It may jump in either direction.
    fn now(&self) -> i64;
    /// Milliseconds since the computer started. It cannot be set.
    fn get_uptime(&self) -> i64;
}

pub trait RandomSource: Send + Sync {
    fn next_u64(&self) -> u64;
}

pub trait Environment: Clock + RandomSource {}

impl<T: Clock + RandomSource> Environment for T {}

/// The system's clock, and cryptographically secure randomness.
pub struct SystemEnvironment;

impl Clock for SystemEnvironment {
    fn now(&self) -> i64 {
        crate::backoff::to_millis(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
    }

    fn get_uptime(&self) -> i64 {
        uptime_lib::get().map_or(0, crate::backoff::to_millis)
    }
}

impl RandomSource for SystemEnvironment {
    fn next_u64(&self) -> u64 {
        rand::random()
    }
}
