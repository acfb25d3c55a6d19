//! The memory budget: bulk traffic is bounded, and small requests still succeed.

use std::time::Duration;

use futures_util::future::join_all;
use reqwest::Method;
use roshid_protocol::{ChangesQuery, MAX_BATCH_BYTES, QueueCounts};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::client::{TestResponse, Till, encode_batch};
use crate::environment::{TestEnvironment, run_with_options};
use crate::record_bodies::{RICE, build_sale};

const BODY_BYTES: &str = "roshid_body_bytes";
const BULK_POOL_BYTES: u64 = 64 << 20;

async fn run_with_write_timeout(write_timeout: Duration, test: impl AsyncFn(&TestEnvironment, &Till)) {
    let directory = tempfile::tempdir().unwrap();
    let database = directory.path().join("server.db");
    let test_with_till =
        async |environment: &TestEnvironment| test(environment, &environment.sign_in_owner_till(1).await).await;
    let run = run_with_options(
        database.to_str().unwrap(),
        1,
        |options| options.write_timeout = write_timeout,
        test_with_till,
    );
    // It only turns a hang into a failure.
    tokio::time::timeout(Duration::from_secs(120), run).await.unwrap();
}

/// Logs a little more than one full page.
async fn log_full_page(till: &Till) {
    let mut body = build_sale(&[(RICE, 1); 100]);
    body.lines.iter_mut().for_each(|line| line.name = "n".repeat(100));
    let first = till.create_record(body.clone());
    till.append_records(&Vec::from_iter(
        (0..(4 << 20) / first.bytes.len() + 9).map(|_| till.create_record(body.clone())),
    ))
    .await;
}

/// Sends a request's header on a socket with a small receive buffer.
async fn send_header(environment: &TestEnvironment, till: &Till, request_line: &str, headers: &str) -> TcpStream {
    send_header_with_buffer(environment, till, request_line, headers, 4096).await
}

async fn send_header_with_buffer(
    environment: &TestEnvironment,
    till: &Till,
    request_line: &str,
    headers: &str,
    buffer_bytes: u32,
) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(buffer_bytes).unwrap();
    let mut stream =
        socket.connect(environment.client.urls[0].trim_start_matches("http://").parse().unwrap()).await.unwrap();
    let token = &till.auth.token;
    let header =
        format!("{request_line} HTTP/1.1\r\nauthorization: Bearer {token}\r\nconnection: close\r\n{headers}\r\n");
    stream.write_all(header.as_bytes()).await.unwrap();
    stream
}

async fn read_status(stream: &mut TcpStream) -> u16 {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).await.unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

