//! The handle that a host holds. It outlives the data, which a recovery or the demo closes and reopens.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use roshid_backup::recovery::{RecoveryProgress, RecoveryReport};
use roshid_domain::{Error, ErrorCode, Result};
use roshid_store::lock::lock_mutex;
use roshid_till::queue::get_queue_summary;
use roshid_till::{Event, Till};
use tokio::sync::{Mutex as AsyncMutex, RwLock, broadcast, mpsc};
use tokio_util::sync::CancellationToken;

use crate::background::run_background_tasks;
use crate::open_data::OpenData;
use crate::options::Options;

/// Events that a slow subscriber may lag by before it is told to refresh everything.
const EVENT_CAPACITY: usize = 256;

#[derive(Clone)]
pub struct App(pub(crate) Arc<AppState>);

pub struct AppState {
    /// The real shop's data directory. The demo's is inside it.
    pub(crate) directory: PathBuf,
    pub(crate) options: Options,
    /// The open data, or why it could not be opened.
    pub(crate) data: RwLock<Result<Arc<OpenData>>>,
    /// Held by whatever changes the shop or its server.
    pub(crate) setup_lock: AsyncMutex<()>,
    pub(crate) recovery_report: Mutex<Option<RecoveryReport>>,
    pub(crate) proposed_recovery_code: AsyncMutex<Option<String>>,
    pub(crate) closing: CancellationToken,
    recovery_progress: Mutex<Option<RecoveryProgress>>,
    events: broadcast::Sender<Event>,
    repair_requests: mpsc::Sender<ErrorCode>,
}

impl Deref for App {
    type Target = AppState;

    fn deref(&self) -> &AppState {
        &self.0
    }
}

impl App {
    /// The data is not opened yet.
    pub(crate) fn new(directory: &Path, options: Options, repair_requests: mpsc::Sender<ErrorCode>) -> Self {
        Self(Arc::new(AppState {
            directory: directory.to_owned(),
            options,
            data: RwLock::new(Err(ErrorCode::NotReady.with_detail("the data is being opened"))),
            setup_lock: AsyncMutex::default(),
            recovery_report: Mutex::default(),
            proposed_recovery_code: AsyncMutex::default(),
            closing: CancellationToken::new(),
            recovery_progress: Mutex::default(),
            events: broadcast::Sender::new(EVENT_CAPACITY),
            repair_requests,
        }))
    }

    /// Waits while the data is being reopened.
    pub async fn get_data(&self) -> Result<Arc<OpenData>> {
        self.data.read().await.clone()
    }

    pub async fn get_till(&self) -> Result<Arc<Till>> {
        self.get_data().await?.get_till()
    }

    pub(crate) fn get_demo_directory(&self) -> PathBuf {
        self.directory.join("demo")
    }

    /// The demo's, while that exists.
    pub fn get_data_directory(&self) -> PathBuf {
        Some(self.get_demo_directory()).filter(|demo| demo.exists()).unwrap_or_else(|| self.directory.clone())
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.events.subscribe()
    }

    pub(crate) fn emit_event(&self, event: Event) {
        // It fails only if there is no subscriber.
        let _ = self.events.send(event);
    }

    /// `Some` while a recovery is running.
    pub fn get_recovery_progress(&self) -> Option<RecoveryProgress> {
        *lock_mutex(&self.recovery_progress)
    }

    pub(crate) fn set_recovery_progress(&self, progress: Option<RecoveryProgress>) {
        *lock_mutex(&self.recovery_progress) = progress;
        self.emit_event(Event::Session);
    }

    /// The report of the last recovery that this process ran, once.
    pub fn take_recovery_report(&self) -> Option<RecoveryReport> {
        lock_mutex(&self.recovery_report).take()
    }

    /// Whether quitting now would leave records waiting, or other tills without their server.
    pub async fn has_pending_work(&self) -> bool {
        let Ok(data) = self.get_data().await else { return false };
        let has_waiting_records =
            get_queue_summary(&data.tills).await.is_ok_and(|queue| queue.counts.waiting.records > 0);
        !data.is_demo && (has_waiting_records || data.embedded_server.get_shared_addresses().await.is_some())
    }

    pub async fn lock_till(&self) {
        if let Ok(till) = self.get_till().await {
            roshid_till::auth::lock(&till);
        }
    }

    /// Closes the data if it is open, lets `change` alter the directory, and opens whatever is there then.
    pub(crate) async fn reopen_data<T>(&self, change: impl AsyncFnOnce() -> Result<T>) -> Result<T> {
        let mut data = self.data.write().await;
        if let Ok(data) = &*data {
            data.close().await;
        }
        let result = change().await;
        *data = self.open_data().await;
        Event::ALL.into_iter().for_each(|event| self.emit_event(event));
        result.and_then(|value| data.as_ref().map(|_| value).map_err(Error::clone))
    }

    async fn open_data(&self) -> Result<Arc<OpenData>> {
        let data_directory = self.get_data_directory();
        let is_demo = data_directory != self.directory;
        let opening = OpenData::open(
            data_directory,
            is_demo,
            self.options.clone(),
            self.events.clone(),
            self.repair_requests.clone(),
        );
        let data = Arc::new(opening.await?);
        if self.options.background {
            data.spawn_task(run_background_tasks(data.clone()));
        }
        Ok(data)
    }

    pub async fn close(&self) {
        self.closing.cancel();
        if let Ok(data) = self.get_data().await {
            data.close().await;
        }
    }
}
