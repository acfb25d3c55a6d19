//! Copying and listing directories.

use std::path::Path;
use std::{fs, io};

use roshid_store::files::list_directory;

/// Replaces the contents of `to` with a recursive copy of `from`.
pub fn copy_directory(from: &Path, to: &Path) -> io::Result<()> {
    clear_directory(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_directory(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// Like `copy_directory`, but guarantees new file identities, by which a till detects that it is a copy. The old files
/// are deleted last, since under Wine a new file may reuse a deleted one's index.
pub fn restore_directory(from: &Path, to: &Path) -> io::Result<()> {
    let replaced_path = to.with_extension("replaced");
    fs::rename(to, &replaced_path)?;
    copy_directory(from, to)?;
    fs::remove_dir_all(replaced_path)
}

/// The names of the entries in `directory`, sorted.
pub fn list_file_names(directory: &Path) -> Vec<String> {
    let paths = list_directory(directory);
    paths.iter().filter_map(|path| path.file_name()).map(|name| name.to_string_lossy().into()).collect()
}

pub fn clear_directory(directory: &Path) -> io::Result<()> {
    if directory.exists() {
        fs::remove_dir_all(directory)?;
    }
    fs::create_dir_all(directory)
}
