//! Keeps CPU-bound work off the runtime's worker threads.

use crate::api_error::ApiResult;
use crate::error::Error;

/// Work on fewer bytes than this is faster inline than on another thread.
const MAX_INLINE_BYTES: usize = 16 << 10;

/// `byte_count` is about how many bytes `work` processes.
pub async fn run_blocking_if_large<T: Send + 'static>(
    byte_count: usize,
    work: impl FnOnce() -> ApiResult<T> + Send + 'static,
) -> ApiResult<T> {
    if byte_count < MAX_INLINE_BYTES {
        return work();
    }
    tokio::task::spawn_blocking(work).await.map_err(Error::from)?
}
