//! A TCP relay on loopback that counts the bytes uploaded, and can delay each response.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use anyhow::Result;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

#[derive(Default)]
pub struct Relay {
    pub bytes_up: AtomicU64,
    pub delay_millis: AtomicU64,
}

impl Relay {
    /// Returns the relay and its address.
    pub async fn start(server: &str) -> Result<(Arc<Self>, String)> {
        let relay = Arc::new(Self::default());
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let accepting_relay = relay.clone();
        let server = server.trim_start_matches("http://").to_owned();
        let url = format!("http://{}", listener.local_addr()?);
        tokio::spawn(async move {
            while let Ok((till, _)) = listener.accept().await {
                tokio::spawn(accepting_relay.clone().forward_connection(till, server.clone()));
            }
        });
        Ok((relay, url))
    }

    async fn forward_connection(self: Arc<Self>, mut till: TcpStream, server: String) -> std::io::Result<()> {
        let mut server = TcpStream::connect(server).await?;
        till.set_nodelay(true)?;
        server.set_nodelay(true)?;
        let is_request_pending = AtomicBool::new(false);
        let (mut from_till, mut to_till) = till.split();
        let (mut from_server, mut to_server) = server.split();
        let upload = async {
            let mut buffer = vec![0; 1 << 18];
            while let length @ 1.. = from_till.read(&mut buffer).await? {
                self.bytes_up.fetch_add(length as u64, Relaxed);
                is_request_pending.store(true, Relaxed);
                to_server.write_all(&buffer[..length]).await?;
            }
            Ok(())
        };
        let download = async {
            let mut buffer = vec![0; 1 << 18];
            while let length @ 1.. = from_server.read(&mut buffer).await? {
                if let delay @ 1.. = self.delay_millis.load(Relaxed)
                    && is_request_pending.swap(false, Relaxed)
                {
                    tokio::time::sleep(Duration::from_millis(delay)).await;
                }
                to_till.write_all(&buffer[..length]).await?;
            }
            Ok(())
        };
        tokio::select! { result = upload => result, result = download => result }
    }
}
