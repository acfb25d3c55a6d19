//! The `serve` command: where to listen, with which certificate, and when to stop.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use roshid_server::{Server, Tls};
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

/// Every till that lost its connection in a restart reconnects at once.
const LISTEN_BACKLOG: u32 = 4096;

#[derive(clap::Args)]
pub struct ServeCommand {
    /// The address and port; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7420")]
    listen: SocketAddr,
    /// Serve HTTPS with this certificate chain (PEM)
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key (PEM)
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Serve HTTPS with the server's own certificate, which tills pin when they pair
    #[arg(long, conflicts_with = "tls_cert")]
    self_signed: bool,
    /// Allow plain HTTP on any address, because a proxy in front does the TLS
    #[arg(long)]
    behind_proxy: bool,
    /// Serve /metrics to requests that bear this token
    #[arg(long, value_name = "TOKEN", env = "ROSHID_METRICS_TOKEN", hide_env_values = true)]
    metrics_token: Option<String>,
}

impl ServeCommand {
    /// Validates the options before any database is created, and initializes logging. Returns the metrics token.
    pub fn initialize_process(&self) -> Result<Option<String>> {
        ensure!(
            self.tls_cert.is_some() || self.self_signed || self.behind_proxy || self.listen.ip().is_loopback(),
            "plain HTTP on {} would expose passwords and sales to the network; \
             give --tls-cert and --tls-key, --self-signed, or --behind-proxy",
            self.listen
        );
        let filter = EnvFilter::try_from_env("ROSHID_LOG").unwrap_or_else(|_| EnvFilter::new("info,sqlx=warn"));
        let log = tracing_subscriber::fmt().json().flatten_event(true).with_env_filter(filter);
        log.log_internal_errors(false).with_writer(std::io::stderr).init();
        Ok(self.metrics_token.clone().filter(|token| !token.is_empty()))
    }

    pub async fn run(self, server: &Server) -> Result<()> {
        let tls = match self.tls_cert.zip(self.tls_key) {
            Some((certificates, key)) => Some(Tls::from_pem_files(certificates, key)?),
            None if self.self_signed => Some(server.get_or_create_certificate().await?),
            None => None,
        };
        let listener = bind_listener(self.listen).with_context(|| format!("cannot listen on {}", self.listen))?;
        let shutdown = CancellationToken::new();
        cancel_on_signal(shutdown.clone())?;

        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr()?);
        // A closed standard output must not stop the server.
        let _ = writeln!(std::io::stdout(), "listening on {url}");
        tracing::info!(url, certificate = tls.as_ref().map(|tls| tls.fingerprint().to_string()), "listening");
        // A task of its own, so that hashing a chunk does not delay accepting connections.
        tokio::spawn(shutdown.clone().run_until_cancelled_owned(crate::verify::verify_periodically(server.clone())));
        server.serve(listener, tls, shutdown).await;
        tracing::info!("stopped");
        Ok(())
    }
}

fn bind_listener(address: SocketAddr) -> std::io::Result<tokio::net::TcpListener> {
    let socket = if address.is_ipv4() { tokio::net::TcpSocket::new_v4() } else { tokio::net::TcpSocket::new_v6() }?;
    // On Windows this would let another program bind the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(LISTEN_BACKLOG)
}

/// The handlers are installed when this returns, so a signal that follows "listening" is never fatal.
fn cancel_on_signal(shutdown: CancellationToken) -> std::io::Result<()> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    tokio::spawn(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
        shutdown.cancel();
    });
    Ok(())
}
