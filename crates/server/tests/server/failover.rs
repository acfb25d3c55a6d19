//! PostgreSQL's connections stop responding without closing, as in a failover.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::future::join_all;
use sqlx::{Connection, Executor, PgConnection};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

use crate::client::Till;
use crate::environment::{TestEnvironment, create_postgres_database, run_on_database};

/// Far beyond the server's timeouts. It only turns a hang into a failure.
const TEST_TIMEOUT: Duration = Duration::from_secs(120);

/// Forwards to PostgreSQL. A blackholed connection forwards nothing more, and PostgreSQL's end of it stays open.
#[derive(Default)]
struct Proxy {
    /// Connections from earlier generations are blackholed.
    generation: AtomicUsize,
    blackholes_new_connections: AtomicBool,
    /// How many connections the server closed after they matched `trigger`.
    abandoned_count: AtomicUsize,
    /// A generation ends at the first read that starts with these bytes, which is not forwarded.
    trigger: std::sync::Mutex<Option<&'static [u8]>>,
}

impl Proxy {
    fn blackhole_connections(&self) {
        self.generation.fetch_add(1, Ordering::SeqCst);
    }

    async fn accept_connections(self: Arc<Self>, listener: TcpListener, upstream_port: u16) {
        let mut connections = JoinSet::new();
        while let Ok((client, _)) = listener.accept().await {
            let upstream = TcpStream::connect(("127.0.0.1", upstream_port)).await.unwrap();
            connections.spawn(self.clone().forward_bytes(client, upstream));
        }
    }

    async fn forward_bytes(self: Arc<Self>, mut client: TcpStream, mut upstream: TcpStream) -> std::io::Result<()> {
        let generation = self.generation.load(Ordering::SeqCst);
        let is_blackholed = self.blackholes_new_connections.load(Ordering::SeqCst);
        let (mut request, mut response) = (vec![0; 1 << 16], vec![0; 1 << 16]);
        client.set_nodelay(true).and(upstream.set_nodelay(true))?;
        loop {
            let (bytes, destination) = tokio::select! {
                length = client.read(&mut request) => (&request[..length?], &mut upstream),
                length = upstream.read(&mut response) => (&response[..length?], &mut client),
            };
            let matches = |trigger: &mut &[u8]| bytes.starts_with(trigger);
            if self.trigger.lock().unwrap().take_if(matches).is_some() {
                self.blackhole_connections();
                let _ = client.read_to_end(&mut Vec::new()).await;
                self.abandoned_count.fetch_add(1, Ordering::SeqCst);
                return std::future::pending().await;
            }
            if is_blackholed || generation != self.generation.load(Ordering::SeqCst) {
                return std::future::pending().await;
            }
            if bytes.is_empty() {
                return Ok(());
            }
            destination.write_all(bytes).await?;
        }
    }
}

async fn run_behind_proxy(test: impl AsyncFn(&TestEnvironment, &Proxy)) {
    let mut url = create_postgres_database().await;
    let proxy = Arc::new(Proxy::default());
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let upstream_port = url.port().unwrap();
    let port = listener.local_addr().unwrap().port();
    url.set_port(Some(port)).unwrap();
    let task = tokio::spawn(proxy.clone().accept_connections(listener, upstream_port));
    let test_run = run_on_database(url.as_str(), 1, async |environment| test(environment, &proxy).await);
    tokio::time::timeout(TEST_TIMEOUT, test_run).await.unwrap();
    task.abort();
}

async fn send_sales_concurrently(till: &Till, count: usize) -> Vec<String> {
    join_all(till.create_sales(count).iter().map(async |serialized| till.send_record(serialized).await.get_outcome()))
        .await
}

#[tokio::test]
#[ignore = "needs PostgreSQL; see scripts/with-postgres"]
async fn one_timeout_replaces_every_silent_connection() {
    run_behind_proxy(async |environment, proxy| {
        let till = environment.sign_in_owner_till(1).await;
        assert_eq!(send_sales_concurrently(&till, 40).await, ["200"; 40]);
        proxy.blackhole_connections();
        // If every connection was being released, they time out there, and this request may get a new one.
        assert!([200, 503].contains(&environment.client.get("/health").await.status));
        assert_eq!(send_sales_concurrently(&till, 40).await, ["200"; 40]);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; see scripts/with-postgres"]
async fn requests_get_503_during_an_outage_and_succeed_after_it() {
    run_behind_proxy(async |environment, proxy| {
        let till = environment.sign_in_owner_till(1).await;
        send_sales_concurrently(&till, 40).await;
        proxy.blackholes_new_connections.store(true, Ordering::SeqCst);
        proxy.blackhole_connections();
        assert_eq!(send_sales_concurrently(&till, 40).await, ["503 UNAVAILABLE"; 40]);
        proxy.blackholes_new_connections.store(false, Ordering::SeqCst);
        assert_eq!(send_sales_concurrently(&till, 40).await, ["200"; 40]);
        assert_eq!(environment.get_totals().await.0, 80);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; see scripts/with-postgres"]
async fn a_silent_commit_frees_the_shops_lock_and_the_resend_counts_once() {
    run_behind_proxy(async |environment, proxy| {
        let till = environment.sign_in_owner_till(1).await;
        let serialized = till.create_sale();
        *proxy.trigger.lock().unwrap() = Some(b"Q\0\0\0\x0bCOMMIT");
        assert_eq!(till.send_record(&serialized).await.get_outcome(), "503 UNAVAILABLE");
        assert_eq!(till.send_record(&serialized).await.get_outcome(), "200");
        assert_eq!(environment.get_totals().await.0, 1);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; see scripts/with-postgres"]
async fn a_connection_that_goes_silent_on_its_release_is_closed() {
    run_behind_proxy(async |environment, proxy| {
        // A single Sync message is the ping that sqlx sends when a connection is released.
        environment.sign_in_owner_till(1).await;
        *proxy.trigger.lock().unwrap() = Some(b"S\0\0\0\x04");
        while proxy.trigger.lock().unwrap().is_some() {
            environment.client.get("/health").await;
        }
        while proxy.abandoned_count.load(Ordering::SeqCst) == 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; see scripts/with-postgres"]
async fn a_shop_that_stays_locked_gets_503() {
    run_behind_proxy(async |environment, _| {
        let till = environment.sign_in_owner_till(1).await;
        let mut lock_holder = PgConnection::connect(&environment.database).await.unwrap();
        lock_holder.execute("BEGIN; SELECT * FROM shops FOR UPDATE").await.unwrap();
        assert_eq!(till.send_record(&till.create_sale()).await.get_outcome(), "503 UNAVAILABLE");
        lock_holder.execute("COMMIT").await.unwrap();
        assert_eq!(till.send_record(&till.create_sale()).await.get_outcome(), "200");
    })
    .await;
}
