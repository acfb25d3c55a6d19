//! One socket on which the embedded server answers.

use std::net::SocketAddr;

use roshid_server::{Server, Tls};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

pub(super) struct Listener {
    pub address: SocketAddr,
    cancellation: CancellationToken,
    task: JoinHandle<()>,
}

impl Listener {
    pub fn start(server: Server, socket: TcpListener, tls: Option<Tls>) -> std::io::Result<Self> {
        let address = socket.local_addr()?;
        let cancellation = CancellationToken::new();
        let task_cancellation = cancellation.clone();
        let task = tokio::spawn(async move { server.serve(socket, tls, task_cancellation).await });
        Ok(Self { address, cancellation, task })
    }

    /// Returns once its requests have finished.
    pub async fn close(listener: Option<Self>) {
        if let Some(Self { cancellation, task, .. }) = listener {
            cancellation.cancel();
            let _ = task.await;
        }
    }
}
