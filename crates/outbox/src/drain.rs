//! One drain: each eligible entry is attempted once, oldest first. A drain never sleeps.
//!
//! One request is in flight at a time, so the server receives entries in order. Meanwhile, the previous request's
//! outcomes are recorded and the next batch is prepared.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use sqlx::SqlitePool;

use crate::attempts::{self, ClaimFilter, Pass, StateUpdate};
use crate::backoff::{self, MAX_DELAY, to_millis};
use crate::batch::{Batch, BatchOutcome, ClaimedEntry, count_fitting_entries};
use crate::classify::{DeliveryError, Outcome, RetryAction};
use crate::environment::Environment;
use crate::error::Error;
use crate::host::{Delivery, Host};
use crate::queue;
use crate::signal::QueueSignal;
use crate::transport::Transport;

/// After this many consecutive requests with no final outcome, the drain probes for a server outage.
const ERROR_COUNT_BEFORE_PROBE: u32 = 3;
/// After a slower request the batch size is not doubled, since an unreliable link would probably drop a longer one.
const SLOW_REQUEST_MILLIS: i64 = 5_000;
/// Each failure on a slow link costs many seconds, so the batch size is divided by this rather than by 2.
const SLOW_SHRINK_FACTOR: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BackoffPolicy {
    /// Skips each entry whose backoff delay or probe interval has not ended.
    Apply,
    Ignore,
}

/// The error that stopped a drain early.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DrainError {
    pub cause: DeliveryError,
    /// Whether a user must intervene before delivery can resume.
    pub is_blocking: bool,
}

impl DrainError {
    fn new_transient(cause: DeliveryError) -> Self {
        Self { cause, is_blocking: false }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DrainReport {
    pub synced_count: usize,
    pub error: Option<DrainError>,
    pub retry_after: Option<Duration>,
}

/// The dependencies of a drain, and the state that persists from one drain to the next.
pub(crate) struct DrainContext<H> {
    pub host: H,
    pub writer: SqlitePool,
    pub environment: Arc<dyn Environment>,
    pub signal: Arc<QueueSignal>,
    batch_size: AtomicUsize,
    /// Whether any entry has had a final outcome since the last drain in which an entry had a transient error.
    has_progress_since_error: AtomicBool,
}

impl<H: Host> DrainContext<H> {
    pub fn new(host: H, writer: SqlitePool, environment: Arc<dyn Environment>) -> Self {
        Self {
            host,
            writer,
            environment,
            signal: Arc::default(),
            batch_size: AtomicUsize::new(H::PROTOCOL.max_batch_entries),
            has_progress_since_error: AtomicBool::new(false),
        }
    }

    pub fn get_backoff_delay(&self, failure_count: u32) -> Duration {
        backoff::get_delay(failure_count, self.environment.next_u64())
    }
}

/// The caller must hold the locks that exclude other drains.
pub(crate) async fn run_drain<H: Host>(
    context: &DrainContext<H>,
    transport: &dyn Transport,
    policy: BackoffPolicy,
) -> Result<DrainReport, Error> {
    attempts::release_claims(&mut *context.writer.acquire().await?, &[]).await?;
    let due_at = (policy == BackoffPolicy::Apply).then(|| context.environment.now());
    let mut drain = Drain::new(context, transport, due_at);
    drain.run_pass(Pass::Batched).await?;
    drain.run_pass(Pass::Isolated).await?;
    drain.finish().await
}

/// An entry that the server has acknowledged, rejected or blocked.
struct FinalOutcome {
    entry: ClaimedEntry,
    outcome: Outcome,
}

/// A transient error that may be specific to `entry`.
struct EntryError {
    entry: ClaimedEntry,
    cause: DeliveryError,
}

struct Drain<'a, H> {
    context: &'a DrainContext<H>,
    transport: &'a dyn Transport,
    due_at: Option<i64>,
    /// The last item that the current pass has claimed.
    last_claimed_item: i64,
    /// Claimed entries that are not in a batch yet.
    pending_entries: VecDeque<ClaimedEntry>,
    unrecorded_outcomes: Vec<FinalOutcome>,
    entry_errors: Vec<EntryError>,
    /// Items that were claimed but not transmitted.
    unsent_items: Vec<i64>,
    consecutive_error_count: u32,
    /// Whether any entry has had a final outcome.
    has_progress: bool,
    report: DrainReport,
}

impl<'a, H: Host> Drain<'a, H> {
    fn new(context: &'a DrainContext<H>, transport: &'a dyn Transport, due_at: Option<i64>) -> Self {
        Self {
            context,
            transport,
            due_at,
            last_claimed_item: 0,
            pending_entries: VecDeque::new(),
            unrecorded_outcomes: Vec::new(),
            entry_errors: Vec::new(),
            unsent_items: Vec::new(),
            consecutive_error_count: 0,
            has_progress: false,
            report: DrainReport::default(),
        }
    }

