//! The directory that holds a recovery's plan and its extracted backup until it has finished.

use std::fs;
use std::path::{Path, PathBuf};

use roshid_domain::Millis;
use roshid_store::files::{create_private_directory, ignore_not_found, sync_directory};
use roshid_till::Result;
use serde::{Deserialize, Serialize};

use super::request::RecoveryRequest;
use crate::archive::{build_bad_backup_error, read_archive};
use crate::backup_files::Backup;
use crate::backups::Backups;
use crate::blocking::run_blocking;
use crate::encryption::BackupKeys;
use crate::layout::list_shops;

#[derive(Clone)]
pub(super) struct Staging {
    data_directory: PathBuf,
    directory: PathBuf,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct StagedBackup {
    pub path: PathBuf,
    pub created_at: Option<Millis>,
    pub is_damaged: bool,
    /// A person chose it, so its shop becomes the open one.
    pub is_requested: bool,
}

impl Staging {
    pub fn new(data_directory: &Path) -> Self {
        Self { data_directory: data_directory.to_owned(), directory: data_directory.join("recovery") }
    }

    /// Apart from a recovery's, which another process may be using.
    pub fn new_for_preview(data_directory: &Path) -> Self {
        Self { directory: data_directory.join("recovery-preview"), ..Self::new(data_directory) }
    }

    pub fn get_plan_path(&self) -> PathBuf {
        self.directory.join("plan.json")
    }

    pub fn get_backup_directory(&self) -> PathBuf {
        self.directory.join("backup")
    }

    /// The plan goes first, since it is what says that the rest is whole.
    pub fn clear(&self) -> Result<()> {
        if self.directory.exists() {
            ignore_not_found(fs::remove_file(self.get_plan_path()))?;
            sync_directory(&self.directory)?;
            fs::remove_dir_all(&self.directory)?;
        }
        Ok(())
    }

    pub async fn extract_backup(&self, request: RecoveryRequest, now: Millis) -> Result<Option<StagedBackup>> {
        self.clear()?;
        create_private_directory(&self.directory)?;
        let staging = self.clone();
        run_blocking(move || {
            if let Some(path) = request.backup {
                return staging.extract_file(path, request.recovery_code.as_deref(), true).map(Some);
            }
            for backup in Backups::new(&staging.data_directory).list_all_copies(now)? {
                match staging.extract_file(backup.path, None, false) {
                    Ok(staged) => return Ok(Some(staged)),
                    Err(error) => tracing::warn!(%error, "a backup on this computer could not be read"),
                }
                ignore_not_found(fs::remove_dir_all(staging.get_backup_directory()))?;
            }
            Ok(None)
        })
        .await
    }

    fn extract_file(&self, path: PathBuf, recovery_code: Option<&str>, is_requested: bool) -> Result<StagedBackup> {
        let (keys, output_directory) = (BackupKeys::read(&self.data_directory), self.get_backup_directory());
        let contents = read_archive(&path, &keys, recovery_code, Some(&output_directory))?;
        if list_shops(&output_directory).is_empty() {
            return Err(build_bad_backup_error(&path, "it holds no shop").into());
        }
        sync_directory(&output_directory.join("shops"))?;
        sync_directory(&output_directory)?;
        let named_time = || Backup::from_path(path.clone()).map(|backup| backup.at);
        let created_at = contents.manifest.map(|manifest| manifest.created_at).or_else(named_time);
        Ok(StagedBackup { path, created_at, is_damaged: contents.is_damaged, is_requested })
    }
}
