//! The handle that syncing needs: a store, its outbox, a connector, and what this process knows of the connection.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use roshid_domain::ErrorCode;
use roshid_outbox::Outbox;
use roshid_outbox::transport::Transport;
use roshid_store::enrollment::get_enrollment;
use roshid_store::lock::lock_mutex;
use roshid_store::{Event, Result, Store};
use tokio::sync::Notify;

use crate::connector::{Connector, Endpoint};
use crate::damage_signal::DamageSignal;
use crate::page_size::PageSize;
use crate::push::RecordHost;
use crate::sync_error::SyncError;

pub struct SyncClient {
    pub(crate) store: Arc<Store>,
    pub(crate) outbox: Outbox<RecordHost>,
    pub(crate) connector: Arc<dyn Connector>,
    pub(crate) damage: Arc<DamageSignal>,
    pub(crate) page_size: PageSize,
    pub(crate) sync_requested: Notify,
    /// `None` until the first background pull has ended.
    last_pull_result: Mutex<Option<Result<(), SyncError>>>,
}

impl SyncClient {
    pub fn new(store: Arc<Store>, connector: Arc<dyn Connector>) -> Self {
        let damage = Arc::<DamageSignal>::default();
        Self {
            outbox: store.create_outbox(RecordHost { store: store.clone(), damage: damage.clone() }),
            store,
            connector,
            damage,
            page_size: PageSize::default(),
            sync_requested: Notify::new(),
            last_pull_result: Mutex::default(),
        }
    }

    pub async fn get_endpoint(&self) -> Result<Endpoint> {
        Endpoint::from_enrollment(get_enrollment(&self.store).await?, &self.store.clock)
    }

    pub(crate) async fn connect(&self, timeout: Duration) -> Result<Arc<dyn Transport>> {
        let endpoint = self.get_endpoint().await?;
        ErrorCode::SignedOut.ensure(endpoint.token.is_some(), "this till is signed out; sign in again")?;
        self.connector.connect(&endpoint, timeout)
    }

    /// Has the background sync try everything now, whatever its back-off.
    pub fn request_sync(&self) {
        self.outbox.retry_now();
        self.sync_requested.notify_one();
    }

    /// Resolves with the kind of damage once the background sync has met some.
    pub async fn wait_for_damage(&self) -> ErrorCode {
        self.damage.wait_for_damage().await
    }

    /// Why the last background pull did not reach the server.
    pub fn get_pull_error(&self) -> Option<SyncError> {
        self.get_pull_result().and_then(Result::err)
    }

    pub(crate) fn get_pull_result(&self) -> Option<Result<(), SyncError>> {
        lock_mutex(&self.last_pull_result).clone()
    }

    pub(crate) fn set_pull_result(&self, result: Result<(), SyncError>) {
        if lock_mutex(&self.last_pull_result).replace(result.clone()) != Some(result) {
            self.store.emit_event(Event::Queue);
        }
    }
}
