//! What a recovery is asked to do, and what it runs with.

use std::path::{Path, PathBuf};

use roshid_till::{Dependencies, Result};
use serde::Serialize;
use ts_rs::TS;

use crate::archive::check_archive_opens;
use crate::blocking::run_blocking;
use crate::encryption::BackupKeys;

#[derive(Debug, Clone, Default)]
pub struct RecoveryRequest {
    /// With none, the newest backup here or in the second place serves as one more source, if it opens.
    pub backup: Option<PathBuf>,
    pub recovery_code: Option<String>,
}

impl RecoveryRequest {
    /// Refuses a wrong file or a wrong code quickly, so that the till need not be closed to find out.
    pub async fn check_backup_opens(&self, data_directory: &Path) -> Result<()> {
        let (Self { backup: Some(path), recovery_code }, keys) = (self.clone(), BackupKeys::read(data_directory))
        else {
            return Ok(());
        };
        run_blocking(move || check_archive_opens(&path, &keys, recovery_code.as_deref())).await
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct RecoveryProgress {
    /// Of the records to be merged. Both are 0 while the sources are still being read.
    pub done_count: usize,
    pub total_count: usize,
}

/// Called between steps. An error stops the recovery there.
pub type ProgressListener<'a> = &'a (dyn Fn(RecoveryProgress) -> Result<()> + Send + Sync);

pub struct Recovery<'a> {
    pub data_directory: &'a Path,
    pub dependencies: Dependencies,
    pub on_progress: ProgressListener<'a>,
}
