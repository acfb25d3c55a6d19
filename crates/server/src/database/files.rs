//! Temporary SQLite files, which get their final name only when they are complete.

use std::path::Path;

use roshid_domain::ErrorCode;
use roshid_store::files::{append_suffix, get_parent, sync_parent_directory};
use tempfile::{NamedTempFile, TempPath};

use crate::error::{Error, Result};

/// An empty file in the directory of `destination`, which only its owner can read. SQLite gives the write-ahead log
/// the same mode.
pub fn create_temporary_file(destination: &Path) -> Result<TempPath> {
    let directory = get_parent(destination);
    let to_error = |error| Error::from_io_error(directory.display(), error);
    std::fs::create_dir_all(directory).map_err(to_error)?;
    let file = NamedTempFile::new_in(directory).map_err(to_error)?;
    Ok(file.into_temp_path())
}

/// `path` as `Database::open` takes it.
pub fn get_address(path: &Path) -> Result<&str> {
    Ok(path.to_str().ok_or_else(|| ErrorCode::Invalid.with_detail(format!("path {} is not UTF-8", path.display())))?)
}

/// Closing a database checkpoints its write-ahead log, but that fails silently, as on a full disk. The main file alone
/// is then incomplete.
pub fn require_checkpointed(temporary_path: &Path) -> Result<()> {
    if !append_suffix(temporary_path, "-wal").exists() {
        return Ok(());
    }
    for suffix in ["-wal", "-shm"] {
        // The database is being discarded, so a failure here only leaves a temporary file.
        let _ = std::fs::remove_file(append_suffix(temporary_path, suffix));
    }
    Err(Error::Storage(format!("{}: the write-ahead log cannot be checkpointed", temporary_path.display())))
}

/// Flushes the file and renames it. Fails with `AlreadyExists` if `destination` exists.
pub fn persist_without_overwrite(temporary_path: TempPath, destination: &Path) -> std::io::Result<()> {
    std::fs::File::options().write(true).open(&temporary_path)?.sync_all()?;
    temporary_path.persist_noclobber(destination)?;
    sync_parent_directory(destination)
}
