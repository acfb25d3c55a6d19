//! The server inside the app. It answers this computer alone, until the owner lets other tills join.

mod clock;
mod listener;

use std::fs;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use roshid_backup::enrollment::{OWNER_LOGIN, enroll_local_till};
use roshid_backup::layout::{FORMER_SERVER_PREFIX, SERVER_DATABASE, SHARING, build_numbered_name};
use roshid_domain::{Error, ErrorCode, Result};
use roshid_outbox::transport::Transport;
use roshid_server::Server;
use roshid_store::enrollment::EMBEDDED_SERVER_ADDRESS;
use roshid_store::files::{database_exists, ignore_not_found, move_database, write_durably};
use roshid_sync::address::SHARING_PORT;
use roshid_sync::connector::{Connector, Endpoint, NetworkConnector};
use roshid_sync::status::get_sync_state;
use roshid_till::Till;
use roshid_till::settings::Overview;
use tokio::net::TcpListener;
use tokio::sync::Mutex;

use self::clock::TillClock;
use self::listener::Listener;
use crate::discovery::{Announcement, list_listener_addresses};
use crate::options::Options;

#[derive(Default)]
struct State {
    server: Option<Server>,
    loopback: Option<Listener>,
    network: Option<Listener>,
    announcement: Option<Announcement>,
    error: Option<Error>,
}

pub struct EmbeddedServer {
    directory: PathBuf,
    options: Options,
    /// The loopback listener's port; 0 while there is none.
    port: AtomicU16,
    state: Mutex<State>,
    clock: Arc<TillClock>,
}

impl Connector for EmbeddedServer {
    fn connect(&self, endpoint: &Endpoint, timeout: Duration) -> roshid_till::Result<Arc<dyn Transport>> {
        if endpoint.address != EMBEDDED_SERVER_ADDRESS {
            return NetworkConnector.connect(endpoint, timeout);
        }
        // Nothing listens on port 0, so a stopped server is unreachable in the ordinary way.
        NetworkConnector.connect(
            &Endpoint { address: format!("http://127.0.0.1:{}", self.port.load(Relaxed)), ..endpoint.clone() },
            timeout,
        )
    }
}

impl EmbeddedServer {
    pub fn new(directory: &Path, options: Options) -> Self {
        let clock = Arc::new(TillClock::new(options.environment.clone()));
        Self { directory: directory.to_owned(), options, port: AtomicU16::new(0), state: Mutex::default(), clock }
    }

    pub fn exists(&self) -> bool {
        self.directory.join(SERVER_DATABASE).exists()
    }

    pub async fn get_server(&self) -> Result<Server> {
        let state = self.state.lock().await;
        let build_error = || {
            state
                .error
                .clone()
                .unwrap_or_else(|| ErrorCode::NotMainComputer.with_detail("this is not the main computer"))
        };
        state.server.clone().ok_or_else(build_error)
    }

    pub async fn get_running_server(&self) -> Option<Server> {
        self.state.lock().await.server.clone()
    }

    /// Starts the existing server for `till`, if it is not running. A failure is kept for the screen: the till sells
    /// without it.
    pub async fn start(&self, till: &Arc<Till>, overview: &Overview) {
        self.clock.set_till(till, overview.till);
        let started = async {
            let is_present = database_exists(&self.directory.join(SERVER_DATABASE));
            ErrorCode::DatabaseDamaged.ensure(is_present, "the built-in server's database is missing")?;
            let server = self.open(false).await?;
            if overview.ready {
                enroll_local_till(&server, till, Vec::new()).await?;
            }
            if self.is_set_to_share() { self.share(overview).await } else { Ok(()) }
        };
        let error =
            started.await.inspect_err(|error| tracing::error!(%error, "the built-in server did not start")).err();
        self.state.lock().await.error = error;
    }

    /// After a move to a hosted server, goes on answering the shop's other tills with its address until each of them
    /// has arrived there. Returns whether any has yet to.
    pub async fn redirect_tills(&self, till: &Till, overview: &Overview) -> Result<bool> {
        if !self.is_set_to_share() || !self.exists() {
            return Ok(false);
        }
        let server = self.open(false).await?;
        let hosted_tills = get_sync_state(till.sync_client()).await?.tills;
        let has_arrived =
            |id| id == overview.till || hosted_tills.iter().any(|other| other.id == id && other.last_contact.is_some());
        if server.list_tills(till.shop_id).await?.iter().all(|paired| paired.revoked || has_arrived(paired.id)) {
            return Ok(false);
        }
        server.set_moved_to(till.shop_id, &overview.address).await?;
        self.share(overview).await.map(|()| true)
    }

