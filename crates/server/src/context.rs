//! The state that all requests and background tasks of one server share.

use std::sync::Arc;

use roshid_domain::Millis;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::database::Database;
use crate::error::Result;
use crate::memory::MemoryBudget;
use crate::metrics::Metrics;
use crate::notifier::ChangeNotifier;
use crate::options::Options;

/// Each password hash takes 19 MiB and a core, so a burst of sign-ins must not starve appends.
const MAX_CONCURRENT_HASHES: usize = 2;

pub struct Context {
    pub database: Database,
    pub options: Options,
    pub notifier: Arc<ChangeNotifier>,
    pub metrics: Metrics,
    pub memory: MemoryBudget,
    pub password_hash_permits: Arc<Semaphore>,
    /// Tasks that must finish even if the request that spawned them is dropped.
    pub tasks: TaskTracker,
    /// Cancelled when the server is closed or dropped.
    pub closing: CancellationToken,
}

impl Context {
    pub async fn open(address: &str, options: Options) -> Result<Arc<Self>> {
        let database = Database::open(address, options.create_if_missing, options.postgres_timeout).await?;
        let context = Self {
            notifier: Arc::default(),
            metrics: Metrics::new(&database.damage),
            memory: MemoryBudget::new(),
            password_hash_permits: Arc::new(Semaphore::new(MAX_CONCURRENT_HASHES)),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
            database,
            options,
        };
        if context.database.is_shared() {
            let watcher = context.notifier.clone().watch_other_processes(context.database.clone());
            context.tasks.spawn(context.closing.clone().run_until_cancelled_owned(watcher));
        }
        Ok(Arc::new(context))
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.database.close().await;
    }

    pub fn now(&self) -> Millis {
        self.options.clock.now()
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.closing.cancel();
    }
}
