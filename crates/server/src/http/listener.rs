//! Accepts connections, with or without TLS, until shutdown.

use std::pin::pin;
use std::time::Duration;

use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::write_timeout::WriteTimeoutStream;
use crate::tls::Tls;

/// Two for each of 10,000 tills. Further ones wait to be accepted.
const MAX_CONNECTIONS: usize = 20_000;
/// Each connection's read buffer, and so also the longest request header.
const MAX_BUFFER_BYTES: usize = 32 << 10;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a connection may take to send a request's header, which is also its idle timeout. It is longer
/// than proxies keep theirs by default, so that they are the ones to close.
const HEADER_TIMEOUT: Duration = Duration::from_secs(100);
/// How long requests in progress have to finish after shutdown.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(10);

/// Serves until `shutdown` is cancelled. Handlers get `shutdown` as an extension, so that long polls end with it.
pub async fn serve(
    mut listener: TcpListener,
    router: Router,
    tls: Option<Tls>,
    write_timeout: Duration,
    shutdown: CancellationToken,
) {
    let router = router.layer(Extension(shutdown.clone()));
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            () = shutdown.cancelled() => break,
            Some(_) = connections.join_next() => {}
            (stream, _) = Listener::accept(&mut listener), if connections.len() < MAX_CONNECTIONS => {
                // Without this, a small response can wait 40 ms for an ACK. Only a dead socket fails.
                let _ = stream.set_nodelay(true);
                let stream = WriteTimeoutStream::new(stream, write_timeout);
                connections.spawn(accept_connection(stream, tls.clone(), router.clone(), shutdown.clone()));
            }
        }
    }
    drop(listener);
    let _ = tokio::time::timeout(SHUTDOWN_TIMEOUT, async { while connections.join_next().await.is_some() {} }).await;
    connections.shutdown().await;
}

async fn accept_connection(stream: WriteTimeoutStream, tls: Option<Tls>, router: Router, shutdown: CancellationToken) {
    let Some(tls) = tls else { return serve_connection(stream, router, shutdown).await };
    match shutdown.run_until_cancelled(tokio::time::timeout(HANDSHAKE_TIMEOUT, tls.acceptor.accept(stream))).await {
        Some(Ok(Ok(stream))) => serve_connection(stream, router, shutdown).await,
        Some(Ok(Err(error))) => tracing::debug!(%error, "a TLS handshake failed"),
        _ => {}
    }
}

async fn serve_connection(stream: impl AsyncRead + AsyncWrite + Unpin, router: Router, shutdown: CancellationToken) {
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    // Without `writev`, hyper may copy a response into its own buffer, which no reservation covers.
    builder.max_buf_size(MAX_BUFFER_BYTES).writev(true);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)));
    if shutdown.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        // The client detects a broken connection, and retries.
        let _ = connection.await;
    }
}
