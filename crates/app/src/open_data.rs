//! One data directory while it is open: its tills, its embedded server and its backups.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use roshid_backup::Backups;
use roshid_backup::layout::DATA_LOCK;
use roshid_backup::recovery::is_interrupted;
use roshid_domain::{ErrorCode, Millis, Result};
use roshid_store::disk_health::record_damage;
use roshid_store::files::create_private_directory;
use roshid_store::lock::{FileLock, LockMode, lock_mutex};
use roshid_till::settings::{ServerKind, get_overview};
use roshid_till::{DataDirectory, Dependencies, Event, Till};
use tokio::sync::{broadcast, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::embedded_server::EmbeddedServer;
use crate::options::Options;

pub struct OpenData {
    pub tills: DataDirectory,
    pub(crate) data_directory: PathBuf,
    pub(crate) options: Options,
    pub(crate) events: broadcast::Sender<Event>,
    pub(crate) embedded_server: Arc<EmbeddedServer>,
    pub(crate) backups: Backups,
    pub(crate) is_demo: bool,
    /// Another computer on the network announces itself as this shop's main computer.
    pub(crate) has_rival_main: AtomicBool,
    repair_requests: mpsc::Sender<ErrorCode>,
    /// Keeps a recovery in another process out until the data is closed.
    data_lock: Mutex<Option<FileLock>>,
    cancellation: CancellationToken,
    tasks: TaskTracker,
}

impl OpenData {
    pub(crate) async fn open(
        data_directory: PathBuf,
        is_demo: bool,
        options: Options,
        events: broadcast::Sender<Event>,
        repair_requests: mpsc::Sender<ErrorCode>,
    ) -> Result<Self> {
        create_private_directory(&data_directory)?;
        let data_lock = FileLock::acquire(&data_directory.join(DATA_LOCK), LockMode::Shared).await?;
        ErrorCode::DatabaseDamaged
            .ensure(!is_interrupted(&data_directory), "a recovery was interrupted, and must finish")?;
        let embedded_server = Arc::new(EmbeddedServer::new(&data_directory, options.clone()));
        let dependencies =
            Dependencies { environment: options.environment.clone(), connector: embedded_server.clone() };
        let backups = Backups::new(&data_directory);
        if let Err(error) = backups.back_up_if_upgrading(options.environment.now()).await {
            tracing::warn!(%error, "the backup before an upgrade could not be made");
        }
        let data = Self {
            tills: DataDirectory::open(&data_directory, dependencies, events.clone()).await?,
            data_directory,
            options,
            events,
            embedded_server,
            backups,
            is_demo,
            has_rival_main: AtomicBool::new(false),
            repair_requests,
            data_lock: Mutex::new(Some(data_lock)),
            cancellation: CancellationToken::new(),
            tasks: TaskTracker::new(),
        };
        if let Err(error) = data.update_embedded_server().await {
            data.close().await;
            return Err(error);
        }
        Ok(data)
    }

    /// The current shop's.
    pub fn get_till(&self) -> Result<Arc<Till>> {
        Ok(self.tills.get_till()?)
    }

    /// The till's trusted time, or the wall clock's while there is no till.
    pub(crate) fn get_time(&self) -> Millis {
        self.get_till().map_or_else(|_| self.options.environment.now(), |till| till.store().get_clock_status().now)
    }

    pub(crate) fn emit_event(&self, event: Event) {
        // It fails only if there is no subscriber.
        let _ = self.events.send(event);
    }

    pub(crate) fn request_repair(&self, code: ErrorCode) {
        // If the channel is full, a repair is about to run anyway.
        let _ = self.repair_requests.try_send(code);
    }

    /// Runs `task` until the data is closed.
    pub(crate) fn spawn_task(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.cancellation.clone().run_until_cancelled_owned(task));
    }

    /// Runs the embedded server while the current shop uses it, or has tills to redirect to a hosted one.
    pub(crate) async fn update_embedded_server(&self) -> Result<()> {
        let Ok(till) = self.get_till() else { return Ok(()) };
        let overview = get_overview(&till).await?;
        let is_redirecting = async || {
            let result = self.embedded_server.redirect_tills(&till, &overview).await;
            result
                .inspect_err(|error| tracing::warn!(%error, "paired tills cannot be told of the move"))
                .unwrap_or(false)
        };
        match overview.server {
            ServerKind::BuiltIn => self.embedded_server.start(&till, &overview).await,
            ServerKind::Hosted if is_redirecting().await => {}
            ServerKind::Hosted | ServerKind::Paired => self.embedded_server.stop().await,
        }
        self.tills.reconnect();
        Ok(())
    }

    /// The embedded server shares the till's disk, so its damage counts toward the till's warning.
    pub(crate) async fn collect_server_damage(&self, till: &Till) -> Result<()> {
        let count = self.embedded_server.get_running_server().await.map_or(0, |server| server.take_damage_count());
        Ok(record_damage(till.store(), count).await?)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.cancellation.is_cancelled()
    }

    pub(crate) async fn close(&self) {
        self.cancellation.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        if let Ok(till) = self.get_till() {
            // It fails if the till's database is what is damaged, which its recovery then reports.
            let _ = self.collect_server_damage(&till).await;
        }
        self.embedded_server.stop().await;
        self.tills.close().await;
        lock_mutex(&self.data_lock).take();
    }
}
