//! Running a recovery: closing the data, holding it exclusively, and opening it again.

use std::path::PathBuf;
use std::time::Duration;

use roshid_backup::layout::DATA_LOCK;
use roshid_backup::recovery::{
    OpenShop, Recovery, RecoveryPreview, RecoveryReport, RecoveryRequest, is_interrupted, preview_recovery,
    save_if_deleted,
};
use roshid_domain::{ErrorCode, Result};
use roshid_store::lock::{FileLock, LockMode, lock_mutex};
use roshid_store::{disk_health, merge};
use roshid_sync::connector::NetworkConnector;
use roshid_sync::runner;
use roshid_till::{Dependencies, Event, auth, settings};

use crate::app::App;
use crate::recovery_code::confirm_recovery_code;

/// Long enough for a short command in another process to end.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);
/// For each request to the server after a recovery. One that does not answer is asked at the next sync.
const PULL_TIMEOUT: Duration = Duration::from_secs(10);

/// Anyone may restore at first run, or when the data is too damaged to check a PIN. Otherwise the owner may.
async fn authorize_restore(app: &App) -> Result<()> {
    let Ok(data) = app.get_data().await else { return Ok(()) };
    ErrorCode::NotInDemo.ensure(!data.is_demo, "leave the demo shop first")?;
    let Ok(till) = data.get_till() else { return Ok(()) };
    match auth::require_owner(&till).await {
        Err(error) if matches!(error.code, ErrorCode::OwnerOnly | ErrorCode::Locked) => Err(error.0),
        _ => Ok(()),
    }
}

pub async fn preview_restore(app: &App, backup: PathBuf, recovery_code: Option<String>) -> Result<RecoveryPreview> {
    let _setup_guard = app.setup_lock.lock().await;
    authorize_restore(app).await?;
    let open_shop = match app.get_till().await {
        Ok(till) => Some(OpenShop::read(&till).await?),
        Err(_) => None,
    };
    let request = RecoveryRequest { backup: Some(backup), recovery_code };
    Ok(preview_recovery(&app.directory, request, open_shop, app.options.environment.now()).await?)
}

pub async fn restore_backup(app: &App, backup: PathBuf, recovery_code: Option<String>) -> Result<RecoveryReport> {
    authorize_restore(app).await?;
    let request = RecoveryRequest { backup: Some(backup), recovery_code: recovery_code.clone() };
    request.check_backup_opens(&app.directory).await?;
    let report = run_recovery(app, request).await?;
    // The backup may open with an earlier code than the shop's present one, which is then asked for.
    if let Some(code) = recovery_code
        && let Err(error) = confirm_recovery_code(app, &code).await
    {
        tracing::info!(%error, "the code that opened the backup was not confirmed");
    }
    Ok(report)
}

pub fn dismiss_recovery_report(app: &App) -> Result<()> {
    RecoveryReport::dismiss(&app.get_data_directory())?;
    app.emit_event(Event::Session);
    Ok(())
}

pub(crate) async fn run_recovery(app: &App, request: RecoveryRequest) -> Result<RecoveryReport> {
    let _setup_guard = app.setup_lock.lock().await;
    if let Ok(till) = app.get_till().await
        && let Err(error) = save_if_deleted(&till, &app.get_data_directory()).await
    {
        tracing::error!(%error, "the deleted database could not be copied");
    }
    let result = app.reopen_data(async || run_exclusively(app, request).await).await;
    let result = match result {
        // The window's background sync does this by itself.
        Ok(report) if !app.options.background => pull_missing_records(app, report).await,
        result => result,
    };
    app.set_recovery_progress(None);
    result.inspect(|report| *lock_mutex(&app.recovery_report) = Some(report.clone()))
}

async fn run_exclusively(app: &App, request: RecoveryRequest) -> Result<RecoveryReport> {
    let data_directory = app.get_data_directory();
    let lock = FileLock::acquire_within(&data_directory.join(DATA_LOCK), LockMode::Exclusive, LOCK_TIMEOUT).await?;
    let _lock = lock.ok_or_else(|| {
        ErrorCode::DataInUse.with_detail("another Roshid window or command has this data open; close it and try again")
    })?;
    let on_progress = |progress| {
        app.set_recovery_progress(Some(progress));
        Ok(())
    };
    let dependencies =
        Dependencies { environment: app.options.environment.clone(), connector: std::sync::Arc::new(NetworkConnector) };
    let recovery = Recovery { data_directory: &data_directory, dependencies, on_progress: &on_progress };
    if request.backup.is_none()
        && is_interrupted(&data_directory)
        && let Some(report) = recovery.resume().await?
    {
        return Ok(report);
    }
    Ok(recovery.run(request).await?)
}

/// Asks the server for whatever the files did not have, so that the report is final.
async fn pull_missing_records(app: &App, mut report: RecoveryReport) -> Result<RecoveryReport> {
    if report.is_till_rebuilt || report.findings.unreadable_count > 0 {
        let till = app.get_till().await?;
        if let Err(error) = runner::pull_history(till.sync_client(), PULL_TIMEOUT).await {
            tracing::warn!(%error, "the server could not be asked for missing records");
        }
        report.findings.shop_name = settings::get_overview(&till).await?.shop_name;
        report.findings.unreadable_count = disk_health::get_disk_health(till.store()).await?.unreadable_count as usize;
        report.sale_count = merge::count_sales(till.store()).await?;
    }
    Ok(report)
}
