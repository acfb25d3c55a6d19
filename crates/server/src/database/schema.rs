//! The migrations, which both databases share.

use sqlx::migrate::Migrator;

pub static MIGRATOR: Migrator = sqlx::migrate!();

/// The version of the last migration.
pub fn get_schema_version() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or_default()
}
