//! The settings with which a server is opened.

use std::sync::Arc;
use std::time::Duration;

use crate::clock::Clock;

#[derive(Clone)]
pub struct Options {
    /// Applies to a SQLite file.
    pub create_if_missing: bool,
    pub clock: Arc<dyn Clock>,
    /// The bearer token that `GET /metrics` requires. With `None`, that route returns 404.
    pub metrics_token: Option<String>,
    /// Bounds each PostgreSQL statement, commit and wait for a connection. `None` is for an operator's commands.
    pub postgres_timeout: Option<Duration>,
    /// A connection is closed if its client reads none of a response for this long, or for up to four times as long
    /// if it may still be reading from its receive buffer.
    pub write_timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            create_if_missing: true,
            clock: Arc::new(|| chrono::Utc::now().timestamp_millis()),
            metrics_token: None,
            postgres_timeout: Some(Duration::from_secs(5)),
            write_timeout: Duration::from_secs(30),
        }
    }
}