    fn is_stopped(&self) -> bool {
        self.report.error.is_some()
    }

    async fn run_pass(&mut self, pass: Pass) -> Result<(), Error> {
        if self.is_stopped() {
            return Ok(());
        }
        let (context, transport) = (self.context, self.transport);
        self.last_claimed_item = 0;
        let mut next_batch = self.prepare_batch(pass).await?;
        while let Some(batch) = next_batch {
            let started_at = context.environment.now();
            let record_and_prepare = async {
                self.record_outcomes().await?;
                self.prepare_batch(pass).await
            };
            let (result, prepared_batch) = tokio::join!(transport.send(batch.request.clone()), record_and_prepare);
            let outcome = batch.classify_result(&result, &H::PROTOCOL.codes);
            next_batch = prepared_batch?;
            let elapsed_millis = context.environment.now() - started_at;
            let must_split = matches!(outcome, BatchOutcome::Shared(Outcome::Offline(_, RetryAction::Halve(None))));
            if must_split {
                self.split_batch(batch.entries, next_batch.take(), elapsed_millis);
            } else {
                self.apply_batch_outcome(batch.entries, outcome, elapsed_millis);
            }
            if pass == Pass::Batched && self.consecutive_error_count >= ERROR_COUNT_BEFORE_PROBE && !self.is_stopped() {
                self.probe_for_outage().await?;
            }
            if self.is_stopped() {
                let remaining = next_batch.iter().flat_map(|batch| &batch.entries).chain(&self.pending_entries);
                self.unsent_items.extend(remaining.filter(|entry| !entry.was_transmitted).map(|entry| entry.item));
                break;
            }
            if must_split {
                next_batch = self.prepare_batch(pass).await?;
            }
        }
        Ok(self.record_outcomes().await?)
    }

    async fn claim_entries(&self, pass: Pass, after_item: i64, limit: usize) -> sqlx::Result<Vec<ClaimedEntry>> {
        let filter = ClaimFilter { pass, after_item, limit, due_at: self.due_at };
        attempts::claim_entries::<H>(&self.context.writer, filter).await
    }

    async fn prepare_batch(&mut self, pass: Pass) -> Result<Option<Batch>, Error> {
        let limit = match pass {
            Pass::Batched => self.context.batch_size.load(Relaxed),
            Pass::Isolated => 1,
        };
        if self.pending_entries.is_empty() {
            self.pending_entries = self.claim_entries(pass, self.last_claimed_item, limit).await?.into();
            self.last_claimed_item = self.pending_entries.back().map_or(self.last_claimed_item, |entry| entry.item);
        }
        let entry_count = count_fitting_entries::<H>(self.pending_entries.iter().take(limit));
        if entry_count == 0 {
            return Ok(None);
        }
        let entries = self.pending_entries.drain(..entry_count).collect();
        Ok(Some(Batch::new(&self.context.host, entries).await?))
    }

