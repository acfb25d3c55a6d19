//! Choosing and running the repair for each kind of damage.

use std::sync::Weak;
use std::time::Duration;

use futures_util::FutureExt;
use roshid_backup::recovery::RecoveryRequest;
use roshid_domain::{Error, ErrorCode, Result};
use roshid_store::disk_health;
use roshid_sync::repair;
use roshid_sync::runner::{self, SyncOutcome};
use tokio::sync::mpsc;

use crate::app::{App, AppState};
use crate::recovery::run_recovery;
use crate::verification::{REPAIR_COOLDOWN, Verification, verify_open_data};

/// Checks every page, record and figure, and repairs what is damaged from any good copy.
pub async fn verify_data(app: &App) -> Result<Verification> {
    let mut recovered_count = 0;
    let mut verification = match verify_open_data(&*app.get_data().await?, Duration::ZERO).await {
        Err(error) if error.is_damage() => {
            let report = run_recovery(app, RecoveryRequest::default()).await?;
            recovered_count = u64::from(report.is_till_rebuilt) + u64::from(report.is_server_rebuilt);
            verify_open_data(&*app.get_data().await?, Duration::ZERO).await?
        }
        result => result?,
    };
    let count_unreadable = async || {
        Ok::<_, Error>(u64::from(disk_health::get_disk_health(app.get_till().await?.store()).await?.unreadable_count))
    };
    let unreadable_before = count_unreadable().await?;
    if unreadable_before > 0 && recovered_count == 0 {
        run_recovery(app, RecoveryRequest::default()).await?;
    }
    verification.unreadable_count = count_unreadable().await?;
    verification.repaired_count += recovered_count + unreadable_before.saturating_sub(verification.unreadable_count);
    Ok(verification)
}

/// Repairs the kind of damage that `code` names, with the least work that can. `RecordLost` stands for records
/// that have just gone into quarantine, which a backup may have.
pub async fn repair_damage(app: &App, code: ErrorCode) -> Result<()> {
    let needs_recovery = match (code, app.get_till().await) {
        (ErrorCode::RecordLost, _) | (_, Err(_)) => true,
        (ErrorCode::RecordDamaged, Ok(till)) => {
            match repair::verify_records(till.sync_client(), Duration::ZERO).await {
                Err(error) if error.is_damage() => true,
                result => result?.quarantined_count > 0,
            }
        }
        _ => return verify_data(app).await.map(drop),
    };
    if needs_recovery {
        run_recovery(app, RecoveryRequest::default()).await?;
    }
    Ok(())
}

/// One sync, with a repair and a second try if it meets damage in the till or in the embedded server.
pub async fn sync_with_repair(app: &App, timeout: Duration) -> Result<SyncOutcome> {
    let (data, till) = (app.get_data().await?, app.get_till().await?);
    let unreadable_before = disk_health::get_disk_health(till.store()).await?.unreadable_count;
    let first = runner::sync_once(till.sync_client(), timeout).await?;
    let server = data.embedded_server.get_running_server().await;
    let damage = if server.is_some_and(|server| server.wait_for_damage().now_or_never().is_some()) {
        ErrorCode::DatabaseDamaged
    } else if disk_health::get_disk_health(till.store()).await?.unreadable_count > unreadable_before {
        ErrorCode::RecordLost
    } else {
        return Ok(first);
    };
    repair_damage(app, damage).await?;
    let second = runner::sync_once(app.get_till().await?.sync_client(), timeout).await?;
    Ok(SyncOutcome {
        pushed_count: first.pushed_count + second.pushed_count,
        pulled_count: first.pulled_count + second.pulled_count,
        ..second
    })
}

/// Outside the tasks of `OpenData`, which a recovery waits for. It ends with the app.
pub(crate) async fn run_repair_loop(state: Weak<AppState>, mut requests: mpsc::Receiver<ErrorCode>) {
    while let Some(code) = requests.recv().await {
        let Some(app) = state.upgrade().map(App).filter(|app| !app.closing.is_cancelled()) else { return };
        if let Err(error) = repair_damage(&app, code).await {
            tracing::error!(%error, "damage could not be repaired");
        }
        drop(app);
        tokio::time::sleep(REPAIR_COOLDOWN).await;
        // What was reported meanwhile is mostly the same damage. Any other is reported again.
        while requests.try_recv().is_ok() {}
    }
}
