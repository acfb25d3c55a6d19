//! Running servers on a fresh database, with one shop and a clock that the test advances.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use roshid_domain::country::build_basic_settings;
use roshid_domain::{Millis, Money};
use roshid_server::{Options, PolicyChange, Server};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::client::{HttpClient, PASSWORD, START_TIME, Till};

pub const SHOP: &str = "corner";
pub const OWNER: &str = "owner@example.com";
pub const METRICS_TOKEN: &str = "for the operator";
pub const MINUTE: Millis = 60_000;
pub const DAY: Millis = 24 * 60 * MINUTE;

pub struct TestEnvironment {
    /// The first server, for administrative calls.
    pub server: Server,
    /// The SQLite path or the PostgreSQL address.
    pub database: String,
    /// A client with no token.
    pub client: HttpClient,
    pub shutdown: CancellationToken,
    clock: Arc<AtomicI64>,
}

/// Declares the tests `NAME::sqlite` and `NAME::postgres`, which run `async fn NAME(&TestEnvironment)`. Further
/// arguments are those of `tokio::test`.
macro_rules! test_on_each_database {
    ($name:ident $(, $($runtime_options:tt)+)?) => {
        mod $name {
            #[tokio::test($($($runtime_options)+)?)]
            async fn sqlite() {
                $crate::environment::run_on_sqlite(super::$name).await;
            }

            #[tokio::test($($($runtime_options)+)?)]
            #[ignore = "needs PostgreSQL; see scripts/with-postgres"]
            async fn postgres() {
                $crate::environment::run_on_postgres(super::$name).await;
            }
        }
    };
}
pub(crate) use test_on_each_database;

pub async fn run_on_sqlite(test: impl AsyncFn(&TestEnvironment)) {
    let directory = tempfile::tempdir().unwrap();
    run_on_database(directory.path().join("server.db").to_str().unwrap(), 1, test).await;
}

/// Two servers share the database.
pub async fn run_on_postgres(test: impl AsyncFn(&TestEnvironment)) {
    run_on_database(create_postgres_database().await.as_str(), 2, test).await;
}

pub async fn create_postgres_database() -> reqwest::Url {
    let cluster =
        std::env::var("ROSHID_TEST_POSTGRES").expect("ROSHID_TEST_POSTGRES is set; see scripts/with-postgres");
    let name = format!("roshid_{}", uuid::Uuid::now_v7().simple());
    let mut connection = PgConnection::connect(&cluster).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut connection).await.unwrap();
    let mut url = reqwest::Url::parse(&cluster).unwrap();
    url.set_path(&name);
    url
}

pub async fn run_on_database(database: &str, server_count: usize, test: impl AsyncFn(&TestEnvironment)) {
    run_with_options(database, server_count, |_| {}, test).await;
}

pub async fn run_with_options(
    database: &str,
    server_count: usize,
    configure: impl FnOnce(&mut Options),
    test: impl AsyncFn(&TestEnvironment),
) {
    let clock = Arc::new(AtomicI64::new(START_TIME));
    let shutdown = CancellationToken::new();
    let shared_clock = clock.clone();
    let mut options = Options {
        clock: Arc::new(move || shared_clock.load(Ordering::SeqCst)),
        metrics_token: Some(METRICS_TOKEN.into()),
        ..Options::default()
    };
    configure(&mut options);
    let open_futures = (0..server_count).map(|_| Server::open(database, options.clone()));
    let servers = futures_util::future::try_join_all(open_futures).await.unwrap();
    let mut urls = Vec::new();
    let mut server_tasks = JoinSet::new();
    let server = servers[0].clone();
    for server in servers {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let shutdown = shutdown.clone();
        urls.push(format!("http://{}", listener.local_addr().unwrap()));
        server_tasks.spawn(async move {
            server.serve(listener, None, shutdown).await;
            server.close().await;
        });
    }
    let environment =
        TestEnvironment { server, database: database.into(), client: HttpClient::new(urls), shutdown, clock };
    if environment.server.list_shops().await.unwrap().is_empty() {
        environment.add_shop(SHOP, OWNER).await;
    }
    test(&environment).await;
    environment.shutdown.cancel();
    server_tasks.join_all().await;
}

impl TestEnvironment {
    pub async fn add_shop(&self, handle: &str, owner: &str) {
        self.server.add_account(owner, PASSWORD).await.unwrap();
        self.server.add_shop(handle, owner, &build_basic_settings(handle, "BDT", None).unwrap()).await.unwrap();
    }

    /// A till that the owner signed in.
    pub async fn sign_in_owner_till(&self, id: i64) -> Till {
        self.client.sign_in(OWNER, id).await
    }

    /// A till signed in by a new account of the shop that is not its owner.
    pub async fn sign_in_clerk_till(&self, login: &str, id: i64) -> Till {
        self.server.add_account(login, PASSWORD).await.unwrap();
        self.server.set_account_shop(login, Some(SHOP)).await.unwrap();
        self.client.sign_in(login, id).await
    }

    pub fn advance_clock(&self, time: Millis) {
        self.clock.fetch_add(time, Ordering::SeqCst);
    }

    pub async fn set_frozen(&self, frozen: bool) {
        self.set_policy(PolicyChange { frozen: Some(frozen), ..PolicyChange::default() }).await;
    }

    pub async fn set_sale_limit(&self, limit: Option<u64>) {
        self.set_policy(PolicyChange { sale_limit: Some(limit), ..PolicyChange::default() }).await;
    }

    pub async fn set_refuse_oversell(&self, refuse: bool) {
        self.set_policy(PolicyChange { refuse_oversell: Some(refuse), ..PolicyChange::default() }).await;
    }

    async fn set_policy(&self, change: PolicyChange) {
        self.server.set_policy(SHOP, change).await.unwrap();
    }

    pub async fn get_totals(&self) -> (u64, Money) {
        let shop = self.server.get_shop(SHOP).await.unwrap();
        (shop.sale_count, shop.sales_total)
    }

    /// Every server's metrics, concatenated.
    pub async fn get_metrics_text(&self) -> String {
        let mut text = String::new();
        for url in &self.client.urls {
            let mut operator = HttpClient::new(vec![url.clone()]);
            operator.token = Some(METRICS_TOKEN.into());
            text += str::from_utf8(&operator.get("/metrics").await.body).unwrap();
        }
        text
    }

    /// The sum of one series over the servers.
    pub async fn get_metric(&self, series: &str) -> u64 {
        let text = self.get_metrics_text().await;
        text.lines().filter_map(|line| line.strip_prefix(series)?.trim().parse::<u64>().ok()).sum()
    }

    pub async fn wait_for_polls(&self, poll_count: u64) {
        while self.get_metric("roshid_polls_waiting").await < poll_count {
            tokio::time::sleep(std::time::Duration::from_millis(5)).await;
        }
    }
}
