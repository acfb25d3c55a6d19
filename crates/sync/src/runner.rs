//! Syncing once, for a command line or a test. It ignores back-off and never sleeps.

use std::time::Duration;

use roshid_domain::ErrorCode;
use roshid_outbox::transport::Transport;
use roshid_outbox::{BackoffPolicy, DrainError};
use roshid_store::Result;

use crate::client::SyncClient;
use crate::pull::{PullOutcome, pull_page};
use crate::repair::verify_records;
use crate::status::{apply_status, build_status_report, get_sync_state, notify_former_server, send_status};
use crate::sync_error::{SyncError, build_signed_out_error};

/// A restored server sends a till back to the start once. More often than this in one sync, something is broken.
const MAX_RESTARTS: usize = 3;
/// A poor link drops connections, so a sync goes on after this many pages in a row were cut off, each smaller.
const MAX_PAGE_RETRIES: usize = 4;

/// How one sync ended.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SyncOutcome {
    pub pushed_count: usize,
    pub pulled_count: usize,
    /// Why pushing or pulling stopped early.
    pub error: Option<SyncError>,
    pub is_pull_complete: bool,
}

/// Pushes and pulls until nothing more can move. `timeout` applies to each request.
pub async fn sync_once(client: &SyncClient, timeout: Duration) -> Result<SyncOutcome> {
    match push_and_pull(client, timeout).await {
        Err(error) if error.code == ErrorCode::RecordDamaged => {
            verify_records(client, Duration::ZERO).await?;
            push_and_pull(client, timeout).await
        }
        result => result,
    }
}

async fn push_and_pull(client: &SyncClient, timeout: Duration) -> Result<SyncOutcome> {
    let mut outcome = SyncOutcome::default();
    let transport = match client.connect(timeout).await {
        Err(error) if error.code == ErrorCode::SignedOut => {
            return Ok(SyncOutcome { error: Some(SyncError::new_blocking(build_signed_out_error())), ..outcome });
        }
        result => result?,
    };
    for _ in 0..MAX_RESTARTS {
        let drain_report = client.outbox.drain(&*transport, BackoffPolicy::Ignore).await?;
        outcome.pushed_count += drain_report.synced_count;
        let status_report = build_status_report(&client.store).await?;
        let (pull_result, status_result) =
            tokio::join!(pull_to_end(client, &*transport, &mut outcome), send_status(&*transport, status_report));
        let mut has_requeued = pull_result?;
        if let Ok(status) = status_result {
            has_requeued |= apply_status(&client.store, &*transport, status).await?;
        }
        if let Some(DrainError { cause, is_blocking }) = drain_report.error {
            outcome.error = Some(SyncError { is_blocking, ..SyncError::new_transient(cause) });
        }
        if !has_requeued {
            break;
        }
    }
    notify_former_server(client).await?;
    Ok(outcome)
}

/// Pulls the whole log, and sends nothing.
pub async fn pull_history(client: &SyncClient, timeout: Duration) -> Result<SyncOutcome> {
    let mut outcome = SyncOutcome::default();
    pull_to_end(client, &*client.connect(timeout).await?, &mut outcome).await?;
    Ok(outcome)
}

/// Pulls until the till has the shop's settings and catalogue. The history can follow while it sells.
pub async fn pull_catalog(client: &SyncClient, timeout: Duration) -> Result<Option<SyncError>> {
    let transport = client.connect(timeout).await?;
    while !get_sync_state(client).await?.catalogue_complete {
        if let PullOutcome::Stopped { error, .. } = pull_with_retries(client, &*transport).await? {
            return Ok(Some(error));
        }
    }
    Ok(None)
}

/// One page, requested again in smaller sizes if the connection drops. A timeout is retried only once.
async fn pull_with_retries(client: &SyncClient, transport: &dyn Transport) -> Result<PullOutcome> {
    let mut outcome = pull_page(client, transport, Duration::ZERO).await?;
    for retry_index in 0..MAX_PAGE_RETRIES {
        let PullOutcome::Stopped { error, retry_after: None } = &outcome else { break };
        if error.code != "CONNECTION_LOST" && (error.code != "TIMED_OUT" || retry_index > 0) {
            break;
        }
        outcome = pull_page(client, transport, Duration::ZERO).await?;
    }
    Ok(outcome)
}

/// Returns whether records were queued again for a restored server.
async fn pull_to_end(client: &SyncClient, transport: &dyn Transport, outcome: &mut SyncOutcome) -> Result<bool> {
    outcome.is_pull_complete = false;
    outcome.error = None;
    let mut restart_count = 0;
    while restart_count < MAX_RESTARTS {
        match pull_with_retries(client, transport).await? {
            PullOutcome::More { record_count } => outcome.pulled_count += record_count,
            PullOutcome::Restarted => restart_count += 1,
            PullOutcome::CaughtUp { record_count, has_requeued } => {
                outcome.pulled_count += record_count;
                outcome.is_pull_complete = true;
                return Ok(has_requeued);
            }
            PullOutcome::Stopped { error, .. } => {
                outcome.error = Some(error);
                break;
            }
        }
    }
    Ok(false)
}
