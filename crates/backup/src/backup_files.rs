//! Backup files and their names. A sequence number orders them, since the clock that dated them may have been wrong.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, NaiveDateTime};
use roshid_domain::{Digest, Millis};
use roshid_store::files::list_directory;
use roshid_till::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::layout::get_file_name;

pub(crate) const DAY: Millis = 24 * 60 * 60 * 1000;
pub(crate) const ENCRYPTED_SUFFIX: &str = ".age";
const PREFIX: &str = "roshid-backup-";
const TIMESTAMP_FORMAT: &str = "%Y-%m-%d-%H%M%S%3f";
const UPGRADE_SUFFIX: &str = "-upgrade";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BackupReason {
    /// Daily, or asked for.
    Routine,
    /// Made before another version first opened the data.
    Upgrade,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Backup {
    pub path: PathBuf,
    pub at: Millis,
    pub bytes: u64,
    pub reason: BackupReason,
    pub is_encrypted: bool,
    /// Tells one data directory's backups from another's in a directory that they share.
    #[serde(skip)]
    pub(crate) source: String,
    /// 0 for a backup made by 0.1.0.
    #[serde(skip)]
    pub(crate) sequence: u64,
}

impl Backup {
    /// From `roshid-backup-SOURCE-TIMESTAMP[-nSEQUENCE][-upgrade].zip[.age]`.
    pub(crate) fn from_path(path: PathBuf) -> Option<Self> {
        let name = get_file_name(&path).strip_prefix(PREFIX)?;
        let is_encrypted = name.ends_with(ENCRYPTED_SUFFIX);
        let (source, stem) = name.trim_end_matches(ENCRYPTED_SUFFIX).strip_suffix(".zip")?.split_once('-')?;
        let reason = if stem.ends_with(UPGRADE_SUFFIX) { BackupReason::Upgrade } else { BackupReason::Routine };
        let stem = stem.trim_end_matches(UPGRADE_SUFFIX);
        let (timestamp, sequence) = stem.split_once("-n").unwrap_or((stem, "0"));
        Some(Self {
            at: NaiveDateTime::parse_from_str(timestamp, TIMESTAMP_FORMAT).ok()?.and_utc().timestamp_millis(),
            bytes: fs::metadata(&path).ok()?.len(),
            reason,
            is_encrypted,
            source: source.into(),
            sequence: sequence.parse().ok()?,
            path,
        })
    }

    pub(crate) fn is_future_dated(&self, now: Millis) -> bool {
        self.at > now + DAY
    }
}

/// Without the suffix of an encrypted file.
pub(crate) fn build_backup_name(source: &str, at: Millis, sequence: u64, reason: BackupReason) -> String {
    let timestamp = DateTime::from_timestamp_millis(at).unwrap_or_default().format(TIMESTAMP_FORMAT);
    let suffix = if reason == BackupReason::Upgrade { UPGRADE_SUFFIX } else { "" };
    format!("{PREFIX}{source}-{timestamp}-n{sequence}{suffix}.zip")
}

pub(crate) fn compute_source_id(data_directory: &Path) -> Result<String> {
    let identity = serde_json::to_vec(&(roshid_store::numbering::get_machine_id(), fs::canonicalize(data_directory)?))?;
    Ok(Digest::compute(&identity).to_string()[..6].into())
}

/// Newest first. Among those with no sequence number, one dated in the future is of unknown age, and goes last.
pub(crate) fn list_backups(directory: &Path, now: Millis) -> Vec<Backup> {
    let mut backups: Vec<Backup> = list_directory(directory).into_iter().filter_map(Backup::from_path).collect();
    backups.sort_by_key(|backup| (Reverse(backup.sequence), backup.is_future_dated(now), Reverse(backup.at)));
    backups
}
