//! Following the server's log, and detecting that the server has lost part of it.
//!
//! A till skips the ids that it has acknowledgements for, yet computes the running hash through them. So every page
//! proves that the server still holds everything that this till has seen it log.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use roshid_domain::{Digest, Millis};
use roshid_outbox::classify::{DeliveryError, Outcome, RetryAction, classify_result};
use roshid_outbox::transport::{Request, Response, Transport};
use roshid_outbox::{Delivery, Host};
use roshid_protocol::{ChangesQuery, MAX_SKIP_RANGES, Problem, ProblemCode};
use roshid_store::enrollment::Enrollment;
use roshid_store::ingest::{IngestResult, detect_rollback, insert_new_records};
use roshid_store::sync_log::{self, PullPosition};
use roshid_store::{Event, Result, WriteTransaction};
use sqlx::Connection;

use crate::client::SyncClient;
use crate::page::{Page, build_page_request};
use crate::push::RecordHost;
use crate::sync_error::SyncError;

/// The most known ids that one request skips.
const MAX_KNOWN_IDS: usize = 50_000;
/// A long poll asks for few records, in case what wakes it is this till's own backlog.
const LONG_POLL_LIMIT: usize = 50;
/// The server's time in a page that took longer than this to arrive is too stale to set a clock by.
const MAX_TIME_DELAY_MILLIS: Millis = 8_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PullOutcome {
    More {
        record_count: usize,
    },
    CaughtUp {
        record_count: usize,
        /// The server had lost records, which are now in the queue again.
        has_requeued: bool,
    },
    /// The server was restored, so pulling starts again.
    Restarted,
    Stopped {
        error: SyncError,
        retry_after: Option<Duration>,
    },
}

impl PullOutcome {
    pub(crate) fn from_transient_error(error: DeliveryError) -> Self {
        Self::Stopped { error: SyncError::new_transient(error), retry_after: None }
    }

    fn new_invalid_page() -> Self {
        Self::from_transient_error(DeliveryError::new("NOT_A_RECEIPT", "the response is not a page of this shop's log"))
    }
}

/// Fetches one page, and stores it with its cursor in one transaction. If there is none, the server may hold the request
/// for `max_wait`.
pub async fn pull_page(client: &SyncClient, transport: &dyn Transport, max_wait: Duration) -> Result<PullOutcome> {
    let (position, known_digests) = read_pull_state(client).await?;
    if position.has_log_conflict {
        return restart_pull(client, position).await;
    }
    let wait = if known_digests.is_empty() && position.edit_cursor.is_none() { max_wait } else { Duration::ZERO };
    let query = build_query(position, &known_digests, client.page_size.get(), wait);
    let started_at = client.store.environment.now();
    let result = transport.send(Request { hold_time: wait, ..build_page_request(&query) }).await;
    let elapsed = client.store.environment.now() - started_at;
    let body = match &result {
        Ok(response) if response.status == 200 => response.body.clone(),
        Ok(response) if is_cursor_unknown(response) => return restart_pull(client, position).await,
        _ => return Ok(map_failure(client, classify_result(&result, None, &RecordHost::PROTOCOL.codes), wait)),
    };
    let shop = client.store.shop_id;
    let Some(page) = tokio::task::spawn_blocking(move || Page::parse(&body, shop, position.get_after_id())).await?
    else {
        return Ok(PullOutcome::new_invalid_page());
    };
    if position.edit_cursor.is_none() {
        let has_lost_tail = known_digests.last_key_value().is_some_and(|(id, _)| *id > page.header.last);
        match page.compute_end_hash(position.cursor, &known_digests) {
            Some(hash) if hash == page.header.next.hash && !has_lost_tail => {}
            Some(_) if !known_digests.is_empty() => return restart_pull(client, position).await,
            _ => return Ok(PullOutcome::new_invalid_page()),
        }
    }
    if wait.is_zero() {
        client.page_size.record_success(page.records.len(), elapsed);
    }
    // A long poll that comes back empty has spent its time on the server, before the time was read.
    let is_time_fresh = !page.header.clock_suspect && (page.records.is_empty() || elapsed < MAX_TIME_DELAY_MILLIS);
    store_page(client, position, page, is_time_fresh).await
}

/// The position, and the digests of the ids after it that this till has already.
async fn read_pull_state(client: &SyncClient) -> Result<(PullPosition, BTreeMap<i64, Digest>)> {
    let mut connection = client.store.acquire_reader().await?;
    let mut snapshot = connection.begin().await?;
    let position = sync_log::get_pull_position(&mut snapshot).await?;
    let known_digests = match position.edit_cursor {
        Some(_) => BTreeMap::new(),
        None => sync_log::list_known_digests(&mut snapshot, position.cursor.id, MAX_KNOWN_IDS).await?,
    };
    Ok((position, known_digests))
}

