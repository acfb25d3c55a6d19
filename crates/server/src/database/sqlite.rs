//! Creates, checks, opens and copies the SQLite file. `name` is the file's name in messages.

use std::io::ErrorKind;
use std::path::Path;

use roshid_store::files::append_suffix;
use roshid_store::sqlite::build_connect_options;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{ConnectOptions, Connection, SqliteConnection, SqlitePool};
use tempfile::TempPath;

use super::errors::{map_database_error, map_migration_error};
use super::files::{create_temporary_file, get_address, persist_without_overwrite};
use super::pool_options::{ACQUIRE_TIMEOUT, STATEMENT_CACHE_CAPACITY, build_pool_options};
use super::schema::MIGRATOR;
use crate::error::{Error, Result};

/// "RshS". It distinguishes a server's file from a till's, or from any other.
const APPLICATION_ID: i32 = 0x5273_6853;
/// Each reader is a thread. While one reads a large page, the others authenticate requests.
const READER_COUNT: u32 = 4;
/// Files up to this size have all their pages checked when opened. For a larger one that would delay startup, so its
/// damage is reported when it is read.
const MAX_CHECKED_BYTES: u64 = 16 << 20;
/// Holds six or seven typical sales with little waste, without making a single sale's commit much larger.
const PAGE_BYTES: u32 = 8192;
/// In pages (32 MiB), so that a backlog is acknowledged before it is checkpointed.
const CHECKPOINT_PAGES: &str = "4096";
/// In KiB, negated as SQLite requires. The largest batch fits, so no page is written twice.
const WRITER_CACHE_SIZE: &str = "-16384";

#[derive(Clone)]
pub(super) struct SqlitePools {
    pub readers: SqlitePool,
    /// Has one connection.
    pub writer: SqlitePool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CheckLevel {
    HeaderOnly,
    AllPages,
}

pub(super) async fn open_pools(name: &str, create_if_missing: bool) -> Result<SqlitePools> {
    let path = std::path::absolute(name).map_err(|error| Error::from_io_error(name, error))?;
    let check_level = match std::fs::metadata(&path).map(|metadata| metadata.len()) {
        Ok(0) => return Err(Error::damaged(name, "the file is empty")),
        Ok(..=MAX_CHECKED_BYTES) => CheckLevel::AllPages,
        Ok(_) => CheckLevel::HeaderOnly,
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(Error::from_io_error(name, error)),
        Err(_) if !create_if_missing => return Err(Error::Missing { file: name.into() }),
        Err(_) => {
            create_file(name, &path).await?;
            CheckLevel::AllPages
        }
    };
    check_file(name, &path, check_level).await?;

    let writer_options = build_options(&path)
        .journal_mode(SqliteJournalMode::Wal)
        .pragma("wal_autocheckpoint", CHECKPOINT_PAGES)
        .pragma("cache_size", WRITER_CACHE_SIZE);
    let writer = build_pool_options(1).connect_with(writer_options).await;
    let writer = writer.map_err(|error| map_database_error(name, error))?;
    if let Err(error) = MIGRATOR.run(&writer).await {
        writer.close().await;
        return Err(map_migration_error(name, error));
    }
    let readers = build_pool_options(READER_COUNT).connect_lazy_with(build_options(&path));
    Ok(SqlitePools { readers, writer })
}

fn build_options(path: &Path) -> SqliteConnectOptions {
    build_connect_options(path).busy_timeout(ACQUIRE_TIMEOUT).statement_cache_capacity(STATEMENT_CACHE_CAPACITY)
}

pub async fn connect(path: &Path) -> sqlx::Result<SqliteConnection> {
    build_options(path).connect().await
}

/// The file is initialized under a temporary name, so that a crash never leaves an empty or partial one.
async fn create_file(name: &str, path: &Path) -> Result<()> {
    if append_suffix(path, "-wal").exists() {
        return Err(Error::damaged(name, "the file is missing, but its write-ahead log exists"));
    }
    let temporary_path = create_temporary_file(path)?;
    initialize_file(name, &temporary_path).await?;
    match persist_without_overwrite(temporary_path, path) {
        // Another process created it first.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        result => result.map_err(|error| Error::from_io_error(name, error)),
    }
}

/// Writes the header and the schema to the empty file at `path`.
pub async fn initialize_file(name: &str, path: &Path) -> Result<()> {
    let to_error = |error| map_database_error(name, error);
    let options = build_options(path).page_size(PAGE_BYTES).pragma("application_id", APPLICATION_ID.to_string());
    let mut connection = options.connect().await.map_err(to_error)?;
    MIGRATOR.run_direct(None, &mut connection, false).await.map_err(|error| map_migration_error(name, error))?;
    sqlx::query("PRAGMA journal_mode = WAL").execute(&mut connection).await.map_err(to_error)?;
    connection.close().await.map_err(to_error)
}

/// Rejects a damaged or foreign file, before anything is written to it.
pub(super) async fn check_file(name: &str, path: &Path, level: CheckLevel) -> Result<()> {
    let to_error = |error| map_database_error(name, error);
    let mut connection = connect(path).await.map_err(to_error)?;
    let result = find_damage(&mut connection, level).await;
    connection.close().await.map_err(to_error)?;
    match result.map_err(to_error)? {
        Some(detail) => Err(Error::damaged(name, detail)),
        None => Ok(()),
    }
}

async fn find_damage(connection: &mut SqliteConnection, level: CheckLevel) -> sqlx::Result<Option<String>> {
    let application_id: i32 = sqlx::query_scalar("PRAGMA application_id").fetch_one(&mut *connection).await?;
    if application_id != APPLICATION_ID {
        return Ok(Some(format!("it is not a Roshid server's database (application_id is {application_id:#x})")));
    }
    if level == CheckLevel::HeaderOnly {
        return Ok(None);
    }
    let result: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(connection).await?;
    Ok((result != "ok").then_some(result))
}

pub(super) async fn copy_to_temporary_file(readers: &SqlitePool, name: &str, destination: &Path) -> Result<TempPath> {
    let temporary_path = create_temporary_file(destination)?;
    let query = sqlx::query("VACUUM INTO ?").bind(get_address(&temporary_path)?);
    query.execute(readers).await.map_err(|error| map_database_error(name, error))?;
    Ok(temporary_path)
}
