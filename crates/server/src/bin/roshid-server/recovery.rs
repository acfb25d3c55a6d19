//! The `recover` command, and the lock that excludes every other command while it runs.
//!
//! It creates `FILE.recovering`, moves the database to `FILE.damaged-N`, rebuilds `FILE` from every such file and the
//! backups, and removes `FILE.recovering`. Each step can be repeated, and none deletes a database.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use roshid_server::{Error, RebuildReport, rebuild_database};
use roshid_store::files::{
    append_suffix, database_exists, get_parent, list_directory, move_database, sync_parent_directory,
};
use roshid_store::lock::{FileLock, LockMode};

const LOCK_SUFFIX: &str = ".lock";
/// While this file exists, the database may be absent or without its write-ahead log, and must not be opened.
const MARKER_SUFFIX: &str = ".recovering";
const DAMAGED_SUFFIX: &str = ".damaged-";
/// Long enough for a process that was just stopped to exit.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

pub fn is_sqlite(database: &str) -> bool {
    !database.is_empty() && !database.contains("://")
}

/// Adds what the operator should do to an error that reports damage.
pub fn add_next_step(database: &str, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::Damaged { .. }) if is_sqlite(database) => {
            anyhow!("{error:#}\nStop the server and run `roshid-server recover [BACKUP...]`.")
        }
        Some(Error::Damaged { .. }) => anyhow!("{error:#}\nRestore a backup; tills then resend what it lacks."),
        _ => error,
    }
}

/// Held by every command but `recover`. `None` if there is no SQLite file and the command will not create one.
pub async fn lock_shared(database: &str, create_if_missing: bool) -> Result<Option<FileLock>> {
    let path = Path::new(database);
    let marker = append_suffix(Path::new(database), MARKER_SUFFIX);
    if !is_sqlite(database) || !(create_if_missing || path.exists() || marker.exists()) {
        return Ok(None);
    }
    let lock = acquire_lock(path, LockMode::Shared).await?.with_context(|| format!("{database} is being recovered"))?;
    ensure!(!marker.exists(), "the recovery of {database} did not finish; run `roshid-server recover` again");
    Ok(Some(lock))
}

async fn acquire_lock(database: &Path, mode: LockMode) -> Result<Option<FileLock>> {
    let path = append_suffix(database, LOCK_SUFFIX);
    let describe = || format!("cannot lock {}", path.display());
    std::fs::create_dir_all(get_parent(&path)).with_context(describe)?;
    FileLock::acquire_within(&path, mode, LOCK_TIMEOUT).await.with_context(describe)
}

pub async fn recover_database(database: &str, backups: Vec<PathBuf>) -> Result<()> {
    ensure!(is_sqlite(database), "recover is for a SQLite file; restore PostgreSQL from its own backup");
    let path = Path::new(database);
    for backup in &backups {
        ensure!(backup.is_file(), "backup {} is not a file", backup.display());
    }
    let has_source = database_exists(path) || !list_damaged_files(path).is_empty() || !backups.is_empty();
    ensure!(has_source, Error::Missing { file: database.into() });
    let lock = acquire_lock(path, LockMode::Exclusive).await?;
    let _lock = lock.with_context(|| format!("{database} is in use; stop the server, then run recover again"))?;

    let marker = append_suffix(path, MARKER_SUFFIX);
    create_empty_file(&marker)?;
    rename_damaged_database(path).with_context(|| format!("cannot rename {database}"))?;
    // Files from earlier recoveries may be older than the backups.
    let damaged_files: Vec<PathBuf> = list_damaged_files(path).into_iter().rev().map(|(_, file)| file).collect();
    let (newest, earlier) = damaged_files.split_at(damaged_files.len().min(1));
    let report = rebuild_database(&[newest, &backups, earlier].concat(), path).await?;
    print_report(database, report, &damaged_files, !backups.is_empty())?;
    std::fs::remove_file(&marker).and_then(|()| sync_parent_directory(&marker))?;
    Ok(())
}

/// A number is in use once its main file exists. That file moves last, so an interrupted move resumes under its number.
fn rename_damaged_database(database: &Path) -> Result<()> {
    let number = list_damaged_files(database).last().map_or(1, |(number, _)| number.saturating_add(1));
    let destination = append_suffix(database, &format!("{DAMAGED_SUFFIX}{number}"));
    move_database(database, &destination)?;
    // Only a write-ahead log was left.
    if database_exists(&destination) && !destination.exists() {
        create_empty_file(&destination)?;
    }
    Ok(())
}

/// The files that `rename_damaged_database` created, with their numbers, oldest first.
fn list_damaged_files(database: &Path) -> Vec<(u64, PathBuf)> {
    let prefix = format!("{}{DAMAGED_SUFFIX}", database.file_name().unwrap_or_default().to_string_lossy());
    let parse_number = |path: &Path| path.file_name()?.to_str()?.strip_prefix(&prefix)?.parse().ok();
    let paths = list_directory(get_parent(database)).into_iter();
    let mut files: Vec<_> = paths.filter_map(|path| Some((parse_number(&path)?, path))).collect();
    files.sort();
    files
}

fn create_empty_file(path: &Path) -> Result<()> {
    let result = std::fs::File::create(path).and_then(|_| sync_parent_directory(path));
    result.with_context(|| format!("cannot create {}", path.display()))
}

fn print_report(database: &str, report: RebuildReport, damaged_files: &[PathBuf], has_backups: bool) -> Result<()> {
    let RebuildReport { record_count, unreadable_count, access_is_complete } = report;
    let mut output = std::io::stdout();
    writeln!(output, "rebuilt: {database}\nrecords: {record_count}\nknown to be unreadable: {unreadable_count}")?;
    for file in damaged_files {
        writeln!(output, "kept: {}", file.display())?;
    }
    writeln!(output, "Start the server. Tills then resend the records that it lacks, if they have them.")?;
    if !access_is_complete {
        writeln!(output, "Some accounts, shops, tills or tokens may be lost. Check them, and the revoked tills.")?;
    } else if has_backups || damaged_files.len() > 1 {
        writeln!(
            output,
            "Any unreadable table of accounts, shops, tills or tokens came from an older file. \
             Check recent passwords, policies, sign-ins and revocations."
        )?;
    }
    Ok(())
}
