//! Copying a database file of any schema version, a till's or the embedded server's, and checking or redacting the copy.

use std::fs;
use std::path::Path;
use std::time::Duration;

use futures_util::TryStreamExt;
use roshid_domain::{Digest, ErrorCode};
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{ConnectOptions, Connection, Sqlite, SqliteConnection};

use crate::database::check_database;
use crate::error::Result;
use crate::sqlite::{build_connect_options, encode_id_list};

/// Longer than the largest transaction of another process takes.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct DigestCheck {
    pub record_count: u64,
    /// The records that do not match their digests.
    pub damaged_rowids: Vec<i64>,
}

async fn connect(path: &Path) -> Result<SqliteConnection> {
    Ok(build_connect_options(path).busy_timeout(BUSY_TIMEOUT).connect().await?)
}

async fn execute_query(path: &Path, query: Query<'_, Sqlite, SqliteArguments>) -> Result<()> {
    let mut connection = connect(path).await?;
    let result = query.execute(&mut connection).await;
    connection.close().await?;
    Ok(result.map(drop)?)
}

/// `source` may be in use. The copy's pages are checked.
pub async fn copy_database_file(source: &Path, copy: &Path) -> Result<()> {
    // Opening an empty file would discard the write-ahead log beside it.
    ErrorCode::DatabaseDamaged.ensure(fs::metadata(source)?.len() > 0, "the database is empty")?;
    execute_query(source, sqlx::query("VACUUM INTO ?").bind(copy.to_string_lossy())).await?;
    check_database(copy, Duration::ZERO).await?;
    execute_query(copy, sqlx::query("PRAGMA journal_mode = WAL")).await
}

pub async fn check_digests(path: &Path) -> Result<DigestCheck> {
    let mut connection = connect(path).await?;
    let mut check = DigestCheck::default();
    // Empty bytes mark a record in quarantine.
    let select = sqlx::query_as("SELECT rowid, digest, bytes FROM records WHERE length(bytes) > 0");
    let checking = select.fetch(&mut connection).try_for_each(|(rowid, digest, bytes): (i64, Vec<u8>, Vec<u8>)| {
        check.record_count += 1;
        if Digest::compute(&bytes).0[..] != digest {
            check.damaged_rowids.push(rowid);
        }
        std::future::ready(Ok(()))
    });
    let result = checking.await;
    connection.close().await?;
    result?;
    Ok(check)
}

pub async fn erase_record_bytes(copy: &Path, rowids: &[i64]) -> Result<()> {
    let update = sqlx::query("UPDATE records SET bytes = x'' WHERE rowid IN (SELECT value FROM json_each(?))");
    execute_query(copy, update.bind(encode_id_list(rowids.iter().copied()))).await
}

pub async fn erase_till_token(copy: &Path) -> Result<()> {
    execute_query(copy, sqlx::query("PRAGMA secure_delete = ON; UPDATE till SET token = NULL")).await
}

pub async fn erase_server_key(copy: &Path) -> Result<()> {
    execute_query(copy, sqlx::query("PRAGMA secure_delete = ON; DELETE FROM certificate")).await
}
