//! Maps sqlx's errors to this crate's. `name` is the database's name in messages.

use libsqlite3_sys::{SQLITE_CORRUPT, SQLITE_FULL, SQLITE_NOTADB};
use sqlx::error::DatabaseError;
use sqlx::migrate::MigrateError;
use sqlx::postgres::PgDatabaseError;
use sqlx::sqlite::SqliteError;

use crate::error::Error;

const POSTGRES_DISK_FULL: &str = "53100";
const POSTGRES_DATA_CORRUPTED: &str = "XX001";
const POSTGRES_INDEX_CORRUPTED: &str = "XX002";

pub fn map_database_error(name: &str, error: sqlx::Error) -> Error {
    let mapped_error = match &error {
        sqlx::Error::ColumnDecode { .. } => Some(Error::damaged(name, &error)),
        sqlx::Error::Database(cause) => map_sqlite_error(name, &**cause).or_else(|| map_postgres_error(name, &**cause)),
        _ => None,
    };
    mapped_error.unwrap_or_else(|| Error::Storage(format!("{name}: {error}")))
}

pub fn map_migration_error(name: &str, error: MigrateError) -> Error {
    match error {
        MigrateError::VersionMissing(_) => Error::TooNew { file: name.into() },
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => map_database_error(name, error),
        other => Error::damaged(name, other),
    }
}

fn map_sqlite_error(name: &str, error: &(dyn DatabaseError + 'static)) -> Option<Error> {
    let extended_code: i32 = error.try_downcast_ref::<SqliteError>()?.code()?.parse().ok()?;
    match extended_code & 0xff {
        SQLITE_FULL => Some(Error::DiskFull),
        SQLITE_CORRUPT | SQLITE_NOTADB => Some(Error::damaged(name, error.message())),
        _ => None,
    }
}

fn map_postgres_error(name: &str, error: &(dyn DatabaseError + 'static)) -> Option<Error> {
    match error.try_downcast_ref::<PgDatabaseError>()?.code() {
        POSTGRES_DISK_FULL => Some(Error::DiskFull),
        POSTGRES_DATA_CORRUPTED | POSTGRES_INDEX_CORRUPTED => Some(Error::damaged(name, error)),
        _ => None,
    }
}
