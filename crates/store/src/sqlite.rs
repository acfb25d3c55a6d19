//! Connection settings for every SQLite file: a till's, its carts, the server's, and their copies.

use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqlitePool};

/// How long to wait for another process's transaction: longer than the largest import takes.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

/// The options never create the file.
pub fn build_connect_options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        // With anything less than FULL, a power cut can undo a commit that was acknowledged.
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(BUSY_TIMEOUT)
        .row_buffer_size(1024)
        .statement_cache_capacity(200)
        .disable_statement_logging()
}

/// A pool that connects on first use, and then keeps its connections with their prepared statements.
pub fn build_pool(options: SqliteConnectOptions, max_connections: u32) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(max_connections)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
        .acquire_timeout(BUSY_TIMEOUT * 2)
        .connect_lazy_with(options)
}

/// Ids as one parameter, for `json_each`.
pub fn encode_id_list(ids: impl IntoIterator<Item = impl Into<i64>>) -> String {
    serde_json::Value::from_iter(ids.into_iter().map(Into::<i64>::into)).to_string()
}

/// Blobs as one parameter, for `json_each` and `unhex`.
pub(crate) fn encode_hex_list(blobs: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    serde_json::Value::from_iter(blobs.into_iter().map(const_hex::encode)).to_string()
}
