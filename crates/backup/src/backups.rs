//! One data directory's backups: making one, copying it to the second place, and remembering how that went.

use std::fs;
use std::path::{Path, PathBuf};

use roshid_domain::{Error, ErrorCode, Millis};
use roshid_store::files::{
    append_suffix, create_private_directory, ignore_not_found, persist_atomically, write_durably,
};
use roshid_store::lock::{FileLock, LockMode};
use roshid_till::Result;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use ts_rs::TS;

use crate::archive::{Manifest, read_archive, write_stream, write_zip};
use crate::backup_files::{
    Backup, BackupReason, DAY, ENCRYPTED_SUFFIX, build_backup_name, compute_source_id, list_backups,
};
use crate::blocking::run_blocking;
use crate::encryption::BackupKeys;
use crate::layout::{BACKUP_DIRECTORY, get_file_name, list_backed_up_files};
use crate::retention::remove_expired_backups;
use crate::second_place::{SecondPlace, build_missing_error, is_same_disk, require_directory};
use crate::snapshot::{DamagePolicy, erase_credentials, take_snapshot};

const STATE_FILE: &str = "backups.json";
/// Held by the one process that is making or copying a backup.
const LOCK_FILE: &str = "backups.lock";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What this computer remembers of its backups.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct BackupState {
    /// A USB stick or a synced folder.
    pub second_place: Option<PathBuf>,
    /// Whether the second place is on the same disk as the data. `null` until a copy has been made.
    pub is_same_disk: Option<bool>,
    /// The owner has said that the second place is copied to the internet by another program.
    pub is_synced: bool,
    /// When the latest backup that reached the second place was made.
    pub copied: Option<Millis>,
    /// Why the last backup, or its copy, failed.
    #[serde(rename = "fault")]
    pub error: Option<Error>,
    /// The version of the program that last opened this data.
    #[ts(skip)]
    version: String,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct BackupStatus {
    #[serde(flatten)]
    pub state: BackupState,
    pub directory: PathBuf,
    /// On this computer, newest first.
    pub backups: Vec<Backup>,
}

/// Every `now` is the till's trusted time.
#[derive(Clone)]
pub struct Backups {
    data_directory: PathBuf,
}

impl Backups {
    pub fn new(data_directory: &Path) -> Self {
        Self { data_directory: data_directory.to_owned() }
    }

    pub fn get_state(&self) -> BackupState {
        let json = fs::read(self.data_directory.join(STATE_FILE)).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    pub fn get_status(&self, now: Millis) -> BackupStatus {
        let directory = self.get_directory();
        BackupStatus { state: self.get_state(), backups: list_backups(&directory, now), directory }
    }

    /// This data directory's backups, here and in the second place, newest first.
    pub(crate) fn list_all_copies(&self, now: Millis) -> Result<Vec<Backup>> {
        let mut backups = list_backups(&self.get_directory(), now);
        backups.extend(self.get_second_place(now)?.iter().flat_map(SecondPlace::list_backups));
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.sequence));
        Ok(backups)
    }

    pub fn is_due(&self, now: Millis) -> bool {
        list_backups(&self.get_directory(), now).first().is_none_or(|newest| !(0..DAY).contains(&(now - newest.at)))
    }

    /// Backs up before another version of the program opens, and perhaps migrates, the databases. A failure is
    /// remembered, and does not prevent the data from opening: a migration is a transaction.
    pub async fn back_up_if_upgrading(&self, now: Millis) -> Result<()> {
        if self.get_state().version == VERSION {
            return Ok(());
        }
        let _lock = self.lock().await?;
        let is_upgrade = ![VERSION, ""].contains(&self.get_state().version.as_str());
        if is_upgrade {
            let result = self.create_file(BackupReason::Upgrade, DamagePolicy::Keep, now).await;
            let _ = self.record_outcome(result);
        }
        self.update_state(|state| state.version = VERSION.into())
    }

    /// `None` if there is no shop yet. Fails with `RecordDamaged`, and writes nothing, if `policy` refuses a record.
    pub async fn create(&self, policy: DamagePolicy, now: Millis) -> Result<Option<Backup>> {
        let _lock = self.lock().await?;
        self.record_outcome(self.create_file(BackupReason::Routine, policy, now).await)
    }

    /// Sees that the second place, if there is one, has the newest backup.
    pub async fn copy_newest(&self, now: Millis) -> Result<()> {
        let _lock = self.lock().await?;
        let newest = list_backups(&self.get_directory(), now).into_iter().next();
        let (Some(destination), Some(newest)) = (self.get_second_place(now)?, newest) else { return Ok(()) };
        let result = self.copy_to(destination, newest).await;
        self.record_outcome(result)
    }

    pub async fn set_second_place(&self, directory: Option<PathBuf>, is_synced: bool) -> Result<()> {
        if let Some(directory) = &directory {
            require_directory(directory)?;
            let is_inside = fs::canonicalize(directory)?.starts_with(fs::canonicalize(&self.data_directory)?);
            ErrorCode::PlaceInside.ensure(!is_inside, "the second place must be outside the till's own directory")?;
        }
        let second_place = directory.map(std::path::absolute).transpose()?;
        let _lock = self.lock().await?;
        self.update_state(|state| {
            *state = BackupState { second_place, is_synced, version: state.version.clone(), ..BackupState::default() };
        })
    }

    fn get_directory(&self) -> PathBuf {
        self.data_directory.join(BACKUP_DIRECTORY)
    }

    fn get_second_place(&self, now: Millis) -> Result<Option<SecondPlace>> {
        let Some(directory) = self.get_state().second_place else { return Ok(None) };
        let keys = BackupKeys::read(&self.data_directory);
        Ok(Some(SecondPlace { directory, source: compute_source_id(&self.data_directory)?, keys, now }))
    }

    async fn lock(&self) -> Result<FileLock> {
        Ok(FileLock::acquire(&self.data_directory.join(LOCK_FILE), LockMode::Exclusive).await?)
    }

    fn update_state(&self, change: impl FnOnce(&mut BackupState)) -> Result<()> {
        let stored = self.get_state();
        let mut state = stored.clone();
        change(&mut state);
        if state != stored {
            write_durably(&self.data_directory.join(STATE_FILE), &serde_json::to_vec(&state)?)?;
        }
        Ok(())
    }

    fn record_outcome<T>(&self, result: Result<T>) -> Result<T> {
        let error = result.as_ref().err().map(|error| error.0.clone());
        error.iter().for_each(|error| tracing::error!(%error, "a backup failed"));
        let saved = self.update_state(|state| state.error = error);
        result.and_then(|value| saved.map(|()| value))
    }

    /// Runs `task` with an empty directory of one fixed name, so that what a power cut leaves there is cleared.
    async fn with_scratch_directory<T>(&self, task: impl AsyncFnOnce(PathBuf) -> Result<T>) -> Result<T> {
        let scratch_directory = self.get_directory().join("in-progress");
        ignore_not_found(fs::remove_dir_all(&scratch_directory))?;
        create_private_directory(&scratch_directory)?;
        let result = task(scratch_directory.clone()).await;
        let _ = fs::remove_dir_all(scratch_directory);
        result
    }

    async fn create_file(&self, reason: BackupReason, policy: DamagePolicy, now: Millis) -> Result<Option<Backup>> {
        if !list_backed_up_files(&self.data_directory).iter().any(|name| name.starts_with("shops/")) {
            return Ok(None);
        }
        let (directory, source) = (self.get_directory(), compute_source_id(&self.data_directory)?);
        let sequence = list_backups(&directory, now).first().map_or(0, |newest| newest.sequence).saturating_add(1);
        let keys = BackupKeys::read(&self.data_directory);
        let suffix = if keys.get_recipient().is_some() { ENCRYPTED_SUFFIX } else { "" };
        let path = append_suffix(&directory.join(build_backup_name(&source, now, sequence, reason)), suffix);
        let output_path = path.clone();
        self.with_scratch_directory(async |snapshot_directory| {
            let record_count = take_snapshot(&self.data_directory, &snapshot_directory, policy).await?;
            let manifest = Manifest::new(now, reason, record_count);
            run_blocking(move || write_checked(&snapshot_directory, manifest, &keys, &output_path)).await
        })
        .await?;
        let own_backups: Vec<Backup> =
            list_backups(&directory, now).into_iter().filter(|backup| backup.source == source).collect();
        remove_expired_backups(&own_backups, now)?;
        Ok(Backup::from_path(path))
    }

    async fn copy_to(&self, destination: SecondPlace, newest: Backup) -> Result<()> {
        require_directory(&destination.directory)?;
        let (state, copies) = (self.get_state(), destination.list_backups());
        let is_on_same_disk = is_same_disk(&destination.directory, &self.data_directory)?;
        // Unmounting a stick leaves its mount point behind, as an empty directory on this disk.
        let has_lost_copies = state.is_same_disk.is_none() && state.copied.is_some() && copies.is_empty();
        if is_on_same_disk && (state.is_same_disk == Some(false) || has_lost_copies) {
            return Err(build_missing_error(&destination.directory));
        }
        let is_present = copies.iter().any(|copy| (copy.sequence, copy.at) == (newest.sequence, newest.at));
        let copied = Some(newest.at);
        self.with_scratch_directory(async |scratch_directory| {
            let has_key = destination.keys.get_recipient().is_some();
            let needs_erasing = !is_present && !has_key && !newest.is_encrypted;
            let file = if needs_erasing {
                repack_without_credentials(&newest, scratch_directory).await?
            } else {
                newest.path.clone()
            };
            run_blocking(move || {
                if !is_present {
                    destination.store(&file, get_file_name(&newest.path))?;
                    remove_expired_backups(&destination.list_backups(), destination.now)?;
                }
                destination.encrypt_earlier_copies()
            })
            .await
        })
        .await?;
        self.update_state(|state| (state.copied, state.is_same_disk) = (copied, Some(is_on_same_disk)))
    }
}

