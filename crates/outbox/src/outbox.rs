//! The queue's handle, which runs one drain at a time, on demand or in a background loop.

use std::convert::Infallible;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sqlx::SqlitePool;
use tokio::sync::{Mutex, Notify};

use crate::attempts;
use crate::backoff::{MAX_DELAY, to_millis};
use crate::drain::{BackoffPolicy, DrainContext, DrainError, DrainReport, run_drain};
use crate::environment::Environment;
use crate::error::Error;
use crate::host::Host;
use crate::signal::QueueSignal;
use crate::transport::Transport;

pub struct Outbox<H> {
    context: DrainContext<H>,
    /// Locked during a drain, so that only one process sends at a time.
    lock_file: PathBuf,
    /// Locked during a drain, so that only one task of this process sends at a time.
    drain_lock: Mutex<()>,
    retry_requested: Notify,
}

/// When the background loop drains next.
struct NextDrain {
    delay: Duration,
    /// If it is true, a new entry does not end the delay.
    is_backoff: bool,
}

impl<H: Host> Outbox<H> {
    pub fn new(host: H, writer: SqlitePool, lock_file: PathBuf, environment: Arc<dyn Environment>) -> Self {
        let context = DrainContext::new(host, writer, environment);
        Self { context, lock_file, drain_lock: Mutex::new(()), retry_requested: Notify::new() }
    }

    /// Uses `signal`, which the host shares with the code that pushes entries.
    pub fn with_signal(mut self, signal: Arc<QueueSignal>) -> Self {
        self.context.signal = signal;
        self
    }

    pub fn signal(&self) -> &QueueSignal {
        &self.context.signal
    }

    /// Waits until no drain is running in this process.
    pub async fn wait_until_idle(&self) {
        drop(self.drain_lock.lock().await);
    }

    /// Makes the background loop send every entry now, ignoring backoff delays.
    pub fn retry_now(&self) {
        self.retry_requested.notify_one();
    }

    /// Attempts each eligible entry once, after any other drain of this database has ended. It is safe to cancel the
    /// future or to kill the process at any point.
    pub async fn drain(&self, transport: &dyn Transport, policy: BackoffPolicy) -> Result<DrainReport, Error> {
        let _task_lock = self.drain_lock.lock().await;
        let _process_lock = acquire_file_lock(&self.lock_file).await?;
        run_drain(&self.context, transport, policy).await
    }

    /// Drains whenever an entry is due. Drop the future to stop.
    pub async fn run_drain_loop(&self, transport: &dyn Transport) -> Infallible {
        let mut failure_count = 0;
        let mut policy = BackoffPolicy::Ignore;
        loop {
            let result = self.drain_and_schedule(transport, policy, &mut failure_count).await;
            let next_drain = result.unwrap_or_else(|error| {
                self.context.host.report_error(error);
                failure_count += 1;
                NextDrain { delay: self.context.get_backoff_delay(failure_count), is_backoff: true }
            });
            policy = tokio::select! {
                () = self.retry_requested.notified() => BackoffPolicy::Ignore,
                () = self.context.signal.pushed.notified(), if !next_drain.is_backoff => BackoffPolicy::Apply,
                () = tokio::time::sleep(next_drain.delay) => BackoffPolicy::Apply,
            };
        }
    }

    /// Runs one drain, and updates `failure_count`, the number of consecutive failed drains.
    async fn drain_and_schedule(
        &self,
        transport: &dyn Transport,
        policy: BackoffPolicy,
        failure_count: &mut u32,
    ) -> Result<NextDrain, Error> {
        let report = self.drain(transport, policy).await?;
        let DrainContext { writer, environment, signal, .. } = &self.context;
        let now = environment.now();
        let Some(DrainError { cause, is_blocking }) = report.error else {
            *failure_count = 0;
            let due_at = attempts::get_earliest_due_time(writer).await?;
            // An empty queue is polled too, since another process may add entries.
            let delay =
                due_at.map_or(MAX_DELAY, |due_at| Duration::from_millis(u64::try_from(due_at - now).unwrap_or(0)));
            return Ok(NextDrain { delay: delay.min(MAX_DELAY), is_backoff: false });
        };
        tracing::warn!(code = cause.code, detail = cause.detail, is_blocking, "the drain stopped");
        *failure_count = if report.synced_count > 0 { 1 } else { failure_count.saturating_add(1) };
        let backoff_delay = self.context.get_backoff_delay(if is_blocking { u32::MAX } else { *failure_count });
        let delay = backoff_delay.max(report.retry_after.unwrap_or_default());
        attempts::set_next_attempt_time(writer, now + to_millis(delay)).await?;
        signal.notify_subscribers();
        Ok(NextDrain { delay, is_backoff: true })
    }
}

/// The lock is released when the returned file is dropped.
async fn acquire_file_lock(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).write(true).truncate(false).open(path)?;
    if file.try_lock().is_ok() {
        return Ok(file);
    }
    tokio::task::spawn_blocking(|| file.lock().map(|()| file)).await?
}
