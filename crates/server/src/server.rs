//! The public handle. Each method delegates to the module that implements it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use roshid_domain::records::Settings;
use roshid_domain::{Digest, ShopId};
use roshid_protocol::TillStatus;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::access::{self, LocalEnrollment};
use crate::admin::{self, PolicyChange, ShopStatistics};
use crate::context::Context;
use crate::error::Result;
use crate::log::{self, AppendQueue, VerifyReport};
use crate::options::Options;
use crate::tls::Tls;
use crate::{backup, certificate, http, status};

/// A `handle` that names an existing shop may also be that shop's id in hex.
#[derive(Clone)]
pub struct Server {
    context: Arc<Context>,
    append_queue: Arc<AppendQueue>,
}

impl Server {
    /// `database` is the path of a SQLite file, or a `postgres://` address.
    pub async fn open(database: &str, options: Options) -> Result<Self> {
        let context = Context::open(database, options).await?;
        let append_queue = Arc::new(AppendQueue::new(context.clone()));
        Ok(Self { context, append_queue })
    }

    /// Ends long polls, finishes the writes in progress, and closes the database.
    pub async fn close(&self) {
        self.context.close().await;
    }

    pub fn build_router(&self) -> Router {
        http::build_router(self.context.clone(), self.append_queue.clone())
    }

    /// Serves until `shutdown` is cancelled, then ends long polls and returns once the other requests are complete.
    pub async fn serve(&self, listener: TcpListener, tls: Option<Tls>, shutdown: CancellationToken) {
        http::serve(listener, self.build_router(), tls, self.context.options.write_timeout, shutdown).await;
    }

    /// The server's self-signed certificate, which is stored in the database. Tills can pair once it exists.
    pub async fn get_or_create_certificate(&self) -> Result<Tls> {
        certificate::get_or_create_certificate(&self.context.database).await
    }

    /// The fingerprint of the self-signed certificate. This never creates one.
    pub async fn get_own_fingerprint(&self) -> Result<Option<Digest>> {
        certificate::get_fingerprint(&self.context.database).await
    }

    pub async fn add_account(&self, login: &str, password: &str) -> Result<()> {
        access::add_account(&self.context, login, password).await
    }

    /// The account's tokens stay valid.
    pub async fn set_password(&self, login: &str, password: &str) -> Result<()> {
        access::set_password(&self.context, login, password).await
    }

    /// Moves an account to a shop, or to none. It has the owner's rights only in a shop that was created for it.
    pub async fn set_account_shop(&self, login: &str, handle: Option<&str>) -> Result<()> {
        access::set_account_shop(&self.context, login, handle).await
    }

    /// Makes the database agree with `enrollment`, and clears the shop's `moved_to`, in one transaction. Nothing is
    /// written if nothing differs.
    pub async fn enroll_local_till(&self, enrollment: &LocalEnrollment) -> Result<()> {
        access::enroll_local_till(&self.context, enrollment).await
    }

    /// The shop's tills with their last reports. Empty for an unknown shop.
    pub async fn list_tills(&self, shop: ShopId) -> Result<Vec<TillStatus>> {
        let mut connection = self.context.database.acquire_reader().await?;
        status::list_tills(&mut connection, shop).await
    }

    /// Creates a shop whose first record is `settings`.
    pub async fn add_shop(&self, handle: &str, owner_login: &str, settings: &Settings) -> Result<ShopId> {
        admin::add_shop(&self.context, handle, owner_login, settings).await
    }

    pub async fn set_policy(&self, handle: &str, change: PolicyChange) -> Result<()> {
        admin::set_policy(&self.context, handle, change).await
    }

    /// From now on the shop's requests, including waiting polls, get `SHOP_MOVED` with `address`.
    pub async fn set_moved_to(&self, shop: ShopId, address: &str) -> Result<()> {
        admin::set_moved_to(&self.context, shop, address).await
    }

    pub async fn get_shop(&self, handle: &str) -> Result<ShopStatistics> {
        admin::get_shop(&self.context, handle).await
    }

    pub async fn list_shops(&self) -> Result<Vec<ShopStatistics>> {
        admin::list_shops(&self.context).await
    }

    /// Writes a verified copy of a SQLite database to `path`, which must not exist yet. A record that fails its digest
    /// is repaired or quarantined, in the copy and in this database.
    pub async fn create_backup(&self, path: impl AsRef<Path>) -> Result<()> {
        backup::create_backup(&self.context, path.as_ref()).await
    }

    /// Checks SQLite's pages, then every record, and repairs or quarantines what is damaged. It sleeps for `pause`
    /// between chunks. Damage to pages, or to the structure of a log, is `Error::Damaged`.
    pub async fn verify_database(&self, pause: Duration) -> Result<VerifyReport> {
        log::verify_database(&self.context, pause).await
    }

    /// How many damaged records this process newly found since the last call, whether or not it repaired them.
    pub fn take_damage_count(&self) -> u64 {
        self.context.database.damage.take_unreported_count()
    }

    /// Resolves once any request or scan has failed with `Error::Damaged`, which only a rebuild repairs.
    pub async fn wait_for_damage(&self) {
        self.context.database.damage.wait_for_structural_damage().await;
    }
}
