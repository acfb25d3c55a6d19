//! The handle to one shop's till: its store, its sync client, and who is at the counter.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use roshid_domain::{ErrorCode, ShopId, StaffId};
use roshid_outbox::Environment;
use roshid_store::lock::lock_mutex;
use roshid_store::maintenance::{initialize_store, open_store};
use roshid_store::{Event, ReadTransaction, Result, Store, WriteTransaction};
use roshid_sync::SyncClient;
use roshid_sync::connector::Connector;
use roshid_sync::repair::verify_records;
use tokio::sync::broadcast;
use uuid::Uuid;

use crate::authorization::{StaffSession, User};

/// Everything outside the till that it depends on.
#[derive(Clone)]
pub struct Dependencies {
    pub environment: Arc<dyn Environment>,
    pub connector: Arc<dyn Connector>,
}

pub struct Till {
    pub shop_id: ShopId,
    pub(crate) session: Mutex<StaffSession>,
    store: Arc<Store>,
    sync_client: SyncClient,
}

impl Till {
    /// Most callers open a `DataDirectory` instead.
    pub async fn open(path: &Path, dependencies: Dependencies, events: broadcast::Sender<Event>) -> Result<Self> {
        let store = Arc::new(open_store(path, dependencies.environment, events).await?);
        let sync_client = SyncClient::new(store.clone(), dependencies.connector);
        let till = Self { shop_id: store.shop_id, session: Mutex::default(), store, sync_client };
        if let Err(error) = till.initialize().await {
            till.close().await;
            return Err(error);
        }
        Ok(till)
    }

    async fn initialize(&self) -> Result<()> {
        match initialize_store(&self.store).await {
            Err(error) if error.code == ErrorCode::RecordDamaged => {
                verify_records(&self.sync_client, Duration::ZERO).await?;
                initialize_store(&self.store).await
            }
            result => result,
        }
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn sync_client(&self) -> &SyncClient {
        &self.sync_client
    }

    pub fn generate_uuid(&self) -> Uuid {
        self.store.generate_uuid()
    }

    /// `None` locks the till.
    pub(crate) fn set_current_staff(&self, staff: Option<StaffId>) {
        *lock_mutex(&self.session) = StaffSession { staff, ..StaffSession::default() };
        self.store.emit_event(Event::Session);
    }

    /// Fails if the till is locked, or has no settings yet.
    pub(crate) async fn begin_read(&self) -> Result<(ReadTransaction<'_>, User<'_>)> {
        let (transaction, user) = self.begin_read_unauthenticated().await?;
        require_unlocked(&transaction, &user)?;
        Ok((transaction, user))
    }

    /// Fails if the till is locked, or has no settings yet.
    pub(crate) async fn begin_write(&self) -> Result<(WriteTransaction<'_>, User<'_>)> {
        let mut transaction = WriteTransaction::begin(&self.store).await?;
        let user = self.attach_user(&mut transaction);
        require_unlocked(&transaction, &user)?;
        Ok((transaction, user))
    }

    pub(crate) async fn begin_read_unauthenticated(&self) -> Result<(ReadTransaction<'_>, User<'_>)> {
        let mut transaction = ReadTransaction::begin(&self.store).await?;
        let user = self.attach_user(&mut transaction);
        Ok((transaction, user))
    }

    pub(crate) async fn begin_write_unauthenticated(&self) -> Result<(WriteTransaction<'_>, User<'_>)> {
        let mut transaction = WriteTransaction::begin(&self.store).await?;
        let user = self.attach_user(&mut transaction);
        Ok((transaction, user))
    }

    /// Like `begin_read`, and fails for a cashier.
    pub(crate) async fn begin_manager_read(&self) -> Result<ReadTransaction<'_>> {
        let (transaction, user) = self.begin_read().await?;
        user.require_manager()?;
        Ok(transaction)
    }

    /// Like `begin_write`, and fails for a cashier.
    pub(crate) async fn begin_manager_write(&self) -> Result<WriteTransaction<'_>> {
        let (transaction, user) = self.begin_write().await?;
        user.require_manager()?;
        Ok(transaction)
    }

    fn attach_user<'t>(&'t self, transaction: &mut ReadTransaction<'t>) -> User<'t> {
        let user = User::from_session(&self.session, transaction);
        transaction.author = user.staff;
        user
    }
}

fn require_unlocked(transaction: &ReadTransaction<'_>, user: &User<'_>) -> Result<()> {
    ErrorCode::NotReady.ensure(transaction.shop.is_ready(), "the shop's settings have not arrived yet; sync first")?;
    user.get_role().map(drop)
}
