//! Backups as commands and as a daily task: who may make one, and repairing damage before it is copied.

use std::path::PathBuf;

use roshid_backup::{Backup, BackupStatus, Backups, DamagePolicy};
use roshid_domain::{ErrorCode, Result};
use roshid_till::{Event, auth};

use crate::app::App;
use crate::repair::repair_damage;

/// While the data cannot be opened, anyone may see what there is to restore.
pub async fn get_backup_status(app: &App) -> Result<BackupStatus> {
    let Ok(data) = app.get_data().await else {
        return Ok(Backups::new(&app.directory).get_status(app.options.environment.now()));
    };
    if let Ok(till) = data.get_till() {
        auth::require_manager(&till).await?;
    }
    Ok(data.backups.get_status(data.get_time()))
}

/// Makes a backup on this computer. `copy_backup` takes it to the second place.
pub async fn create_backup(app: &App) -> Result<Backup> {
    auth::require_manager(&*app.get_till().await?).await?;
    let data = app.get_data().await?;
    let result = match data.backups.create(DamagePolicy::Refuse, data.get_time()).await {
        Err(error) if error.is_damage() => {
            repair_damage(app, ErrorCode::DatabaseDamaged).await?;
            let data = app.get_data().await?;
            data.backups.create(DamagePolicy::OmitFromServer, data.get_time()).await
        }
        result => result,
    };
    app.emit_event(Event::Backups);
    result?.ok_or_else(|| ErrorCode::NoShop.with_detail("there is no shop to back up"))
}

pub async fn copy_backup(app: &App) -> Result<()> {
    let data = app.get_data().await?;
    let result = data.backups.copy_newest(data.get_time()).await;
    app.emit_event(Event::Backups);
    Ok(result?)
}

/// Makes a backup, and copies it to the second place.
pub async fn create_and_copy_backup(app: &App) -> Result<Backup> {
    let backup = create_backup(app).await?;
    copy_backup(app).await.map(|()| backup)
}

/// `is_synced` is the owner's word that another program copies the directory to the internet.
pub async fn set_second_place(app: &App, directory: Option<PathBuf>, is_synced: bool) -> Result<()> {
    let data = app.get_data().await?;
    auth::require_owner(&*data.get_till()?).await?;
    data.backups.set_second_place(directory, is_synced).await?;
    app.emit_event(Event::Backups);
    Ok(())
}
