//! The directory outside the data directory that gets a copy of each backup: a USB stick, or a folder that syncs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use roshid_domain::{ErrorCode, Millis};
use roshid_store::files::{append_suffix, ignore_not_found, sync_parent_directory};
use roshid_till::{Error, Result};

use crate::archive::{read_archive, write_stream};
use crate::backup_files::{Backup, ENCRYPTED_SUFFIX, list_backups};
use crate::encryption::BackupKeys;
use crate::layout::get_file_name;

/// For age's header and tags, and for the file system's own blocks.
const SPARE_BYTES: u64 = 16 << 10;

pub(crate) struct SecondPlace {
    pub directory: PathBuf,
    pub source: String,
    pub keys: BackupKeys,
    pub now: Millis,
}

pub(crate) fn build_missing_error(directory: &Path) -> Error {
    let detail = format!("{} is not there; is the drive plugged in?", directory.display());
    ErrorCode::PlaceMissing.with_subject(directory.display(), detail).into()
}

/// An unplugged stick must not be mistaken for an empty directory on this disk, so it is never created.
pub fn require_directory(directory: &Path) -> Result<()> {
    if directory.is_dir() { Ok(()) } else { Err(build_missing_error(directory)) }
}

pub(crate) fn is_same_disk(left: &Path, right: &Path) -> io::Result<bool> {
    Ok(get_disk_id(left)? == get_disk_id(right)?)
}

/// Two partitions of one disk have the same id.
#[cfg(unix)]
fn get_disk_id(path: &Path) -> io::Result<PathBuf> {
    let device = std::os::unix::fs::MetadataExt::dev(&fs::metadata(path)?);
    // The layout of Linux's dev_t.
    let (major, minor) = (device >> 8 & 0xfff, device & 0xff | device >> 12 & 0xffff_ff00);
    let link = PathBuf::from(format!("/sys/dev/block/{major}:{minor}"));
    let disk = if link.join("partition").exists() { link.join("..") } else { link };
    Ok(fs::canonicalize(&disk).unwrap_or(disk))
}

/// The volume's, so two partitions of one disk differ.
#[cfg(windows)]
fn get_disk_id(path: &Path) -> io::Result<u64> {
    Ok(winapi_util::file::information(winapi_util::Handle::from_path_any(path)?)?.volume_serial_number())
}

impl SecondPlace {
    /// This data directory's backups there, newest first.
    pub fn list_backups(&self) -> Vec<Backup> {
        list_backups(&self.directory, self.now).into_iter().filter(|backup| backup.source == self.source).collect()
    }

    /// Copies `file` there under `name`, encrypting it if it is not encrypted and there is a key.
    pub fn store(&self, file: &Path, name: &str) -> Result<()> {
        let recipient = self.keys.get_recipient().filter(|_| !name.ends_with(ENCRYPTED_SUFFIX));
        let path = append_suffix(&self.directory.join(name), if recipient.is_some() { ENCRYPTED_SUFFIX } else { "" });
        // One fixed name, so that what an unplugged stick is left with is cleared the next time.
        let temporary_path = self.directory.join(format!(".roshid-{}-in-progress", self.source));
        ignore_not_found(fs::remove_file(&temporary_path))?;
        let size = fs::metadata(file)?.len();
        self.free_disk_space(size + size / 1000 + SPARE_BYTES, file)?;
        let write =
            || {
                let output = File::create(&temporary_path)?;
                write_stream(&output, recipient.as_ref(), |output| {
                    Ok(io::copy(&mut File::open(file)?, output).map(drop)?)
                })?;
                output.sync_all()?;
                drop(output);
                let is_intact = !read_archive(&temporary_path, &self.keys, None, None)?.is_damaged;
                ErrorCode::Storage.ensure(is_intact, "the copy did not read back as it was written")?;
                fs::rename(&temporary_path, &path)?;
                Ok(sync_parent_directory(&path)?)
            };
        write().map_err(|error: Error| {
            let _ = fs::remove_file(&temporary_path);
            if error.code == ErrorCode::DiskFull { self.build_full_error() } else { error }
        })
    }

    /// Replaces the copies that were made before there was a key with encrypted ones.
    pub fn encrypt_earlier_copies(&self) -> Result<()> {
        if self.keys.get_recipient().is_some() {
            for backup in self.list_backups().into_iter().filter(|backup| !backup.is_encrypted && backup.path.exists())
            {
                match self.store(&backup.path, get_file_name(&backup.path)) {
                    // A newer, encrypted copy is there, and the readable one must not stay beside it.
                    Err(error) if error.code != ErrorCode::PlaceFull => return Err(error),
                    _ => ignore_not_found(fs::remove_file(&backup.path))?,
                }
            }
        }
        Ok(())
    }

    /// Removes this data directory's oldest backups, never its newest or `in_use`, and none if that would not be enough.
    fn free_disk_space(&self, required_bytes: u64, in_use: &Path) -> Result<()> {
        let mut available_bytes = fs4::available_space(&self.directory)?;
        let mut removable: Vec<Backup> =
            self.list_backups().into_iter().skip(1).filter(|backup| backup.path != in_use).collect();
        if available_bytes + removable.iter().map(|backup| backup.bytes).sum::<u64>() < required_bytes {
            return Err(self.build_full_error());
        }
        while available_bytes < required_bytes
            && let Some(oldest) = removable.pop()
        {
            fs::remove_file(oldest.path)?;
            available_bytes += oldest.bytes;
        }
        Ok(())
    }

    fn build_full_error(&self) -> Error {
        let directory = self.directory.display();
        ErrorCode::PlaceFull
            .with_subject(&directory, format!("{directory} has no room for another backup; free some space there"))
            .into()
    }
}