/// Writes the backup, reads it back against its checksums, and only then gives it its name.
fn write_checked(snapshot_directory: &Path, manifest: Manifest, keys: &BackupKeys, path: &Path) -> Result<()> {
    let temporary_file = NamedTempFile::new_in(snapshot_directory)?;
    let recipient = keys.get_recipient();
    write_stream(temporary_file.as_file(), recipient.as_ref(), |output| {
        write_zip(snapshot_directory, manifest, output)
    })?;
    let is_intact = !read_archive(temporary_file.path(), keys, None, None)?.is_damaged;
    ErrorCode::Storage.ensure(is_intact, "the backup did not read back as it was written")?;
    Ok(persist_atomically(temporary_file, path)?)
}

/// Returns the path of the new file, in `scratch_directory`.
async fn repack_without_credentials(backup: &Backup, scratch_directory: PathBuf) -> Result<PathBuf> {
    let (path, directory) = (backup.path.clone(), scratch_directory.clone());
    let contents = run_blocking(move || read_archive(&path, &BackupKeys::default(), None, Some(&directory))).await?;
    ErrorCode::Storage.ensure(!contents.is_damaged, "the newest backup on this computer is damaged")?;
    erase_credentials(&scratch_directory).await?;
    let manifest = contents.manifest.unwrap_or_else(|| Manifest::new(backup.at, backup.reason, 0));
    let output_path = scratch_directory.join("repacked.zip");
    run_blocking(move || {
        write_checked(&scratch_directory, manifest, &BackupKeys::default(), &output_path).map(|()| output_path)
    })
    .await
}
