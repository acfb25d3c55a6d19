//! Counts the damage that this process finds, for the metrics and for a program that embeds the server.

use std::sync::atomic::{AtomicU64, Ordering};

use prometheus_client::metrics::counter::Counter;
use tokio_util::sync::CancellationToken;

use crate::error::Error;

#[derive(Default)]
pub struct DamageMonitor {
    pub damaged_records: Counter,
    pub repaired_records: Counter,
    /// The part of `damaged_records` that `take_unreported_count` has not returned yet.
    unreported_count: AtomicU64,
    /// Cancelled by the first `Error::Damaged`.
    structural_damage: CancellationToken,
}

impl DamageMonitor {
    pub fn count_damaged_record(&self) {
        self.damaged_records.inc();
        self.unreported_count.fetch_add(1, Ordering::Relaxed);
    }

    /// Returns `error` unchanged.
    pub fn observe_error(&self, error: Error) -> Error {
        if matches!(error, Error::Damaged { .. }) {
            self.structural_damage.cancel();
        }
        error
    }

    /// How many damaged records were counted since the last call.
    pub fn take_unreported_count(&self) -> u64 {
        self.unreported_count.swap(0, Ordering::Relaxed)
    }

    pub async fn wait_for_structural_damage(&self) {
        self.structural_damage.cancelled().await;
    }
}