    fn is_set_to_share(&self) -> bool {
        self.options.background && self.directory.join(SHARING).exists()
    }

    /// Starts an empty server. Any earlier one's files are kept, under another name.
    pub async fn start_empty(&self) -> Result<Server> {
        self.stop().await;
        let name = build_numbered_name(&self.directory, FORMER_SERVER_PREFIX, ".db", self.options.environment.now());
        move_database(&self.directory.join(SERVER_DATABASE), &self.directory.join(name))?;
        self.open(true).await
    }

    /// Like `start_empty`, and adds an owner with `password`.
    pub async fn start_empty_with_owner(&self, password: &str) -> Result<()> {
        Ok(self.start_empty().await?.add_account(OWNER_LOGIN, password).await?)
    }

    pub async fn open(&self, create_if_missing: bool) -> Result<Server> {
        let mut state = self.state.lock().await;
        if let Some(server) = &state.server {
            return Ok(server.clone());
        }
        let options = roshid_server::Options { create_if_missing, clock: self.clock.clone(), ..Default::default() };
        let server = Server::open(&self.directory.join(SERVER_DATABASE).to_string_lossy(), options).await?;
        state.server = Some(server.clone());
        drop(state);
        self.set_reachable(true).await.map(|()| server)
    }

    /// Opens or closes the loopback listener.
    pub async fn set_reachable(&self, reachable: bool) -> Result<()> {
        let server = self.get_server().await?;
        let mut state = self.state.lock().await;
        if reachable && state.loopback.is_none() {
            state.loopback = Some(Listener::start(server, TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?, None)?);
        } else if !reachable {
            Listener::close(state.loopback.take()).await;
        }
        self.port.store(state.loopback.as_ref().map_or(0, |loopback| loopback.address.port()), Relaxed);
        Ok(())
    }

    pub fn is_reachable(&self) -> bool {
        self.port.load(Relaxed) != 0
    }

    /// Serves other tills over TLS, now and at every later start.
    pub async fn share(&self, overview: &Overview) -> Result<()> {
        let server = self.get_server().await?;
        let mut state = self.state.lock().await;
        if state.network.is_some() {
            return Ok(());
        }
        let tls = server.get_or_create_certificate().await?;
        let address = self.options.share_address;
        let port_path = self.directory.join(SHARING);
        let port =
            fs::read_to_string(&port_path).ok().and_then(|port| port.trim().parse().ok()).unwrap_or(SHARING_PORT);
        let socket = match TcpListener::bind((address, port)).await {
            Ok(socket) => socket,
            Err(_) => TcpListener::bind((address, 0))
                .await
                .map_err(|error| ErrorCode::CannotListen.with_subject(address, error))?,
        };
        let certificate = tls.fingerprint();
        let listener = Listener::start(server, socket, Some(tls))?;
        write_durably(&port_path, listener.address.port().to_string().as_bytes())?;
        state.announcement = Announcement::new(listener.address, overview, certificate, &self.directory);
        state.network = Some(listener);
        Ok(())
    }

    pub async fn stop_sharing(&self) -> Result<()> {
        let mut state = self.state.lock().await;
        state.announcement = None;
        Listener::close(state.network.take()).await;
        Ok(ignore_not_found(fs::remove_file(self.directory.join(SHARING)))?)
    }

    /// What to type on another till. `None` unless other tills are being served.
    pub async fn get_shared_addresses(&self) -> Option<Vec<String>> {
        self.state.lock().await.network.as_ref().map(|listener| list_listener_addresses(listener.address))
    }

    /// Why the server is not running, if it should be.
    pub async fn get_error(&self) -> Option<Error> {
        self.state.lock().await.error.clone()
    }

    pub async fn stop(&self) {
        let State { server, loopback, network, .. } = std::mem::take(&mut *self.state.lock().await);
        self.port.store(0, Relaxed);
        tokio::join!(Listener::close(loopback), Listener::close(network));
        if let Some(server) = server {
            server.close().await;
        }
    }
}
