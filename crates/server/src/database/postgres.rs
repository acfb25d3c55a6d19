//! Connecting to PostgreSQL, which several server processes may share.

use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};

use super::errors::{map_database_error, map_migration_error};
use super::pool_options::{STATEMENT_CACHE_CAPACITY, build_pool_options};
use super::postgres_pool::{PostgresPool, run_with_timeout};
use super::schema::MIGRATOR;
use crate::error::Result;

pub const NAME: &str = "the PostgreSQL database";
/// Enough that one shop's backlog does not block the others. Beyond that, appends share a commit.
pub const WRITER_COUNT: usize = 4;
/// Eight processes fit in PostgreSQL's default of 100 connections.
const MAX_CONNECTIONS: u32 = 12;

/// - Every statement has a matching index. A plan that was cached while a table was small must not scan it.
/// - An acknowledgement guarantees that the record is on disk, whatever the cluster's default.
/// - The row locks rely on each statement seeing what was committed before it.
const SESSION_SETTINGS: &str = "SET enable_seqscan = off; SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed'";

/// `timeout` bounds each statement, commit and wait for a connection, apart from migrations.
pub async fn open_pool(address: &str, timeout: Option<Duration>) -> Result<PostgresPool> {
    let to_error = |error| map_database_error(NAME, error);
    let options: PgConnectOptions = address.parse().map_err(to_error)?;
    let options = options.statement_cache_capacity(STATEMENT_CACHE_CAPACITY).disable_statement_logging();
    // Outside the pool, which would retry and then report a timeout instead of the cause.
    let mut connection = run_with_timeout(timeout, options.connect()).await.map_err(to_error)?;
    MIGRATOR.run_direct(None, &mut connection, false).await.map_err(|error| map_migration_error(NAME, error))?;
    connection.close().await.map_err(to_error)?;
    let settings = format!("{SESSION_SETTINGS}; {}", format_timeout_settings(timeout));
    let pool = build_pool_options::<sqlx::Postgres>(MAX_CONNECTIONS).after_connect(move |connection, _| {
        let settings = AssertSqlSafe(settings.clone());
        Box::pin(async { sqlx::Executor::execute(connection, settings).await.map(drop) })
    });
    Ok(PostgresPool::new(pool, options, timeout))
}

/// A session whose client has hung or timed out must not keep a shop locked. A lock wait ends before the client's
/// `timeout` does, so that it costs no connection.
fn format_timeout_settings(timeout: Option<Duration>) -> String {
    let Some(timeout) = timeout else {
        return "SET idle_in_transaction_session_timeout = '60s'; SET lock_timeout = '20s'".into();
    };
    let milliseconds = timeout.as_millis();
    let lock_milliseconds = timeout.as_millis() * 4 / 5;
    format!(
        "SET idle_in_transaction_session_timeout = {milliseconds}; SET statement_timeout = {milliseconds};
         SET lock_timeout = {lock_milliseconds}"
    )
}
