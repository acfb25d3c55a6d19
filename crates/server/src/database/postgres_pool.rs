//! PostgreSQL's connections, with a client-side timeout on everything that waits for the network.
//!
//! In a failover, connections stop responding without closing. sqlx has no statement timeout, and pings a released
//! connection with no timeout while it holds the pool's permit.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::pool::{PoolConnection, PoolOptions};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Executor, PgConnection, PgPool, Postgres};

#[derive(Clone)]
pub struct PostgresPool {
    pool: PgPool,
    monitor: Arc<FailureMonitor>,
}

struct FailureMonitor {
    timeout: Option<Duration>,
    /// When a connection last timed out or broke.
    failed_at: Mutex<Option<Instant>>,
}

/// Dropping it rolls back its transaction, and returns it to the pool only if it still responds.
pub struct PostgresConnection {
    /// `None` once it has failed and is closed.
    connection: Option<PoolConnection<Postgres>>,
    is_in_transaction: bool,
    monitor: Arc<FailureMonitor>,
}

impl FailureMonitor {
    async fn run_with_timeout<T>(&self, operation: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
        let result = run_with_timeout(self.timeout, operation).await;
        if result.as_ref().is_err_and(is_connection_failure) {
            *self.failed_at.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
        }
        result
    }

    /// Whether a connection that has been idle for `idle_time` was last used before the latest failure.
    fn is_stale(&self, idle_time: Duration) -> bool {
        let failed_at = *self.failed_at.lock().unwrap_or_else(PoisonError::into_inner);
        failed_at.is_some_and(|failed_at| failed_at.elapsed() <= idle_time)
    }
}

impl PostgresPool {
    /// With no `timeout`, statements may take any time.
    pub fn new(options: PoolOptions<Postgres>, address: PgConnectOptions, timeout: Option<Duration>) -> Self {
        let monitor = Arc::new(FailureMonitor { timeout, failed_at: Mutex::default() });
        let acquire_timeout = timeout.unwrap_or(options.get_acquire_timeout());
        let hook_monitor = monitor.clone();
        // One failure discards every idle connection, or each would cost another request a timeout. An error, unlike
        // `Ok(false)`, makes sqlx close it without a Terminate message.
        let options = options.acquire_timeout(acquire_timeout).before_acquire(move |_, metadata| {
            let is_stale = hook_monitor.is_stale(metadata.idle_for);
            let build_error = || std::io::Error::other("discarding an idle connection after another one failed").into();
            Box::pin(async move { if is_stale { Err(build_error()) } else { Ok(true) } })
        });
        Self { pool: options.connect_lazy_with(address), monitor }
    }

    pub async fn acquire(&self) -> sqlx::Result<PostgresConnection> {
        let connection = Some(self.pool.acquire().await?);
        Ok(PostgresConnection { connection, is_in_transaction: false, monitor: self.monitor.clone() })
    }

    pub async fn begin(&self) -> sqlx::Result<PostgresConnection> {
        let mut connection = self.acquire().await?;
        // Set first, so that it is rolled back even if this future is dropped.
        connection.is_in_transaction = true;
        connection.run_statement(|connection| connection.execute("BEGIN")).await?;
        Ok(connection)
    }

    pub async fn close(&self) {
        // After a timeout, the remaining sockets close when the pool is dropped.
        let _ = run_with_timeout(self.monitor.timeout, self.pool.close().map(Ok)).await;
    }
}

impl PostgresConnection {
    /// Runs one statement. If it times out or the connection breaks, the socket is closed.
    pub async fn run_statement<T>(
        &mut self,
        statement: impl for<'c> FnOnce(&'c mut PgConnection) -> BoxFuture<'c, sqlx::Result<T>>,
    ) -> sqlx::Result<T> {
        let connection = self.connection.as_mut().ok_or(sqlx::Error::PoolClosed)?;
        let result = self.monitor.run_with_timeout(statement(connection)).await;
        if result.as_ref().is_err_and(is_connection_failure) {
            drop(self.connection.take().map(PoolConnection::detach));
        }
        result
    }

    pub async fn commit(&mut self) -> sqlx::Result<()> {
        if self.is_in_transaction {
            self.run_statement(|connection| connection.execute("COMMIT")).await?;
            self.is_in_transaction = false;
        }
        Ok(())
    }
}

impl Drop for PostgresConnection {
    fn drop(&mut self) {
        let Some(connection) = self.connection.take() else { return };
        tokio::spawn(release_connection(connection, self.is_in_transaction, self.monitor.clone()));
    }
}

async fn release_connection(
    mut connection: PoolConnection<Postgres>,
    must_roll_back: bool,
    monitor: Arc<FailureMonitor>,
) {
    if must_roll_back && monitor.run_with_timeout(connection.execute("ROLLBACK")).await.is_err() {
        return drop(connection.detach());
    }
    // This is what dropping `connection` would spawn. If it is cancelled, it closes the socket and frees the permit.
    let release = connection.return_to_pool();
    if let Err(error) = monitor.run_with_timeout(release.map(Ok)).await {
        tracing::warn!(%error, "closed a PostgreSQL connection on its release");
    }
}

pub async fn run_with_timeout<T>(
    timeout: Option<Duration>,
    operation: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    let Some(timeout) = timeout else { return operation.await };
    tokio::time::timeout(timeout, operation).await.unwrap_or_else(|_| {
        Err(std::io::Error::new(std::io::ErrorKind::TimedOut, format!("no response within {timeout:?}")).into())
    })
}

fn is_connection_failure(error: &sqlx::Error) -> bool {
    matches!(error, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_))
}
