//! The server's source of time, which a program that embeds the server can replace.

use roshid_domain::{Millis, TillId};

pub trait Clock: Send + Sync {
    fn now(&self) -> Millis;

    /// Whether `now` may be wrong. Tills are told, and do not adopt it.
    fn is_suspect(&self) -> bool {
        false
    }

    /// Receives the time in a till's status report. It is unvalidated input, and may be any value.
    fn observe_peer_time(&self, _till: TillId, _time: Millis) {}
}

impl<F: Fn() -> Millis + Send + Sync> Clock for F {
    fn now(&self) -> Millis {
        self()
    }
}
