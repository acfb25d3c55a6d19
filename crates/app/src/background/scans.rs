//! Finding damage in the background: a slow daily scan, and what syncing and serving come across.

use std::time::Duration;

use futures_util::FutureExt;
use roshid_domain::{ErrorCode, Millis, Result};
use roshid_store::disk_health;
use roshid_till::Event;

use crate::events::wait_for_event;
use crate::open_data::OpenData;
use crate::verification::{REPAIR_COOLDOWN, verify_open_data};

/// After the day's backup, which is the more urgent.
const FIRST_SCAN_DELAY: Duration = Duration::from_secs(5 * 60);
const SCAN_CHECK_INTERVAL: Duration = Duration::from_secs(60 * 60);
const SCAN_INTERVAL_MILLIS: Millis = 24 * 60 * 60 * 1000;
/// Between chunks of a few milliseconds each, so that a background scan takes a small share of one core.
const SCAN_PAUSE: Duration = Duration::from_millis(100);
pub(super) async fn run_scan_loop(data: &OpenData) {
    tokio::time::sleep(FIRST_SCAN_DELAY).await;
    loop {
        match scan_if_due(data).await {
            Ok(false) => {}
            Ok(true) => data.request_repair(ErrorCode::RecordLost),
            Err(error) if error.is_damage() => data.request_repair(ErrorCode::DatabaseDamaged),
            Err(error) => tracing::warn!(%error, "the background scan failed"),
        }
        tokio::time::sleep(SCAN_CHECK_INTERVAL).await;
    }
}

/// Returns whether a record went into quarantine.
async fn scan_if_due(data: &OpenData) -> Result<bool> {
    let Ok(till) = data.get_till() else { return Ok(false) };
    data.collect_server_damage(&till).await?;
    let verified_at = disk_health::get_disk_health(till.store()).await?.verified_at;
    let is_due = verified_at.is_none_or(|time| !(0..SCAN_INTERVAL_MILLIS).contains(&(data.get_time() - time)));
    Ok(is_due && verify_open_data(data, SCAN_PAUSE).await?.unreadable_count > 0)
}

/// Passes on the damage that syncing and serving meet.
pub(super) async fn watch_for_damage(data: &OpenData) {
    let mut events = data.events.subscribe();
    loop {
        let (till, server) = (data.get_till().ok(), data.embedded_server.get_running_server().await);
        tokio::select! {
            Some(code) = async { Some(till?.sync_client().wait_for_damage().await) } => data.request_repair(code),
            Some(()) = async { server?.wait_for_damage().map(Some).await } => {
                data.request_repair(ErrorCode::DatabaseDamaged);
                tokio::time::sleep(REPAIR_COOLDOWN).await;
            }
            // The shop or its server may have changed.
            () = wait_for_event(&mut events, Event::Session) => {}
        }
    }
}
