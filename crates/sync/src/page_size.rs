//! How many records to ask for in one page. A page that is cut off is lost whole, so it must fit between two drops of
//! a poor link, while a good link should be used in few requests.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use roshid_domain::Millis;
use roshid_protocol::MAX_PAGE_RECORDS;

/// About 10 KB of products or 45 KB of sales, compressed.
const INITIAL_SIZE: usize = 250;
/// How long one page should take to arrive.
const TARGET_MILLIS: Millis = 3_000;
/// A good link reaches the largest page in its second request.
const MAX_GROWTH_FACTOR: usize = 20;
const FAILURE_SHRINK_FACTOR: usize = 4;
/// A smaller page that is slow is slow from latency, which shrinking it further would only multiply.
const MIN_SIZE_AFTER_SUCCESS: usize = 25;

pub(crate) struct PageSize(AtomicUsize);

impl Default for PageSize {
    fn default() -> Self {
        Self(INITIAL_SIZE.into())
    }
}

impl PageSize {
    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// A page of `record_count` records arrived whole after `elapsed` milliseconds.
    pub fn record_success(&self, record_count: usize, elapsed: Millis) {
        let size = self.get();
        let size_for_target = (record_count as i64 * TARGET_MILLIS / elapsed.max(1)) as usize;
        // A page that was neither full nor slow says nothing about what the link can carry.
        let next_size = if record_count >= size || elapsed > TARGET_MILLIS { size_for_target } else { size };
        self.0.store(next_size.min(size * MAX_GROWTH_FACTOR).clamp(MIN_SIZE_AFTER_SUCCESS, MAX_PAGE_RECORDS), Relaxed);
    }

    pub fn record_failure(&self) {
        self.0.store((self.get() / FAILURE_SHRINK_FACTOR).max(1), Relaxed);
    }
}
