//! Backups, damage and recovery, through the real command line and the whole app.

mod backups;
mod changed_bytes;
mod damaged_pages;

mod identity;
#[cfg(target_os = "linux")]
mod interruptions;
mod restores;
mod staff;
