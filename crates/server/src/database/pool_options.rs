//! The pool settings that both databases share.

use std::time::Duration;

use sqlx::pool::PoolOptions;

/// How long a request waits for a connection or a lock before it gets 503: less than a till's timeout.
pub const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(20);
/// Enough for every statement at each of its chunk sizes, so that none is prepared twice.
pub const STATEMENT_CACHE_CAPACITY: usize = 200;

/// No timers and no test before each use: an idle server does nothing, and a dead connection fails one request.
pub fn build_pool_options<D: sqlx::Database>(max_connections: u32) -> PoolOptions<D> {
    PoolOptions::new()
        .max_connections(max_connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
}