async fn wait_until_body_bytes(environment: &TestEnvironment, condition: impl Fn(u64) -> bool) {
    while !condition(environment.get_metric(BODY_BYTES).await) {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

async fn assert_small_requests_succeed(environment: &TestEnvironment, till: &Till) {
    assert_eq!(till.send_record(&till.create_sale()).await.get_outcome(), "200");
    till.append_records(&till.create_sales(3)).await;
    assert_eq!(till.report_status(QueueCounts::default()).await.len(), 1);
    assert_eq!(till.get_page(&ChangesQuery { limit: Some(2), ..ChangesQuery::default() }).await.ids, [1, 2]);
    environment.sign_in_owner_till(1).await;
}

#[track_caller]
fn assert_overloaded(response: &TestResponse) {
    assert_eq!(response.get_outcome(), "503 UNAVAILABLE");
    assert!(response.headers["retry-after"].to_str().unwrap().parse::<u32>().unwrap() > 0);
}

/// One sale, then an unfinished line that pads the body to the limit.
fn create_full_batch(till: &Till) -> Vec<u8> {
    let mut body = encode_batch([&till.create_sale()]);
    body.resize(MAX_BATCH_BYTES, b' ');
    body
}

#[tokio::test]
#[cfg_attr(not(unix), ignore = "Windows buffers a whole response, so no reader stalls")]
async fn clients_that_stop_reading_hold_at_most_the_bulk_pool() {
    run_with_write_timeout(Duration::from_secs(600), async |environment, till| {
        log_full_page(till).await;
        let mut streams = Vec::new();
        let mut statuses = Vec::new();
        for _ in 0..20 {
            let mut stream = send_header(environment, till, "GET /pos/changes", "").await;
            statuses.push(read_status(&mut stream).await);
            streams.push(stream);
        }
        assert_eq!(statuses, [[200; 15].as_slice(), &[503; 5]].concat());
        assert!((15 << 22..=BULK_POOL_BYTES).contains(&environment.get_metric(BODY_BYTES).await));
        assert_overloaded(&till.request_changes(&ChangesQuery::default()).await);
        assert_small_requests_succeed(environment, till).await;
        drop(streams);
        wait_until_body_bytes(environment, |bytes| bytes == 0).await;
        assert_eq!(till.request_changes(&ChangesQuery::default()).await.get_outcome(), "200");
    })
    .await;
}

#[tokio::test]
async fn uploads_are_charged_as_they_arrive_and_refused_beyond_the_bulk_pool() {
    run_with_write_timeout(Duration::from_secs(600), async |environment, till| {
        let length_header = format!("content-length: {MAX_BATCH_BYTES}\r\n");
        let mut streams = Vec::new();
        for _ in 0..8 {
            streams.push(send_header(environment, till, "POST /pos/batch", &length_header).await);
        }
        assert_eq!(till.client.post_bytes("/pos/batch", &[], create_full_batch(till)).await.list_outcomes(), ["200"]);
        wait_until_body_bytes(environment, |bytes| bytes == 0).await;
        for stream in &mut streams {
            stream.write_all(&create_full_batch(till)[..MAX_BATCH_BYTES - 1]).await.unwrap();
        }
        wait_until_body_bytes(environment, |bytes| bytes == BULK_POOL_BYTES).await;
        assert_overloaded(&till.client.post_bytes("/pos/batch", &[], create_full_batch(till)).await);
        assert_small_requests_succeed(environment, till).await;
        for stream in &mut streams {
            stream.write_all(b" ").await.unwrap();
            assert_eq!(read_status(stream).await, 200);
        }
        assert_eq!(environment.get_totals().await.0, 1 + 4 + 8);
        wait_until_body_bytes(environment, |bytes| bytes == 0).await;
    })
    .await;
}

#[tokio::test]
async fn some_of_a_burst_of_full_batches_succeed_and_the_rest_get_retry_after() {
    run_with_write_timeout(Duration::from_secs(600), async |environment, till| {
        let body = bytes::Bytes::from(create_full_batch(till));
        let send_batch =
            |_| TestResponse::receive(till.client.build_request(Method::POST, "/pos/batch").body(body.clone()));
        let responses = join_all((0..40).map(send_batch)).await;
        assert!(responses.iter().any(|response| response.status == 200));
        responses.iter().filter(|response| response.status != 200).for_each(assert_overloaded);
        assert_eq!(environment.get_totals().await.0, 1);
        wait_until_body_bytes(environment, |bytes| bytes == 0).await;
    })
    .await;
}

#[tokio::test]
#[cfg_attr(not(unix), ignore = "Windows buffers a whole response, so no reader stalls")]
async fn a_stalled_reader_is_disconnected_and_a_steady_one_is_not() {
    const WRITE_TIMEOUT: Duration = Duration::from_secs(3);
    run_with_write_timeout(WRITE_TIMEOUT, async |environment, till| {
        log_full_page(till).await;
        let mut stalled = send_header(environment, till, "GET /pos/changes", "").await;
        assert_eq!(read_status(&mut stalled).await, 200);
        wait_until_body_bytes(environment, |bytes| bytes == 0).await;
        let mut received = Vec::new();
        let _ = stalled.read_to_end(&mut received).await;
        assert!(received.len() < 4 << 20);

        // The timeout is a tenth of the default, so 50 KB a second corresponds to 5 KB.
        // With the large receive buffer, the server sees no progress for longer than the timeout.
        let read_steadily = async |buffer_bytes| {
            let mut stream = send_header_with_buffer(environment, till, "GET /pos/changes", "", buffer_bytes).await;
            let mut ticks = tokio::time::interval(Duration::from_millis(100));
            let mut received = Vec::new();
            for _ in 0..70 {
                ticks.tick().await;
                stream.read_exact(&mut [0; 5000]).await.unwrap();
            }
            stream.read_to_end(&mut received).await.unwrap();
            assert!(70 * 5000 + received.len() > 4 << 20 && received.ends_with(b"}\n"));
        };
        join_all([4096, 200_000].map(read_steadily)).await;
    })
    .await;
}

#[tokio::test]
async fn a_request_header_larger_than_the_read_buffer_gets_431() {
    run_with_write_timeout(Duration::from_secs(600), async |environment, till| {
        let mut stream =
            send_header(environment, till, "GET /health", &format!("padding: {}\r\n", "x".repeat(30 << 10))).await;
        assert_eq!(read_status(&mut stream).await, 200);
        // Exactly 32 KiB of an unfinished header, so that no unread byte turns the close into a reset.
        let mut header = b"GET /health HTTP/1.1\r\npadding: ".to_vec();
        header.resize(32 << 10, b'x');
        let mut stream = TcpStream::connect(environment.client.urls[0].trim_start_matches("http://")).await.unwrap();
        stream.write_all(&header).await.unwrap();
        assert_eq!(read_status(&mut stream).await, 431);
    })
    .await;
}