    /// Reduces the batch size, and returns `entries` and those of `next_batch` to the front of the pending entries.
    fn split_batch(&mut self, entries: Vec<ClaimedEntry>, next_batch: Option<Batch>, elapsed_millis: i64) {
        let factor = if elapsed_millis < SLOW_REQUEST_MILLIS { 2 } else { SLOW_SHRINK_FACTOR };
        self.context.batch_size.store((entries.len() / factor).max(1), Relaxed);
        let sent_entries = entries.into_iter().map(|entry| ClaimedEntry { was_transmitted: true, ..entry });
        let next_entries = next_batch.into_iter().flat_map(|batch| batch.entries);
        self.pending_entries = sent_entries.chain(next_entries).chain(self.pending_entries.drain(..)).collect();
    }

    fn apply_batch_outcome(&mut self, entries: Vec<ClaimedEntry>, outcome: BatchOutcome, elapsed_millis: i64) {
        let entry_count = entries.len();
        let outcomes = match outcome {
            BatchOutcome::Shared(outcome) => {
                if let Outcome::Offline(cause, action) = &outcome {
                    self.report.error = Some(DrainError::new_transient(cause.clone()));
                    if matches!(action, RetryAction::Halve(_)) {
                        self.context.batch_size.store(entry_count / 2, Relaxed);
                    }
                }
                vec![outcome; entry_count]
            }
            BatchOutcome::PerEntry(outcomes) => outcomes,
        };
        // `apply_entry_outcome` resets the count if any entry has a final outcome.
        self.consecutive_error_count += 1;
        for (entry, outcome) in entries.into_iter().zip(outcomes) {
            self.apply_entry_outcome(entry, outcome);
        }
        if self.consecutive_error_count == 0 && elapsed_millis < SLOW_REQUEST_MILLIS {
            self.context.batch_size.fetch_max((entry_count * 2).min(H::PROTOCOL.max_batch_entries), Relaxed);
        }
    }

    fn apply_entry_outcome(&mut self, entry: ClaimedEntry, outcome: Outcome) {
        match outcome {
            Outcome::BlockedAll(cause) => self.report.error = Some(DrainError { cause, is_blocking: true }),
            Outcome::Offline(cause, RetryAction::NotSent) => {
                if !entry.was_transmitted {
                    self.unsent_items.push(entry.item);
                }
                self.report.error = Some(DrainError::new_transient(cause));
            }
            Outcome::Offline(cause, RetryAction::Pause(retry_after) | RetryAction::Halve(retry_after @ Some(_))) => {
                self.report.retry_after = retry_after;
                self.report.error = Some(DrainError::new_transient(cause));
            }
            Outcome::Offline(cause, RetryAction::Halve(None) | RetryAction::Retry) => {
                self.entry_errors.push(EntryError { entry, cause });
            }
            Outcome::Synced { .. } | Outcome::Failed(_) | Outcome::BlockedOne(_) => {
                self.report.synced_count += usize::from(matches!(outcome, Outcome::Synced { .. }));
                self.has_progress = true;
                self.consecutive_error_count = 0;
                self.unrecorded_outcomes.push(FinalOutcome { entry, outcome });
            }
        }
    }

    /// Distinguishes poison entries at the head of the queue from a server outage, by sending one random later entry.
    /// The drain stops if that entry has no final outcome either.
    async fn probe_for_outage(&mut self) -> Result<(), Error> {
        let last_item = attempts::get_last_item(&self.context.writer).await?.unwrap_or(0);
        let unclaimed_span = (last_item - self.last_claimed_item).max(0).unsigned_abs();
        let random = self.context.environment.next_u64();
        let after_item = self.last_claimed_item + random.checked_rem(unclaimed_span).unwrap_or(0) as i64;
        let mut entries = self.claim_entries(Pass::Batched, after_item, 1).await?;
        if entries.is_empty() {
            // If no entry is pending either, only the prepared batch remains, and it serves as the probe.
            let Some(index) = (random as usize).checked_rem(self.pending_entries.len()) else { return Ok(()) };
            entries.extend(self.pending_entries.remove(index));
        }
        let batch = Batch::new(&self.context.host, entries).await?;
        let result = self.transport.send(batch.request.clone()).await;
        let outcome = batch.classify_result(&result, &H::PROTOCOL.codes);
        self.apply_batch_outcome(batch.entries, outcome, 0);
        if self.consecutive_error_count > 0 && !self.is_stopped() {
            self.report.error = self.entry_errors.last().map(|error| DrainError::new_transient(error.cause.clone()));
        }
        Ok(())
    }

