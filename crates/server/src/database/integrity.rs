//! Runs SQLite's integrity check on a database that is in use.

use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use tokio_util::sync::CancellationToken;

/// How many of SQLite's instructions run between checks for cancellation.
const CANCELLATION_INTERVAL: i32 = 10_000;

/// The first problem found. It opens a new connection, whose empty cache makes it read every page from the file.
pub async fn find_damage(
    options: &SqliteConnectOptions,
    pause: Duration,
    cancellation: CancellationToken,
) -> sqlx::Result<Option<String>> {
    let mut connection = options.connect().await?;
    let result = check_tables(&mut connection, pause, cancellation).await;
    connection.close().await.and(result)
}

async fn check_tables(
    connection: &mut SqliteConnection,
    pause: Duration,
    cancellation: CancellationToken,
) -> sqlx::Result<Option<String>> {
    let token = cancellation.clone();
    connection.lock_handle().await?.set_progress_handler(CANCELLATION_INTERVAL, move || !token.is_cancelled());
    // Checking `sqlite_schema` also checks the list of free pages.
    let sql = "SELECT 'sqlite_schema' UNION ALL SELECT name FROM sqlite_schema WHERE type = 'table'";
    let tables: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut *connection).await?;
    for table in tables {
        let query = sqlx::query_scalar("SELECT * FROM pragma_integrity_check(?) LIMIT 1").bind(&table);
        let result: String = query.fetch_one(&mut *connection).await?;
        if result != "ok" {
            return Ok(Some(format!("table {table}: {}", result.replace('\n', " "))));
        }
        if cancellation.run_until_cancelled(tokio::time::sleep(pause)).await.is_none() {
            return Err(sqlx::Error::PoolClosed);
        }
    }
    Ok(None)
}
