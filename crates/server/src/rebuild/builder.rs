//! The steps of a rebuild, from the sources to the renamed target.

use std::path::{Path, PathBuf};

use roshid_domain::ErrorCode;
use roshid_store::files::{append_suffix, get_parent, ignore_not_found};
use roshid_store::salvage::{RawDatabase, RecordLayout};
use tempfile::TempPath;

use super::access::AccessTables;
use super::records::SalvagedLog;
use super::report::RebuildReport;
use crate::database::{self, Database, files, sqlite};
use crate::error::{Error, Result};

const TEMPORARY_SUFFIX: &str = ".rebuilding";

/// Creates `target`, which must not exist, from `sources`: server databases, newest first, that may be damaged or
/// missing. They are never modified. If this fails or is killed, `target` is absent.
pub async fn rebuild_database(sources: &[PathBuf], target: &Path) -> Result<RebuildReport> {
    let to_error = |error| Error::from_io_error(target.display(), error);
    // SQLite would apply a stale write-ahead log to the new file.
    let is_absent = !target.exists() && !append_suffix(target, "-wal").exists();
    ErrorCode::Invalid.ensure(is_absent, &format!("target {} or its write-ahead log exists", target.display()))?;
    let target = std::path::absolute(target).map_err(to_error)?;
    let temporary_path = create_temporary_file(&target).map_err(to_error)?;

    let sources = sources.to_vec();
    let (access, log) = tokio::task::spawn_blocking(move || read_sources(&sources)).await??;
    let address = files::get_address(&temporary_path)?;
    sqlite::initialize_file(address, &temporary_path).await?;
    access.write_tables(address, &temporary_path).await?;

    let database = Database::open(address, false, None).await?;
    let report = fill_database(&database, &access, log).await;
    database.close().await;
    let report = report?;
    files::require_checkpointed(&temporary_path)?;
    files::persist_without_overwrite(temporary_path, &target).map_err(to_error)?;
    Ok(report)
}

async fn fill_database(database: &Database, access: &AccessTables, log: SalvagedLog) -> Result<RebuildReport> {
    let counts = log.append_records(database, access.get_log_lengths()).await?;
    access.complete_tables(database).await?;
    Ok(RebuildReport { access_is_complete: access.is_complete, ..counts })
}

fn read_sources(paths: &[PathBuf]) -> Result<(AccessTables, SalvagedLog)> {
    let mut sources = Vec::new();
    for path in paths {
        let source = RawDatabase::open(path, RecordLayout::SERVER.page_size);
        let mut source = source.map_err(|error| Error::from_io_error(path.display(), error))?;
        let next_version = database::get_schema_version() + 1;
        let mut is_newer = false;
        source.visit_table("_sqlx_migrations", |row| is_newer |= row.get_integer(0) == Some(next_version));
        if is_newer {
            return Err(Error::TooNew { file: path.display().to_string() });
        }
        sources.push(source);
    }
    Ok((AccessTables::read(&mut sources), SalvagedLog::index(sources)))
}

/// An empty file that only its owner can read, which replaces an earlier attempt's files.
fn create_temporary_file(target: &Path) -> std::io::Result<TempPath> {
    let path = append_suffix(target, TEMPORARY_SUFFIX);
    std::fs::create_dir_all(get_parent(&path))?;
    for suffix in ["-journal", "-shm", "-wal", ""] {
        ignore_not_found(std::fs::remove_file(append_suffix(&path, suffix)))?;
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(path.file_name().unwrap_or_default()).rand_bytes(0);
    Ok(builder.tempfile_in(get_parent(&path))?.into_temp_path())
}
