//! An open database and its connection pools.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use roshid_domain::ErrorCode;
use tempfile::TempPath;
use tokio_util::sync::CancellationToken;

use super::connection::{Backend, ConnectionOrTransaction, DatabaseConnection};
use super::damage::DamageMonitor;
use super::errors::map_database_error;
use super::postgres_pool::PostgresPool;
use super::sqlite::{CheckLevel, SqlitePools};
use super::{integrity, postgres, sqlite};
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Database {
    pools: Pools,
    /// For messages. It never contains a password.
    name: Arc<str>,
    pub damage: Arc<DamageMonitor>,
}

#[derive(Clone)]
enum Pools {
    Sqlite(SqlitePools),
    Postgres(PostgresPool),
}

impl Database {
    /// `create_if_missing` applies to SQLite, and `timeout` to PostgreSQL.
    pub async fn open(address: &str, create_if_missing: bool, timeout: Option<Duration>) -> Result<Self> {
        if address.starts_with("postgres://") || address.starts_with("postgresql://") {
            let pools = Pools::Postgres(postgres::open_pool(address, timeout).await?);
            return Ok(Self { pools, name: postgres::NAME.into(), damage: Arc::default() });
        }
        let is_path = !address.is_empty() && !address.contains("://");
        ErrorCode::Invalid.ensure(is_path, "database must be a file path or a postgres:// address")?;
        let pools = Pools::Sqlite(sqlite::open_pools(address, create_if_missing).await?);
        Ok(Self { pools, name: address.into(), damage: Arc::default() })
    }

    /// Whether other server processes may be writing to it.
    pub fn is_shared(&self) -> bool {
        matches!(self.pools, Pools::Postgres(_))
    }

    /// How many transactions may append to logs concurrently.
    pub fn get_writer_count(&self) -> usize {
        if self.is_shared() { postgres::WRITER_COUNT } else { 1 }
    }

    /// A connection outside any transaction.
    pub async fn acquire_reader(&self) -> Result<DatabaseConnection> {
        let backend = match &self.pools {
            Pools::Sqlite(pools) => {
                pools.readers.acquire().await.map(ConnectionOrTransaction::Connection).map(Backend::Sqlite)
            }
            Pools::Postgres(pool) => pool.acquire().await.map(Backend::Postgres),
        };
        self.wrap_backend(backend)
    }

    /// Begins a transaction. Dropping the connection rolls it back.
    pub async fn begin_write(&self) -> Result<DatabaseConnection> {
        let backend = match &self.pools {
            Pools::Sqlite(pools) => {
                let transaction = pools.writer.begin_with("BEGIN IMMEDIATE").await;
                transaction.map(ConnectionOrTransaction::Transaction).map(Backend::Sqlite)
            }
            Pools::Postgres(pool) => pool.begin().await.map(Backend::Postgres),
        };
        self.wrap_backend(backend)
    }

    fn wrap_backend(&self, backend: sqlx::Result<Backend>) -> Result<DatabaseConnection> {
        let backend = backend.map_err(|error| self.map_error(error))?;
        Ok(DatabaseConnection { backend, name: self.name.clone(), damage: self.damage.clone() })
    }

    fn map_error(&self, error: sqlx::Error) -> Error {
        self.damage.observe_error(map_database_error(&self.name, error))
    }

    /// For rows that contradict each other.
    pub fn report_damage(&self, detail: String) -> Error {
        self.damage.observe_error(Error::damaged(&self.name, detail))
    }

    /// Fails if the database does not respond to a query.
    pub async fn check_health(&self) -> Result<()> {
        self.acquire_reader().await?.fetch_scalar::<i64>("SELECT id FROM shops LIMIT 1", &[]).await?;
        Ok(())
    }

    /// Copies a SQLite database to a temporary file in the directory of `destination`, and checks the copy's pages.
    pub async fn copy_to_temporary_file(&self, destination: &Path) -> Result<TempPath> {
        let Pools::Sqlite(pools) = &self.pools else {
            return Err(ErrorCode::Invalid
                .with_detail("backup supports only SQLite; use pg_dump for PostgreSQL")
                .into());
        };
        let result = sqlite::copy_to_temporary_file(&pools.readers, &self.name, destination).await;
        let temporary_path = result.map_err(|error| self.damage.observe_error(error))?;
        sqlite::check_file(&destination.to_string_lossy(), &temporary_path, CheckLevel::AllPages).await?;
        Ok(temporary_path)
    }

    /// Checks SQLite's pages, sleeping for `pause` between tables. PostgreSQL checks its own as it reads them.
    pub async fn check_pages(self, pause: Duration, cancellation: CancellationToken) -> Result<()> {
        let Pools::Sqlite(pools) = &self.pools else { return Ok(()) };
        match integrity::find_damage(&pools.readers.connect_options(), pause, cancellation).await {
            Ok(None) => Ok(()),
            Ok(Some(detail)) => Err(self.report_damage(detail)),
            Err(error) => Err(self.map_error(error)),
        }
    }

    pub async fn close(&self) {
        match &self.pools {
            Pools::Sqlite(pools) => {
                // The last connection to close checkpoints the write-ahead log.
                pools.readers.close().await;
                pools.writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }
}
