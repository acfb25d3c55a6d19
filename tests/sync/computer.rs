//! A computer that runs the whole app: a main computer, or a till that is paired with one.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use roshid_app::{App, Options, setup};
use roshid_domain::{ErrorCode, Result};
use roshid_sync::address::SHARING_PORT;
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_tests::programs::PIN;
use roshid_tests::{Clock, TillTestExt, wait_until};
use roshid_till::queue::{self, QueueList};
use roshid_till::{Till, auth};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::shop::{compute_rice_totals, seed_shop, sell_rice};

/// The whole app, with its background tasks running.
pub struct Computer {
    pub app: App,
    pub address: SocketAddr,
    pub clock: Arc<Clock>,
    pub directory: TempDir,
}

/// Returns a loopback address that no other test uses, so that every main computer can bind `SHARING_PORT`.
pub fn allocate_loopback_address() -> Ipv4Addr {
    static NEXT: AtomicU8 = AtomicU8::new(2);
    let [.., high, low] = std::process::id().to_be_bytes();
    Ipv4Addr::new(127, high, low, NEXT.fetch_add(1, Relaxed))
}

impl Computer {
    pub async fn new() -> Self {
        Self::with_address(allocate_loopback_address()).await
    }

    pub async fn with_address(address: Ipv4Addr) -> Self {
        let directory = TempDir::new().expect("a temporary directory");
        let clock = Arc::<Clock>::default();
        let options = Options { share_address: address.into(), environment: clock.clone(), ..Options::default() };
        Self {
            app: roshid_app::open_app(directory.path(), options).await,
            address: (address, SHARING_PORT).into(),
            clock,
            directory,
        }
    }

    /// Reopens the data after `app.close()`, waits for any recovery, and unlocks the till as the owner.
    pub async fn reopen(&mut self) {
        let options =
            Options { share_address: self.address.ip(), environment: self.clock.clone(), ..Options::default() };
        self.app = roshid_app::open_app(self.directory.path(), options).await;
        wait_until("no recovery is running", async || self.app.get_recovery_progress().is_none()).await;
        self.unlock().await;
    }

    pub async fn unlock(&self) {
        auth::unlock(&*self.get_till().await, None, PIN).await.expect("the owner's PIN");
    }

    /// Creates a shop, and returns its recovery code once the embedded server has its catalog.
    pub async fn start_shop(&self) -> String {
        let code = setup::start_shop(&self.app, "Corner shop", "BD", "Owner", PIN).await.expect("a shop");
        seed_shop(&*self.get_till().await).await;
        wait_until("the catalogue is on the server", async || self.list_queue_groups().await.is_empty()).await;
        code
    }

    pub async fn get_till(&self) -> Arc<Till> {
        self.app.get_till().await.expect("a shop")
    }

    pub async fn run(&self, command: &str, args: Value) -> Result<Value> {
        let request = json!({ "command": command, "args": args }).to_string();
        Ok(serde_json::from_str(roshid_app::run_command(&self.app, request.as_bytes()).await?.get())?)
    }

    pub async fn create_pairing_code(&self) -> String {
        let invitation = self.run("create_invitation", json!({ "owner": false })).await.expect("an invitation");
        invitation["code"].as_str().expect("a code").into()
    }

    pub async fn pair(&self, main_address: SocketAddr, code: &str) -> Result<(), ErrorCode> {
        setup::pair_till(&self.app, Some(main_address.to_string()), code).await.map_err(|error| error.code)
    }

    pub async fn join(&self, main: &Self) {
        assert_eq!(self.pair(main.address, &main.create_pairing_code().await).await, Ok(()));
        let till = self.get_till().await;
        assert_eq!(runner::pull_catalog(till.sync_client(), REQUEST_TIMEOUT).await, Ok(None));
        auth::unlock(&till, None, PIN).await.expect("the owner's PIN");
    }

    pub async fn sell_rice(&self, sale_count: usize) -> Vec<String> {
        sell_rice(&*self.get_till().await, sale_count).await
    }

    pub async fn list_queue_groups(&self) -> Vec<(QueueList, String)> {
        let data = self.app.get_data().await.expect("the data is open");
        let groups = queue::get_queue_summary(&data.tills).await.expect("the queue").groups;
        groups.into_iter().map(|group| (group.list, group.code.unwrap_or_default())).collect()
    }

    pub async fn wait_for_queue_state(&self, list: QueueList, code: &str) {
        wait_until(&format!("the queue shows {code}"), async || {
            self.list_queue_groups().await == [(list, code.into())]
        })
        .await;
    }

    pub async fn wait_for_sales(&self, sale_count: i64) {
        let is_settled = async || {
            self.get_till().await.get_sales_totals().await == compute_rice_totals(sale_count)
                && self.list_queue_groups().await.is_empty()
        };
        wait_until(&format!("a till has {sale_count} sales and an empty queue"), is_settled).await;
    }
}

/// A main computer with its recovery code, and a till that is paired with it.
pub async fn start_paired_computers() -> (Computer, String, Computer) {
    let main = Computer::new().await;
    let second = Computer::new().await;
    let recovery_code = main.start_shop().await;
    second.join(&main).await;
    (main, recovery_code, second)
}