fn build_query(
    position: PullPosition,
    known_digests: &BTreeMap<i64, Digest>,
    page_size: usize,
    wait: Duration,
) -> ChangesQuery {
    let skip_ranges = list_skip_ranges(known_digests);
    // What follows a full run of known ids is probably known too.
    let is_full_run = known_digests.len() == MAX_KNOWN_IDS
        && skip_ranges.len() == 1
        && known_digests.contains_key(&(position.cursor.id + 1));
    let limit = if is_full_run { 1 } else { page_size };
    let query = ChangesQuery {
        after: position.get_after_id(),
        hash: position.edit_cursor.is_none().then_some(position.cursor.hash),
        edits: position.edit_cursor.is_some(),
        wait: wait.as_secs(),
        limit: Some(if wait.is_zero() { limit } else { limit.min(LONG_POLL_LIMIT) }),
        ..ChangesQuery::default()
    };
    query.with_skip_ranges(&skip_ranges)
}

fn list_skip_ranges(known_digests: &BTreeMap<i64, Digest>) -> Vec<RangeInclusive<i64>> {
    let ids: Vec<i64> = known_digests.keys().copied().collect();
    let runs = ids.chunk_by(|id, next| *id == next - 1).take(MAX_SKIP_RANGES);
    runs.filter_map(|run| Some(*run.first()?..=*run.last()?)).collect()
}

fn is_cursor_unknown(response: &Response) -> bool {
    serde_json::from_slice(&response.body).is_ok_and(|problem: Problem| problem.code == ProblemCode::CursorUnknown)
}

fn map_failure(client: &SyncClient, outcome: Outcome, wait: Duration) -> PullOutcome {
    match outcome {
        Outcome::Offline(error, action) => {
            if matches!(action, RetryAction::Halve(_)) && wait.is_zero() {
                client.page_size.record_failure();
            }
            let retry_after = match action {
                RetryAction::Halve(delay) | RetryAction::Pause(delay) => delay,
                RetryAction::NotSent | RetryAction::Retry => None,
            };
            PullOutcome::Stopped { error: SyncError::new_transient(error), retry_after }
        }
        Outcome::BlockedAll(error) | Outcome::BlockedOne(error) | Outcome::Failed(error) => {
            PullOutcome::Stopped { error: SyncError::new_blocking(error), retry_after: None }
        }
        Outcome::Synced { .. } => PullOutcome::More { record_count: 0 },
    }
}

async fn store_page(
    client: &SyncClient,
    position: PullPosition,
    page: Page,
    is_time_fresh: bool,
) -> Result<PullOutcome> {
    let mut transaction = WriteTransaction::begin(&client.store).await?;
    // Another process may have stored this page meanwhile.
    if sync_log::get_pull_position(&mut transaction).await? != position {
        return Ok(PullOutcome::More { record_count: 0 });
    }
    let (header, record_count) = (page.header, page.records.len());
    store_records(&mut transaction, page).await?;
    let is_at_end = header.next.id == header.last;
    if position.edit_cursor.is_some() {
        sync_log::set_edit_cursor(&mut transaction, (!is_at_end).then_some(header.next.id)).await?;
        transaction.emit_after_commit([Event::Session]);
    } else {
        sync_log::set_cursor(&mut transaction, header.next).await?;
    }
    if is_time_fresh && let Some(source) = Enrollment::read(&mut transaction).await?.get_time_source() {
        transaction.observe_time(header.now, source);
    }
    let has_log_conflict = sync_log::record_contact(&mut transaction, header.last).await?;
    let is_caught_up = is_at_end && position.edit_cursor.is_none() && !has_log_conflict;
    let has_requeued = is_caught_up && sync_log::requeue_missing_records(&mut transaction).await?;
    if header.next.id != position.get_after_id() || has_requeued {
        transaction.emit_after_commit([Event::Queue]);
    }
    transaction.commit().await?;
    if has_requeued {
        client.outbox.retry_now();
    }
    Ok(if is_caught_up {
        PullOutcome::CaughtUp { record_count, has_requeued }
    } else {
        PullOutcome::More { record_count }
    })
}

async fn store_records(transaction: &mut WriteTransaction<'_>, page: Page) -> Result<()> {
    let (identities, records): (Vec<_>, Vec<_>) =
        page.records.into_iter().map(|(id, stored)| ((id, stored.digest.0), stored)).unzip();
    let IngestResult { seqs, new_records } = insert_new_records(transaction, records).await?;
    let deliveries: Vec<_> =
        identities.into_iter().zip(seqs).map(|((id, digest), item)| Delivery { item, id, digest }).collect();
    sync_log::insert_deliveries(transaction, &deliveries).await?;
    detect_rollback(transaction, &new_records).await
}

async fn restart_pull(client: &SyncClient, position: PullPosition) -> Result<PullOutcome> {
    tracing::warn!("the server's log is not the one that this till knew; pulling it from the start");
    let mut transaction = WriteTransaction::begin(&client.store).await?;
    if sync_log::get_pull_position(&mut transaction).await? == position {
        sync_log::reset_log(&mut transaction).await?;
    }
    transaction.commit().await?;
    Ok(PullOutcome::Restarted)
}
