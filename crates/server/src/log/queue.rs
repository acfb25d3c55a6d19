//! Group commit: requests that arrive while one transaction is being flushed to disk share the next.
//!
//! Each transaction runs in its own task, so a client that disconnects cannot cancel a commit or its notification.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use roshid_protocol::{Acknowledgement, MAX_BATCH_RECORDS, ProblemCode};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::append::{AppendMode, AppendOutcome, append_records};
use super::incoming::IncomingRecord;
use super::sender::Sender;
use crate::access::Caller;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::error::Result;
use crate::memory::Reservation;

/// The most jobs in one transaction, which bounds the latency of the first.
const MAX_GROUP_SIZE: usize = 64;
/// With this many jobs queued, an update of `last_contact` is dropped: it has no body, so no memory budget bounds it.
const MAX_CONTACT_BACKLOG: usize = 4096;

/// One result for each record, unless the transaction failed.
type JobResult = ApiResult<Vec<ApiResult<Acknowledgement>>>;

pub struct AppendQueue {
    context: Arc<Context>,
    jobs: Mutex<VecDeque<Job>>,
    transaction_permits: Semaphore,
}

/// One request's records. They stay charged to the memory budget until written, even if the client disconnects.
#[derive(Default)]
pub struct Submission {
    pub records: Vec<IncomingRecord>,
    _reservation: Option<Reservation>,
    _decode_permit: Option<OwnedSemaphorePermit>,
}

impl Submission {
    pub fn new(
        records: Vec<IncomingRecord>,
        reservation: Reservation,
        decode_permit: Option<OwnedSemaphorePermit>,
    ) -> Self {
        Self { records, _reservation: Some(reservation), _decode_permit: decode_permit }
    }
}

struct Job {
    sender: Sender,
    submission: Arc<Submission>,
    mode: AppendMode,
    result_channel: oneshot::Sender<JobResult>,
}

impl AppendQueue {
    pub fn new(context: Arc<Context>) -> Self {
        let transaction_permits = Semaphore::new(context.database.get_writer_count());
        Self { context, jobs: Mutex::default(), transaction_permits }
    }

    /// Returns once the records are on disk. `submission` has at most `MAX_BATCH_RECORDS` of them.
    pub async fn submit_records(
        self: &Arc<Self>,
        caller: &Caller,
        submission: Arc<Submission>,
        mode: AppendMode,
    ) -> JobResult {
        let result = self.enqueue_job(caller, submission, mode).await;
        let results = result.map_err(|_| ApiError::new(ProblemCode::Unavailable, "the server is shutting down"))??;
        self.context.metrics.count_rejected_records(&results);
        Ok(results)
    }

    /// Queues an update of the till's `last_contact` if that is stale, and does not wait for it.
    pub fn schedule_contact_update(self: &Arc<Self>, caller: &Caller) {
        if caller.is_last_contact_stale(self.context.now()) && self.lock_jobs().len() < MAX_CONTACT_BACKLOG {
            drop(self.enqueue_job(caller, Arc::default(), AppendMode::Normal));
        }
    }

    fn enqueue_job(
        self: &Arc<Self>,
        caller: &Caller,
        submission: Arc<Submission>,
        mode: AppendMode,
    ) -> oneshot::Receiver<JobResult> {
        let (result_channel, receiver) = oneshot::channel();
        let sender = Sender::from_caller(caller, self.context.now());
        self.lock_jobs().push_back(Job { sender, submission, mode, result_channel });
        // One task for each job, so every job is run. A task that finds the queue empty does nothing.
        self.context.tasks.spawn(self.clone().run_next_group());
        receiver
    }

    async fn run_next_group(self: Arc<Self>) {
        let _permit = self.transaction_permits.acquire().await;
        let group = self.take_next_group();
        if group.is_empty() {
            return;
        }
        // Errors from `send` are ignored: a till that has disconnected sends its records again.
        match self.commit_group(&group).await.map_err(ApiError::from) {
            Ok(outcomes) => {
                for (job, outcome) in group.into_iter().zip(outcomes) {
                    let _ = job.result_channel.send(Ok(outcome.results));
                    if let Some(commit) = outcome.commit {
                        self.context.metrics.count_logged_records(commit.get_record_count());
                        self.context.notifier.publish_commit(job.sender.shop, commit);
                    }
                }
            }
            Err(error) => {
                for job in group {
                    let _ = job.result_channel.send(Err(error.clone()));
                }
            }
        }
    }

    /// The oldest jobs, with at most `MAX_BATCH_RECORDS` records in total.
    fn take_next_group(&self) -> Vec<Job> {
        let mut jobs = self.lock_jobs();
        let mut group = Vec::new();
        let mut record_count = 0;
        while group.len() < MAX_GROUP_SIZE
            && let Some(job) = jobs.pop_front_if(|job| record_count + job.submission.records.len() <= MAX_BATCH_RECORDS)
        {
            record_count += job.submission.records.len();
            group.push(job);
        }
        // Every transaction locks shops in the same order, so none can deadlock with another.
        group.sort_by_key(|job| job.sender.shop);
        group
    }

    async fn commit_group(&self, group: &[Job]) -> Result<Vec<AppendOutcome>> {
        let mut connection = self.context.database.begin_write().await?;
        let mut outcomes = Vec::with_capacity(group.len());
        for Job { sender, submission, mode, .. } in group {
            outcomes
                .push(append_records(&mut connection, sender, &submission.records, *mode, self.context.now()).await?);
        }
        connection.commit().await?;
        Ok(outcomes)
    }

    fn lock_jobs(&self) -> MutexGuard<'_, VecDeque<Job>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
