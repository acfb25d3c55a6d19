//! The clock that the embedded server shares with its till.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};

use roshid_domain::{Millis, TillId};
use roshid_outbox::Environment;
use roshid_server::Clock;
use roshid_store::lock::lock_mutex;
use roshid_store::maintenance;
use roshid_till::Till;

/// Gives the server its till's trusted time, and the till the time on the other tills.
pub(super) struct TillClock {
    till: Mutex<Weak<Till>>,
    own_id: AtomicI64,
    environment: Arc<dyn Environment>,
}

impl TillClock {
    pub fn new(environment: Arc<dyn Environment>) -> Self {
        Self { till: Mutex::default(), own_id: AtomicI64::new(0), environment }
    }

    pub fn set_till(&self, till: &Arc<Till>, id: TillId) {
        *lock_mutex(&self.till) = Arc::downgrade(till);
        self.own_id.store(id.0, Relaxed);
    }

    fn get_till(&self) -> Option<Arc<Till>> {
        lock_mutex(&self.till).upgrade()
    }
}

impl Clock for TillClock {
    fn now(&self) -> Millis {
        self.get_till().map_or_else(|| self.environment.now(), |till| till.store().get_clock_status().now)
    }

    fn is_suspect(&self) -> bool {
        self.get_till().is_none_or(|till| till.store().get_clock_status().is_suspect)
    }

    fn observe_peer_time(&self, peer: TillId, time: Millis) {
        if let Some(till) = self.get_till().filter(|_| peer.0 != self.own_id.load(Relaxed)) {
            tokio::spawn(async move { maintenance::observe_paired_till_time(till.store(), time).await });
        }
    }
}
