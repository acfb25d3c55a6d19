//! Backups, restores and exports. Event: `backups`.

use std::path::PathBuf;

use roshid_backup::BackupStatus;
use roshid_backup::recovery::{RecoveryPreview, RecoveryReport};
use roshid_till::files::Download;
use roshid_till::{auth, settings};

use super::macros::commands;
use crate::verification::Verification;
use crate::{backups, bundles, recovery, repair};

commands! {
    /// Also works at first run, and while the data cannot be opened.
    get_backup_status() -> BackupStatus = |app| backups::get_backup_status(app).await?;
    create_backup() -> () = |app| backups::create_and_copy_backup(app).await.map(drop)?;
    set_second_place(directory: Option<PathBuf>, is_synced: bool) -> () = |app|
        backups::set_second_place(app, directory, is_synced).await?;
    /// Fails with `RECOVERY_CODE_REQUIRED` if the file needs a code and none is given.
    preview_restore(file: PathBuf, recovery_code: Option<String>) -> RecoveryPreview = |app|
        recovery::preview_restore(app, file, recovery_code).await?;
    /// The session is `recovering` meanwhile. The till is locked afterwards, if the shop has staff.
    restore_backup(file: PathBuf, recovery_code: Option<String>) -> RecoveryReport = |app|
        recovery::restore_backup(app, file, recovery_code).await?;
    dismiss_recovery_report() -> () = |app| recovery::dismiss_recovery_report(app)?;
    /// Checks the disk now, and repairs what it can.
    verify_data() -> Verification = |app|
        { auth::require_manager(&*app.get_till().await?).await?; repair::verify_data(app).await? };
    /// Clears the warning that the disk is failing.
    acknowledge_damage() -> () = |till| settings::acknowledge_damage(till).await?;
    /// Writes a zip of CSV and JSON Lines files into the directory, and returns its path.
    export_everything(directory: PathBuf) -> PathBuf = |app| bundles::export_everything(app, &directory).await?;
    export_support_bundle() -> Download = |app| bundles::export_support_bundle(app).await?;
}
