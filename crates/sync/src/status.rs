//! The status channel: reporting this till's queue, and learning what the other tills hold.

use std::time::Duration;

use roshid_domain::{ErrorCode, Millis};
use roshid_outbox::transport::Transport;
use roshid_protocol::{QueueCounts, ShopStatus, StatusReport, TillStatus};
use roshid_store::clock::ClockStatus;
use roshid_store::disk_health::{DiskHealth, get_disk_health};
use roshid_store::enrollment::{get_former_enrollment, set_former_enrollment};
use roshid_store::sync_log::{self, ServerState};
use roshid_store::{ReadTransaction, Result, Store, WriteTransaction};
use serde::Serialize;
use ts_rs::TS;

use crate::client::SyncClient;
use crate::connector::{Endpoint, REQUEST_TIMEOUT};
use crate::queue_totals::get_queue_counts;
use crate::repair::fetch_quarantined_records;
use crate::requests::{build_post_request, send_json_request};
use crate::sync_error::SyncError;

/// A till that has not been heard from for this long may hold sales that the others lack.
const STALE_AFTER_MILLIS: Millis = 5 * 60_000;
/// The server that this till replaced is usually switched off.
const FORMER_SERVER_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SyncState {
    /// The last pull reached the server.
    pub connected: bool,
    /// Why it did not.
    pub error: Option<SyncError>,
    pub last_contact: Option<Millis>,
    /// False on a new till until it has the settings and every product.
    pub catalogue_complete: bool,
    /// How many of the server's records this till has, and how many there are: the history's progress bar.
    pub pulled: i64,
    pub logged: i64,
    pub clock: ClockStatus,
    pub disk: DiskHealth,
    /// The letter of a till that has made itself the main computer in place of this till's server.
    pub replaced_by: Option<String>,
    /// Another till writes records that this version cannot read. They are kept for after the update.
    pub update_needed: bool,
    /// Stock, dues and reports may lack another till's records.
    pub stale: bool,
    /// Every till of the shop, this one included, as the server last told.
    pub tills: Vec<TillStatus>,
}

pub async fn get_sync_state(client: &SyncClient) -> Result<SyncState> {
    let disk = get_disk_health(&client.store).await?;
    let mut transaction = ReadTransaction::begin(&client.store).await?;
    let position = sync_log::get_pull_position(&mut transaction).await?;
    let ServerState { last_contact, last_log_id, tills, has_newer_records } =
        sync_log::get_server_state(&mut transaction).await?;
    let is_recent = |time: Option<Millis>| time.is_some_and(|time| transaction.now - time < STALE_AFTER_MILLIS);
    let is_up_to_date = |other: &TillStatus| {
        let QueueCounts { waiting, blocked, failed } = other.queue;
        waiting.records + blocked.records + failed.records == 0
            && is_recent(other.last_contact)
            && is_recent(last_contact)
    };
    let mut other_tills = tills
        .iter()
        .filter(|other| other.id != transaction.till_state.id && !other.revoked && other.last_contact.is_some());
    let pull_result = client.get_pull_result();
    Ok(SyncState {
        connected: pull_result == Some(Ok(())),
        error: pull_result.and_then(Result::err),
        last_contact,
        catalogue_complete: position.edit_cursor.is_none(),
        pulled: position.get_after_id(),
        logged: last_log_id,
        clock: transaction.clock.into(),
        disk,
        replaced_by: tills.iter().find(|other| other.took_over && !other.revoked).map(|other| other.code.clone()),
        update_needed: has_newer_records,
        stale: position.cursor.id < last_log_id || !other_tills.all(is_up_to_date),
        tills,
    })
}

/// Asks the server again about the other tills.
pub async fn refresh_tills(client: &SyncClient) -> Result<()> {
    exchange_status(client, &*client.connect(REQUEST_TIMEOUT).await?).await
}

pub(crate) async fn exchange_status(client: &SyncClient, transport: &dyn Transport) -> Result<()> {
    let status = send_status(transport, build_status_report(&client.store).await?).await?;
    if apply_status(&client.store, transport, status).await? {
        client.outbox.retry_now();
    }
    Ok(())
}

pub(crate) async fn build_status_report(store: &Store) -> Result<StatusReport> {
    let clock = ReadTransaction::begin(store).await?.clock;
    let now = (!clock.is_suspect).then_some(clock.anchor_time);
    Ok(StatusReport { queue: get_queue_counts(store).await?, took_over: false, now })
}

pub(crate) async fn send_status(transport: &dyn Transport, report: StatusReport) -> Result<ShopStatus> {
    send_json_request(transport, build_post_request("/pos/status", &report)?).await
}

/// Stores the list of tills, and exchanges good copies of damaged records with the server. Returns whether it queued any.
pub(crate) async fn apply_status(store: &Store, transport: &dyn Transport, status: ShopStatus) -> Result<bool> {
    sync_log::save_tills(store, &status.tills).await?;
    fetch_quarantined_records(store, transport).await?;
    if status.damaged.is_empty() {
        return Ok(false);
    }
    let mut transaction = WriteTransaction::begin(store).await?;
    let has_queued = sync_log::requeue_logged_records(&mut transaction, status.damaged).await?;
    transaction.commit().await?;
    Ok(has_queued)
}

/// After a take-over, tells the replaced server if it has come back, so that it and its tills warn their users.
pub(crate) async fn notify_former_server(client: &SyncClient) -> Result<()> {
    let Some(former) = get_former_enrollment(&client.store).await? else { return Ok(()) };
    let endpoint = Endpoint::from_enrollment(former, &client.store.clock)?;
    let transport = client.connector.connect(&endpoint, FORMER_SERVER_TIMEOUT)?;
    let is_notified = match send_status(&*transport, StatusReport { took_over: true, ..Default::default() }).await {
        // A server that is not updated yet ignores the member.
        Ok(status) => status.tills.iter().any(|till| till.took_over),
        Err(error) => error.code == ErrorCode::SignedOut,
    };
    if is_notified {
        let mut transaction = WriteTransaction::begin(&client.store).await?;
        set_former_enrollment(&mut transaction, None).await?;
        transaction.commit().await?;
    }
    Ok(())
}