    /// Writes the unrecorded outcomes in one transaction.
    async fn record_outcomes(&mut self) -> sqlx::Result<()> {
        let outcomes = std::mem::take(&mut self.unrecorded_outcomes);
        if outcomes.is_empty() {
            return Ok(());
        }
        let probe_at = self.context.environment.now() + to_millis(MAX_DELAY);
        let mut deliveries = Vec::new();
        let mut updates = Vec::new();
        for FinalOutcome { entry, outcome } in &outcomes {
            let item = entry.item;
            match outcome {
                Outcome::Synced { id } => deliveries.push(Delivery { item, id: *id, digest: entry.identity.digest }),
                Outcome::Failed(cause) => updates.push(StateUpdate::new_failed(item, cause)),
                Outcome::BlockedOne(cause) => updates.push(StateUpdate::new_blocked(item, cause, probe_at)),
                Outcome::Offline(..) | Outcome::BlockedAll(_) => {}
            }
        }
        let mut db = self.context.writer.begin_with("BEGIN IMMEDIATE").await?;
        if !deliveries.is_empty() {
            let items: Vec<i64> = deliveries.iter().map(|delivery| delivery.item).collect();
            attempts::remove_acknowledged(&mut db, &items).await?;
            self.context.host.record_deliveries(&mut db, &deliveries).await?;
        }
        attempts::update_states(&mut db, &updates).await?;
        queue::unblock_queue(&mut db).await?;
        db.commit().await?;
        self.context.signal.notify_subscribers();
        Ok(())
    }

    /// An error counts against its entry only if other entries had a final outcome; otherwise it indicates an outage.
    /// Afterwards, `entry_errors` has only the entries that back off individually.
    fn attribute_entry_errors(&mut self) {
        if !self.has_progress && !self.is_stopped() {
            let first_error = self.entry_errors.iter().find(|error| error.entry.error_count == 0);
            self.report.error = first_error.map(|error| DrainError::new_transient(error.cause.clone()));
        }
        // An entry that backs off individually is usually alone in its drain, so progress in earlier drains counts too.
        let has_progress = self.has_progress || self.context.has_progress_since_error.load(Relaxed);
        self.context.has_progress_since_error.store(has_progress && self.entry_errors.is_empty(), Relaxed);
        let are_errors_entry_specific = has_progress && !self.is_stopped();
        self.entry_errors.retain_mut(|EntryError { entry, .. }| {
            entry.error_count += u32::from(are_errors_entry_specific);
            entry.error_count > 0
        });
    }

    async fn finish(mut self) -> Result<DrainReport, Error> {
        self.attribute_entry_errors();
        let context = self.context;
        let mut db = context.writer.begin_with("BEGIN IMMEDIATE").await?;
        attempts::release_claims(&mut db, &self.unsent_items).await?;
        let mut updates = Vec::new();
        for EntryError { entry, cause } in &self.entry_errors {
            // The delay depends on `attempt_count`, since `error_count` is constant while no other entry is sent.
            let delay = context.get_backoff_delay(entry.attempt_count);
            updates.push(StateUpdate::new_waiting(entry, cause, context.environment.now() + to_millis(delay)));
        }
        attempts::update_states(&mut db, &updates).await?;
        match &self.report.error {
            Some(error) => queue::set_last_error(&mut db, error.is_blocking, &error.cause).await?,
            None => queue::unblock_queue(&mut db).await?,
        }
        db.commit().await?;
        context.signal.notify_subscribers();
        Ok(self.report)
    }
}
