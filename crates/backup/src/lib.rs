//! Backups of a till's data directory, and recovery from every readable copy of its records.
//!
//! `Backups` takes a `snapshot`, packs it as an `archive` under the `encryption` key, applies `retention`, and copies
//! the result to the `second_place`. `recovery` is the one way back, for a restore and for a damaged database alike.

mod archive;
mod backup_files;
mod backups;
mod blocking;
mod encryption;
pub mod enrollment;
pub mod layout;
pub mod recovery;
mod retention;
mod second_place;
mod snapshot;

pub use crate::archive::{build_zip_options, map_zip_error};
pub use crate::backup_files::{Backup, BackupReason};
pub use crate::backups::{BackupState, BackupStatus, Backups};
pub use crate::encryption::{BackupKeys, KeyState};
pub use crate::second_place::require_directory;
pub use crate::snapshot::DamagePolicy;
