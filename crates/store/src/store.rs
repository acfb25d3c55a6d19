//! The handle to one open database, with what this process caches of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use roshid_domain::clock::ClockReading;
use roshid_domain::{ErrorCode, ShopId};
use roshid_outbox::{Environment, Host, Outbox, QueueSignal};
use sqlx::Sqlite;
use sqlx::pool::PoolConnection;
use tokio::sync::broadcast;
use uuid::Uuid;

use crate::carts::CartDatabase;
use crate::clock::{ClockStatus, SharedClock};
use crate::database::Database;
use crate::error::Result;
use crate::event::Event;
use crate::files::append_suffix;
use crate::search_cache::SearchIndexCache;
use crate::shop_config::ShopConfigCache;

/// `maintenance::open_store` opens one.
pub struct Store {
    pub shop_id: ShopId,
    pub path: PathBuf,
    pub environment: Arc<dyn Environment>,
    pub clock: SharedClock,
    pub carts: CartDatabase,
    pub queue_signal: Arc<QueueSignal>,
    pub(crate) database: Database,
    pub(crate) shop_config: ShopConfigCache,
    pub(crate) product_index: SearchIndexCache,
    pub(crate) customer_index: SearchIndexCache,
    events: broadcast::Sender<Event>,
    has_cash_moved: AtomicBool,
    next_id: AtomicI64,
}

impl Store {
    pub(crate) async fn connect(
        path: &Path,
        environment: Arc<dyn Environment>,
        events: broadcast::Sender<Event>,
    ) -> Result<Self> {
        let database = Database::open(path).await?;
        let shop_id = match sqlx::query_scalar("SELECT shop FROM till").fetch_optional(&database.writer).await {
            Ok(Some(id)) => ShopId(id),
            result => {
                database.close().await;
                result?;
                return Err(ErrorCode::DatabaseDamaged
                    .with_subject(path.display(), "the till's row is missing")
                    .into());
            }
        };
        Ok(Self {
            shop_id,
            path: path.to_owned(),
            next_id: AtomicI64::new(environment.next_u64().cast_signed()),
            environment,
            clock: SharedClock::default(),
            carts: CartDatabase::new(path.with_extension("carts")),
            queue_signal: Arc::default(),
            database,
            shop_config: ShopConfigCache::default(),
            product_index: SearchIndexCache::default(),
            customer_index: SearchIndexCache::default(),
            events,
            has_cash_moved: AtomicBool::new(false),
        })
    }

    pub async fn close(&self) {
        self.carts.close().await;
        self.database.close().await;
    }

    /// A read-only connection, for a single query that needs no transaction.
    pub async fn acquire_reader(&self) -> sqlx::Result<PoolConnection<Sqlite>> {
        self.database.readers.acquire().await
    }

    /// The outbox over this database's queue.
    pub fn create_outbox<H: Host>(&self, host: H) -> Outbox<H> {
        let lock_path = self.path.with_extension("lock");
        Outbox::new(host, self.database.writer.clone(), lock_path, self.environment.clone())
            .with_signal(self.queue_signal.clone())
    }

    /// SQLite goes on committing to files that were deleted while it had them open.
    pub fn require_files(&self) -> Result<()> {
        let are_present = self.path.exists() && append_suffix(&self.path, "-wal").exists();
        let detail = || format!("{} or its write-ahead log has been deleted or moved", self.path.display());
        Ok(ErrorCode::DatabaseDamaged.ensure_with(are_present, detail)?)
    }

    pub fn emit_event(&self, event: Event) {
        // It fails only if there is no subscriber.
        let _ = self.events.send(event);
    }

    pub fn generate_uuid(&self) -> Uuid {
        let mut random_bytes = [0; 10];
        random_bytes[..8].copy_from_slice(&self.environment.next_u64().to_le_bytes());
        random_bytes[8..].copy_from_slice(&self.environment.next_u64().to_le_bytes()[..2]);
        let millis = u64::try_from(self.environment.now()).unwrap_or(0);
        uuid::Builder::from_unix_timestamp_millis(millis, &random_bytes).into_uuid()
    }

    /// Ids count up from a random start, so that an import's rows are adjacent on disk and compress well.
    pub fn generate_id<Id: From<i64>>(&self) -> Id {
        self.next_id.fetch_add(1, Relaxed).into()
    }

    pub(crate) fn read_clock(&self) -> ClockReading {
        ClockReading { wall_time: self.environment.now(), uptime: self.environment.get_uptime() }
    }

    /// Without a query, from the state that this process last saw.
    pub fn get_clock_status(&self) -> ClockStatus {
        self.clock.get_state().advance(self.read_clock()).into()
    }

    pub fn mark_cash_moved(&self) {
        self.has_cash_moved.store(true, Relaxed);
    }

    /// Whether a record made by this process has moved cash since the last call.
    pub fn take_cash_moved(&self) -> bool {
        self.has_cash_moved.swap(false, Relaxed)
    }
}
