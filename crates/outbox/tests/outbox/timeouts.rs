//! The timeout applies to each read, not to the whole response.

use std::time::Duration;

use roshid_outbox::transport::{Request, Transport, TransportError, TransportResult};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::notes::build_transport;

const TIMEOUT: Duration = Duration::from_secs(3);
const BODY_LENGTH: usize = 50;

/// The server sends `sent_length` bytes of its body, one every 100 ms, and then stalls.
async fn fetch_slow_body(sent_length: usize) -> TransportResult {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        let (mut socket, _) = listener.accept().await.unwrap();
        assert!(socket.read(&mut [0; 4096]).await.unwrap() > 0);
        let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {BODY_LENGTH}\r\n\r\n");
        socket.write_all(head.as_bytes()).await.unwrap();
        for _ in 0..sent_length {
            tokio::time::sleep(Duration::from_millis(100)).await;
            socket.write_all(b"x").await.unwrap();
        }
        std::future::pending::<()>().await;
    });
    build_transport(address, TIMEOUT).send(Request::get("/")).await
}

#[tokio::test]
async fn a_slow_response_succeeds_and_a_stalled_one_times_out() {
    let (complete, stalled) = tokio::join!(fetch_slow_body(BODY_LENGTH), fetch_slow_body(1));
    assert_eq!(complete.unwrap().body, "x".repeat(BODY_LENGTH));
    assert!(matches!(stalled, Err(TransportError::TimedOut)));
}
