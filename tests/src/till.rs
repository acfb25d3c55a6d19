//! A real till in a temporary directory, on real sockets, with its own clock.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use roshid_domain::ProductId;
use roshid_domain::records::CASH;
use roshid_store::maintenance;
use roshid_sync::connector::{NetworkConnector, REQUEST_TIMEOUT};
use roshid_sync::runner::{self, SyncOutcome};
use roshid_till::catalog::{self, ProductForm};
use roshid_till::enrollment::{self, Account};
use roshid_till::queue::{self, QueueItem, QueueList};
use roshid_till::reports::{self, Period};
use roshid_till::sales::{self, CheckoutResult, Order, OrderLine, TenderInput};
use roshid_till::{DataDirectory, Dependencies, Result, Till};
use tempfile::TempDir;
use tokio::sync::broadcast;
use tokio_util::task::AbortOnDropHandle;

use crate::{Clock, OWNER, PASSWORD, copy_directory, restore_directory};

/// Dereferences to the open shop's `Till`.
pub struct TestTill {
    pub data_directory: Arc<DataDirectory>,
    pub clock: Arc<Clock>,
    till: Arc<Till>,
    directory: TempDir,
}

impl Deref for TestTill {
    type Target = Till;

    fn deref(&self) -> &Till {
        &self.till
    }
}

impl TestTill {
    /// Signs in as the owner at `address`, and pulls the shop's settings and catalog.
    pub async fn join(address: &str) -> Self {
        let directory = TempDir::new().expect("a temporary directory");
        let clock = Arc::new(Clock::default());
        let data_directory = open_data_directory(directory.path(), &clock).await;
        enrollment::sign_in(&data_directory, &Account { address, login: OWNER, password: PASSWORD })
            .await
            .expect("the owner signs in");
        let till = data_directory.get_till().expect("a shop");
        assert_eq!(runner::pull_catalog(till.sync_client(), REQUEST_TIMEOUT).await, Ok(None));
        Self { data_directory, clock, till, directory }
    }

    pub fn get_data_path(&self) -> &Path {
        self.directory.path()
    }

    pub async fn sign_in(&mut self, address: &str, login: &str) -> Result<()> {
        enrollment::sign_in(&self.data_directory, &Account { address, login, password: PASSWORD }).await?;
        self.till = self.data_directory.get_till()?;
        Ok(())
    }

    /// Closes the till, calls `change` with its data path, and reopens it.
    pub async fn restart(&mut self, change: impl FnOnce(&Path)) {
        self.data_directory.close().await;
        change(self.directory.path());
        self.data_directory = open_data_directory(self.directory.path(), &self.clock).await;
        self.till = self.data_directory.get_till().expect("a shop");
    }

    pub async fn copy_data(&mut self) -> TempDir {
        let copy = TempDir::new().expect("a temporary directory");
        self.restart(|directory| copy_directory(directory, copy.path()).expect("a copy")).await;
        copy
    }

    pub async fn restore(&mut self, copy: &TempDir) {
        self.restart(|directory| restore_directory(copy.path(), directory).expect("the copy is restored")).await;
    }

    /// Runs the background sync loop until the handle is dropped.
    pub fn spawn_sync_loop(&self) -> AbortOnDropHandle<()> {
        let data_directory = self.data_directory.clone();
        AbortOnDropHandle::new(tokio::spawn(async move { match data_directory.run_sync_loop().await {} }))
    }

    /// Runs one sync, which may be incomplete.
    pub async fn try_sync(&self) -> SyncOutcome {
        runner::sync_once(self.sync_client(), REQUEST_TIMEOUT).await.expect("a sync ends without an error")
    }

    /// Runs one sync, and asserts that the pull is complete and the queue is empty.
    pub async fn sync_fully(&self) {
        let outcome = self.try_sync().await;
        assert!(outcome.is_pull_complete && outcome.error.is_none(), "{outcome:?}");
        assert_eq!(queue::is_queue_empty(self).await, Ok(true), "{:?}", self.list_queue_items().await);
    }

    /// The waiting, blocked and failed items, oldest first.
    pub async fn list_queue_items(&self) -> Vec<QueueItem> {
        queue::list_queue_items(&self.data_directory, None, None, None).await.expect("the queue")
    }

    /// The list and the error code of each queued sale. The code is empty if there is none.
    pub async fn list_queued_sales(&self) -> Vec<(QueueList, String)> {
        let sales = self.list_queue_items().await.into_iter().filter(|item| item.kind == "sale");
        sales.map(|item| (item.list, item.code.unwrap_or_default())).collect()
    }
}

async fn open_data_directory(directory: &Path, clock: &Arc<Clock>) -> Arc<DataDirectory> {
    let dependencies = Dependencies { environment: clock.clone(), connector: Arc::new(NetworkConnector) };
    Arc::new(
        DataDirectory::open(directory, dependencies, broadcast::Sender::new(16)).await.expect("the till's data opens"),
    )
}

/// One tender of `method` for the whole amount due.
pub fn build_single_tender(method: &str) -> Vec<TenderInput> {
    vec![TenderInput { method: method.into(), ..TenderInput::default() }]
}

/// Operations that most tests need, on any `Till`.
#[expect(async_fn_in_trait, reason = "only tests call these, and none of them spawns the call")]
pub trait TillTestExt {
    /// Adds a product named as its SKU. A blank `stock` leaves it uncounted.
    async fn create_product(&self, sku: &str, price: &str, stock: &str) -> ProductId;
    async fn change_product(&self, id: ProductId, form: ProductForm);
    /// Sells `quantity` of `sku` for cash.
    async fn create_sale(&self, sku: &str, quantity: u32) -> CheckoutResult;
    /// The count of all tills' sales that this till holds, and their total in minor units.
    async fn get_sales_totals(&self) -> (i64, i64);
    /// The projections without void entries, whose records may exist only on the till that created them.
    async fn dump_active_projections(&self) -> Vec<String>;
}

impl TillTestExt for Till {
    async fn create_product(&self, sku: &str, price: &str, stock: &str) -> ProductId {
        let [name, sku, price, stock] = [sku, sku, price, stock].map(|text| Some(text.to_owned()));
        let form = ProductForm { name, sku, price, stock, ..ProductForm::default() };
        catalog::save_product(self, self.generate_uuid(), None, form).await.expect("a new product").id
    }

    async fn change_product(&self, id: ProductId, form: ProductForm) {
        catalog::save_product(self, self.generate_uuid(), Some(id), form).await.expect("the product changes");
    }

    async fn create_sale(&self, sku: &str, quantity: u32) -> CheckoutResult {
        let lines = vec![OrderLine { code: sku.into(), quantity: Some(quantity.to_string()), price: None }];
        sales::sell_order(self, &Order { uuid: None, lines, tenders: build_single_tender(CASH) }).await.expect("a sale")
    }

    async fn get_sales_totals(&self) -> (i64, i64) {
        let summary = reports::get_summary(self, Period::default()).await.expect("a report");
        (summary.sales, summary.total.0)
    }

    async fn dump_active_projections(&self) -> Vec<String> {
        let mut projections = maintenance::dump_projections(self.store()).await.expect("the projections");
        projections.retain(|line| !(line.starts_with(r#"["entry","#) && line.ends_with(",1]")));
        projections
    }
}
