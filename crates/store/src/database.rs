//! One shop's SQLite file: creating it, opening it and checking its structure.

use std::fs;
use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{ConnectOptions, Connection, SqliteConnection, SqlitePool};

use crate::error::{Error, Result};
use crate::files::{append_suffix, ignore_not_found, sync_parent_directory, write_durably};
use crate::salvage::{RecordLayout, has_damaged_wal};
use crate::sqlite::{build_connect_options, build_pool};

/// A slow report need not hold up a search.
const READER_COUNT: u32 = 3;
/// The write-ahead log is checkpointed when the till is idle. Only past this many pages of 4 KB does a commit stop to do
/// it, which a cashier would otherwise wait for every few dozen sales.
const MAX_WAL_PAGES: u32 = 12_000;

pub(crate) struct Database {
    /// One connection, so that writers queue here rather than spin in SQLite.
    pub writer: SqlitePool,
    pub readers: SqlitePool,
}

fn build_till_options(path: &Path) -> SqliteConnectOptions {
    build_connect_options(path).pragma("temp_store", "MEMORY")
}

impl Database {
    /// Builds the file under another name first, so that a shop's file is either complete or absent.
    pub async fn create(path: &Path, initialize: impl AsyncFnOnce(&mut SqliteConnection) -> Result<()>) -> Result<()> {
        // One fixed name, so that what a crash leaves behind is cleared by the next attempt.
        let temporary_path = append_suffix(path, "-new");
        for suffix in ["-wal", "-shm", "-journal", ""] {
            ignore_not_found(fs::remove_file(append_suffix(&temporary_path, suffix)))?;
        }
        write_durably(&temporary_path, b"")?;
        let writer = build_pool(build_till_options(&temporary_path).journal_mode(SqliteJournalMode::Wal), 1);
        let initializing = async {
            run_migrations(&writer).await?;
            let mut transaction = writer.begin().await?;
            initialize(&mut transaction).await?;
            transaction.commit().await?;
            Ok::<_, Error>(sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&writer).await?)
        };
        let result = initializing.await;
        writer.close().await;
        result?;
        fs::rename(temporary_path, path)?;
        Ok(sync_parent_directory(path)?)
    }

    /// Never creates or empties a file: one that is not a till's database is refused and left unchanged.
    pub async fn open(path: &Path) -> Result<Self> {
        let writer = open_writer(path).await.map_err(|Error(error)| {
            error.code.with_subject(path.display(), error.with_context(path.display()).detail)
        })?;
        Ok(Self { writer, readers: build_pool(build_till_options(path).pragma("query_only", "ON"), READER_COUNT) })
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

async fn open_writer(path: &Path) -> Result<SqlitePool> {
    require_safe_to_open(path)?;
    let options = build_till_options(path)
        .pragma("cache_size", "-16000")
        .pragma("wal_autocheckpoint", MAX_WAL_PAGES.to_string())
        .pragma("journal_size_limit", (MAX_WAL_PAGES * 5000).to_string());
    let writer = build_pool(options, 1);
    let migrating = async {
        let table = sqlx::query("SELECT 1 FROM sqlite_schema WHERE name = 'till'").fetch_optional(&writer).await?;
        table.ok_or_else(|| Error::new_database_damaged("it holds no till"))?;
        run_migrations(&writer).await
    };
    if let Err(error) = migrating.await {
        writer.close().await;
        return Err(error);
    }
    Ok(writer)
}

/// SQLite would discard the write-ahead log beside an empty file, and the rest of one that has a bad frame.
fn require_safe_to_open(path: &Path) -> Result<()> {
    if has_damaged_wal(path, RecordLayout::TILL.page_size)? {
        return Err(Error::new_database_damaged(format!("{} has a bad frame", append_suffix(path, "-wal").display())));
    }
    let length = fs::metadata(path).map_err(|_| Error::new_database_damaged("it is missing"))?.len();
    if length == 0 { Err(Error::new_database_damaged("it is empty")) } else { Ok(()) }
}

/// Reads every page and index of a till's or a server's database, which may be in use. It changes nothing, and sleeps
/// for `pause` after each table.
pub async fn check_database(path: &Path, pause: Duration) -> Result<()> {
    require_safe_to_open(path)?;
    let mut connection = build_till_options(path).read_only(true).connect().await?;
    let checking = async {
        let select = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'");
        let tables: Vec<String> = select.fetch_all(&mut connection).await?;
        for table in tables {
            let check = sqlx::query_scalar("SELECT * FROM pragma_integrity_check(?) LIMIT 1").bind(table);
            let message: String = check.fetch_one(&mut connection).await?;
            if message != "ok" {
                return Err(Error::new_database_damaged(message));
            }
            tokio::time::sleep(pause).await;
        }
        Ok(())
    };
    let result = checking.await;
    connection.close().await?;
    result
}

/// Refuses a schema version that a newer release wrote.
pub(crate) fn require_known_schema(version: i64) -> Result<()> {
    if sqlx::migrate!().version_exists(version) { Ok(()) } else { Err(Error::new_database_too_new()) }
}

pub(crate) async fn run_migrations(writer: &SqlitePool) -> Result<()> {
    sqlx::migrate!().run(writer).await?;
    Ok(roshid_outbox::run_migrations(writer).await?)
}
