//! Syncing continuously: a drain loop, a pull loop and a status loop over one transport.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use roshid_domain::ErrorCode;
use roshid_outbox::classify::DeliveryError;
use roshid_outbox::transport::Transport;
use roshid_outbox::{backoff, queue};
use roshid_protocol::MAX_WAIT_SECONDS;
use roshid_store::{Event, Result, WriteTransaction};
use tokio::time::{Instant, timeout};

use crate::client::SyncClient;
use crate::connector::REQUEST_TIMEOUT;
use crate::pull::{PullOutcome, pull_page};
use crate::queue_totals::get_queue_counts;
use crate::status::{exchange_status, notify_former_server};
use crate::sync_error::{SyncError, build_signed_out_error};

/// A pull is retried at least this often, so that a restored connection is soon detected. An attempt costs a few bytes.
const MAX_PULL_BACKOFF: Duration = Duration::from_secs(15);
/// Long polls that come back empty are at least this far apart, in case a proxy does not hold them.
const MIN_POLL_INTERVAL: Duration = Duration::from_secs(1);
const STATUS_INTERVAL: Duration = Duration::from_secs(60);
/// A sale usually leaves the queue within this, and is then not worth reporting.
const STATUS_DEBOUNCE: Duration = Duration::from_secs(2);

/// Drop the future to stop.
pub async fn run_sync_loop(client: &SyncClient) -> Infallible {
    let transport = wait_for_transport(client).await;
    tokio::select! {
        never = client.outbox.run_drain_loop(&*transport) => never,
        never = run_pull_loop(client, &*transport) => never,
        never = forward_queue_changes(client) => never,
        never = run_status_loop(client, &*transport) => never,
    }
}

async fn wait_for_transport(client: &SyncClient) -> Arc<dyn Transport> {
    loop {
        let error = match client.connect(REQUEST_TIMEOUT).await {
            Ok(transport) => return transport,
            Err(error) if error.code == ErrorCode::SignedOut => {
                // A drain that was ending as the till signed out may have lifted the block.
                if let Err(error) = block_queue_as_signed_out(client).await {
                    tracing::warn!(%error, "the queue could not be marked as blocked");
                }
                SyncError::new_blocking(build_signed_out_error())
            }
            Err(error) => SyncError::new_transient(DeliveryError::new("UNREACHABLE", error)),
        };
        client.set_pull_result(Err(error));
        let _ = timeout(backoff::MAX_DELAY, client.sync_requested.notified()).await;
    }
}

async fn block_queue_as_signed_out(client: &SyncClient) -> Result<()> {
    let mut transaction = WriteTransaction::begin(&client.store).await?;
    queue::block_queue(&mut transaction, &build_signed_out_error()).await?;
    transaction.commit().await
}

async fn run_pull_loop(client: &SyncClient, transport: &dyn Transport) -> Infallible {
    let (mut failure_count, mut is_caught_up) = (0, false);
    loop {
        let started_at = Instant::now();
        let is_long_poll = std::mem::take(&mut is_caught_up);
        let max_wait = Duration::from_secs(if is_long_poll { MAX_WAIT_SECONDS } else { 0 });
        let result = tokio::select! {
            result = pull_page(client, transport, max_wait) => result,
            () = client.sync_requested.notified(), if is_long_poll => Ok(PullOutcome::More { record_count: 0 }),
        };
        let outcome = result.unwrap_or_else(|error| {
            client.damage.report_error(&error);
            PullOutcome::from_transient_error(DeliveryError::new("STORAGE", error))
        });
        let delay = match outcome {
            PullOutcome::Stopped { error, retry_after } => {
                failure_count += 1;
                let delay = backoff::get_delay(failure_count, client.store.environment.next_u64());
                let delay = if error.is_blocking { delay } else { delay.min(MAX_PULL_BACKOFF) };
                client.set_pull_result(Err(error));
                delay.max(retry_after.unwrap_or_default())
            }
            PullOutcome::Restarted => MIN_POLL_INTERVAL,
            PullOutcome::More { record_count } => {
                if record_count > 0 {
                    failure_count = 0;
                    client.set_pull_result(Ok(()));
                }
                // What is being pushed would only be pulled back, so its acknowledgements are awaited.
                let _ = timeout(REQUEST_TIMEOUT, client.outbox.wait_until_idle()).await;
                Duration::ZERO
            }
            PullOutcome::CaughtUp { record_count, .. } => {
                if std::mem::take(&mut failure_count) > 0 {
                    client.outbox.retry_now();
                }
                client.set_pull_result(Ok(()));
                is_caught_up = true;
                let is_empty_poll = is_long_poll && record_count == 0;
                if is_empty_poll { MIN_POLL_INTERVAL.saturating_sub(started_at.elapsed()) } else { Duration::ZERO }
            }
        };
        if !delay.is_zero() {
            let _ = timeout(delay, client.sync_requested.notified()).await;
        }
    }
}

async fn forward_queue_changes(client: &SyncClient) -> Infallible {
    let mut changes = client.store.queue_signal.subscribe();
    while changes.changed().await.is_ok() {
        client.store.emit_event(Event::Queue);
    }
    std::future::pending().await
}

/// Reports at every `STATUS_INTERVAL`, and when the queue's counts have changed and stayed so.
async fn run_status_loop(client: &SyncClient, transport: &dyn Transport) -> Infallible {
    let mut changes = client.store.queue_signal.subscribe();
    loop {
        let counts = get_queue_counts(&client.store).await.ok();
        let result = exchange_status(client, transport).await.inspect_err(|error| client.damage.report_error(error));
        let reported_counts = result.ok().and(counts);
        if let Err(error) = notify_former_server(client).await {
            tracing::warn!(%error, "the former server could not be notified");
        }
        let counts_changed = async {
            while changes.changed().await.is_ok() {
                tokio::time::sleep(STATUS_DEBOUNCE).await;
                if get_queue_counts(&client.store).await.ok() != reported_counts {
                    break;
                }
            }
        };
        let _ = timeout(STATUS_INTERVAL, counts_changed).await;
    }
}
