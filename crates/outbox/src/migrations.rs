//! The queue's schema.

use sqlx::SqlitePool;
use sqlx::migrate::MigrateError;

/// Creates or upgrades the queue's tables.
pub async fn run_migrations(writer: &SqlitePool) -> Result<(), MigrateError> {
    let mut migrator = sqlx::migrate!();
    migrator.dangerous_set_table_name("outbox_migrations");
    migrator.run(writer).await
}
