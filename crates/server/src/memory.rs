//! Bounds the memory that request and response bodies take, whatever clients do.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use roshid_protocol::{MAX_BATCH_BYTES, MAX_BATCH_RECORDS};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api_error::{ApiError, ApiResult};

/// Eight full batches, or fifteen full pages.
const BULK_POOL_BYTES: usize = 64 << 20;
/// Thousands of single sales, status reports and small pages, which bulk traffic cannot starve.
const SMALL_POOL_BYTES: usize = 16 << 20;
/// For sign-in and pairing, so that a client with no token cannot starve one that has.
const ANONYMOUS_POOL_BYTES: usize = 4 << 20;
/// The largest body that is charged to the small pool.
pub const MAX_SMALL_BYTES: usize = 64 << 10;
/// Accounts for what a request holds besides its body, so that the number of tiny requests is bounded too.
const MIN_CHARGE_BYTES: usize = 1 << 10;
/// What a parsed record and its result take besides the record's bytes.
pub const RECORD_OVERHEAD_BYTES: usize = 1 << 10;
/// The most that one batch takes once it is decompressed and parsed.
pub const MAX_DECODED_BYTES: usize = MAX_BATCH_BYTES + MAX_BATCH_RECORDS * RECORD_OVERHEAD_BYTES;
/// One batch is written while the next ones are decoded.
const DECODE_POOL_BYTES: usize = 3 * MAX_DECODED_BYTES;
/// A full page takes three times its size while it is built. This also leaves SQLite readers free for authentication.
const MAX_PAGE_BUILDS: usize = 2;
/// How long a request waits to be decoded or built: less than a till's timeout.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(10);

pub struct MemoryBudget(Arc<Pools>);

struct Pools {
    bulk: Pool,
    small: Pool,
    anonymous: Pool,
    /// One permit for each byte.
    decoding: Arc<Semaphore>,
    page_builds: Arc<Semaphore>,
}

struct Pool {
    capacity: usize,
    used: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PoolKind {
    Bulk,
    /// A reservation that outgrows `MAX_SMALL_BYTES` moves to the bulk pool.
    Small,
    Anonymous,
}

/// One request's share of a pool. It is released when its last clone is dropped.
#[derive(Clone)]
pub struct Reservation(Arc<Mutex<Charge>>);

struct Charge {
    pools: Arc<Pools>,
    kind: PoolKind,
    byte_count: usize,
}

/// Bytes that stay charged for as long as they exist.
struct ChargedBytes {
    bytes: Vec<u8>,
    _reservation: Reservation,
}

impl MemoryBudget {
    pub fn new() -> Self {
        let create_pool = |capacity| Pool { capacity, used: AtomicUsize::new(0) };
        Self(Arc::new(Pools {
            bulk: create_pool(BULK_POOL_BYTES),
            small: create_pool(SMALL_POOL_BYTES),
            anonymous: create_pool(ANONYMOUS_POOL_BYTES),
            decoding: Arc::new(Semaphore::new(DECODE_POOL_BYTES)),
            page_builds: Arc::new(Semaphore::new(MAX_PAGE_BUILDS)),
        }))
    }

    /// The reservation starts empty.
    pub fn create_reservation(&self, kind: PoolKind) -> Reservation {
        Reservation(Arc::new(Mutex::new(Charge { pools: self.0.clone(), kind, byte_count: 0 })))
    }

    /// Waits for `MAX_DECODED_BYTES` permits. The caller releases those that its batch does not need.
    pub async fn acquire_decode_permit(&self) -> ApiResult<OwnedSemaphorePermit> {
        acquire_permits(&self.0.decoding, MAX_DECODED_BYTES as u32).await
    }

    pub async fn acquire_page_permit(&self) -> ApiResult<OwnedSemaphorePermit> {
        acquire_permits(&self.0.page_builds, 1).await
    }

    /// The bytes that bodies hold now, in all pools.
    pub fn get_used_bytes(&self) -> usize {
        [&self.0.bulk, &self.0.small, &self.0.anonymous].iter().map(|pool| pool.used.load(Ordering::Relaxed)).sum()
    }
}

async fn acquire_permits(semaphore: &Arc<Semaphore>, count: u32) -> ApiResult<OwnedSemaphorePermit> {
    let permit = tokio::time::timeout(QUEUE_TIMEOUT, semaphore.clone().acquire_many_owned(count)).await;
    permit.ok().and_then(Result::ok).ok_or_else(ApiError::overloaded)
}

impl Reservation {
    /// Never waits, since requests that each held a part of what they need would deadlock. On failure the whole
    /// reservation is released, and the caller must drop what it covered.
    pub fn resize(&self, byte_count: usize) -> ApiResult<()> {
        let byte_count = byte_count.max(MIN_CHARGE_BYTES);
        let charge = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if charge.kind == PoolKind::Small && byte_count > MAX_SMALL_BYTES {
            charge.release();
            charge.kind = PoolKind::Bulk;
        }
        let old_count = std::mem::take(&mut charge.byte_count);
        if !charge.get_pool().exchange(old_count, byte_count) {
            return Err(ApiError::overloaded());
        }
        charge.byte_count = byte_count;
        Ok(())
    }

    /// Resizes the reservation to `bytes`, and holds it until hyper has written or dropped them.
    pub fn charge_bytes(self, mut bytes: Vec<u8>) -> ApiResult<Bytes> {
        bytes.shrink_to_fit();
        self.resize(bytes.len())?;
        Ok(Bytes::from_owner(ChargedBytes { bytes, _reservation: self }))
    }
}

impl Pool {
    /// Releases `old_count` bytes and, if they then fit, takes `new_count`. It is one atomic step, so of the requests
    /// that fill the pool, each failure frees capacity for the others and the last ones always finish.
    fn exchange(&self, old_count: usize, new_count: usize) -> bool {
        let fits = |used: usize| new_count <= self.capacity - (used - old_count);
        let get_next = |used| used - old_count + if fits(used) { new_count } else { 0 };
        fits(self.used.update(Ordering::Relaxed, Ordering::Relaxed, get_next))
    }
}

impl Charge {
    fn get_pool(&self) -> &Pool {
        match self.kind {
            PoolKind::Bulk => &self.pools.bulk,
            PoolKind::Small => &self.pools.small,
            PoolKind::Anonymous => &self.pools.anonymous,
        }
    }

    fn release(&mut self) {
        let byte_count = std::mem::take(&mut self.byte_count);
        self.get_pool().used.fetch_sub(byte_count, Ordering::Relaxed);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.release();
    }
}

impl AsRef<[u8]> for ChargedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
