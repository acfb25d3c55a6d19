//! File operations that survive a power cut.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The files that make up a SQLite database, as suffixes of its path. The main file is last.
const DATABASE_SUFFIXES: [&str; 3] = ["-shm", "-wal", ""];

/// Replaces a small file so that a power cut leaves either the old contents or the new.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut temporary_file = NamedTempFile::new_in(get_parent(path))?;
    temporary_file.write_all(bytes)?;
    persist_atomically(temporary_file, path)
}

/// Flushes a finished temporary file and renames it to `path`.
pub fn persist_atomically(temporary_file: NamedTempFile, path: &Path) -> io::Result<()> {
    temporary_file.as_file().sync_all()?;
    temporary_file.persist(path)?;
    sync_parent_directory(path)
}

pub fn get_parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a rename durable. Windows has no such call, and journals renames by itself.
pub fn sync_directory(directory: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(directory)?.sync_all() } else { Ok(()) }
}

pub fn sync_parent_directory(path: &Path) -> io::Result<()> {
    sync_directory(get_parent(path))
}

/// Creates a directory, and any missing parents, that only this user can read.
pub fn create_private_directory(directory: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)
}

pub fn append_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Whether any file of the database at `path` exists. A write-ahead log can outlive its main file.
pub fn database_exists(path: &Path) -> bool {
    DATABASE_SUFFIXES.iter().any(|suffix| append_suffix(path, suffix).exists())
}

/// Moves a closed database with its write-ahead log. If it is interrupted, calling it again completes the move.
pub fn move_database(source: &Path, destination: &Path) -> io::Result<()> {
    create_private_directory(get_parent(destination))?;
    for suffix in DATABASE_SUFFIXES {
        ignore_not_found(fs::rename(append_suffix(source, suffix), append_suffix(destination, suffix)))?;
    }
    sync_parent_directory(destination)?;
    sync_parent_directory(source)
}

/// For removing or renaming something that may be gone already.
pub fn ignore_not_found(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// The paths in `directory`, sorted. Empty if it cannot be read.
pub fn list_directory(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
