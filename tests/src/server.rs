//! The real server on loopback, on SQLite in a temporary directory. It can be stopped, and restored from a copy.

use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use roshid_domain::country::build_basic_settings;
use roshid_domain::records::Settings;
use roshid_outbox::Environment;
use roshid_server::{Options, PolicyChange, Server};
use tempfile::TempDir;
use tokio::net::TcpSocket;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::{Clock, copy_directory};

/// The handle of the shop that a test server starts with, and the account that owns it.
pub const SHOP: &str = "corner";
pub const OWNER: &str = "owner@example.com";
/// The password of every account.
pub const PASSWORD: &str = "a long test password 42";
pub(crate) const DATABASE_FILE_NAME: &str = "server.db";

pub struct TestServer {
    pub clock: Arc<Clock>,
    server: Server,
    directory: TempDir,
    /// Bound but not listening, so that no other test is assigned the port while the server is stopped.
    reserved_socket: TcpSocket,
    serving: Option<(CancellationToken, JoinHandle<()>)>,
}

impl Deref for TestServer {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

/// Settings in BDT, with no tax and no cash rounding, that accept cash and card.
pub fn build_plain_settings(name: &str) -> Settings {
    build_basic_settings(name, "BDT", None).expect("BDT is a currency")
}

impl TestServer {
    /// With one plain shop.
    pub async fn start() -> Self {
        Self::with_settings(&build_plain_settings("Corner shop")).await
    }

    pub async fn with_settings(settings: &Settings) -> Self {
        let server = Self::empty().await;
        server.open_shop(SHOP, OWNER, settings).await;
        server
    }

    /// With no account and no shop.
    pub async fn empty() -> Self {
        let directory = TempDir::new().expect("a temporary directory");
        let clock = Arc::new(Clock::default());
        let server = open_server(directory.path(), &clock).await;
        let mut test_server = Self {
            clock,
            server,
            directory,
            reserved_socket: bind_socket((Ipv4Addr::LOCALHOST, 0).into()),
            serving: None,
        };
        test_server.resume();
        test_server
    }

    pub async fn open_shop(&self, handle: &str, owner: &str, settings: &Settings) {
        self.add_account(owner, PASSWORD).await.expect("a new account");
        self.add_shop(handle, owner, settings).await.expect("a new shop");
    }

    pub fn get_database_path(&self) -> std::path::PathBuf {
        self.directory.path().join(DATABASE_FILE_NAME)
    }

    pub fn get_url(&self) -> String {
        format!("http://{}", self.get_address())
    }

    fn get_address(&self) -> SocketAddr {
        self.reserved_socket.local_addr().expect("a bound socket")
    }

    /// Connections are refused until `resume`.
    pub async fn stop(&mut self) {
        if let Some((stop, task)) = self.serving.take() {
            stop.cancel();
            task.await.expect("the server stops");
        }
    }

    pub fn resume(&mut self) {
        let listener = bind_socket(self.get_address()).listen(128).expect("the reserved port");
        let server = self.server.clone();
        let stop = CancellationToken::new();
        self.serving = Some((stop.clone(), tokio::spawn(async move { server.serve(listener, None, stop).await })));
    }

    pub async fn copy_data(&self) -> TempDir {
        let copy = TempDir::new().expect("a temporary directory");
        self.create_backup(copy.path().join(DATABASE_FILE_NAME)).await.expect("a backup");
        copy
    }

    pub async fn restore(&mut self, copy: &TempDir) {
        self.stop().await;
        self.server.close().await;
        copy_directory(copy.path(), self.directory.path()).expect("the copy is restored");
        self.server = open_server(self.directory.path(), &self.clock).await;
        self.resume();
    }

    pub async fn change_policy(&self, change: PolicyChange) {
        self.set_policy(SHOP, change).await.expect("the policy changes");
    }

    /// The shop's sale count, and the sales' total in minor units.
    pub async fn get_sales_totals(&self) -> (i64, i64) {
        let summary = self.get_shop(SHOP).await.expect("the shop");
        (summary.sale_count.cast_signed(), summary.sales_total.0)
    }
}

pub(crate) async fn open_server(directory: &Path, clock: &Arc<impl Environment + 'static>) -> Server {
    let clock = clock.clone();
    let options = Options { clock: Arc::new(move || clock.now()), ..Options::default() };
    Server::open(&directory.join(DATABASE_FILE_NAME).to_string_lossy(), options)
        .await
        .expect("the server's database opens")
}

fn bind_socket(address: SocketAddr) -> TcpSocket {
    let socket = TcpSocket::new_v4().expect("a socket");
    socket.set_reuseaddr(true).and_then(|()| socket.bind(address)).expect("a port on loopback");
    socket
}
