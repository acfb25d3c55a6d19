//! The server's benchmark: a backlog from one till, then many tills that each sell once a second and long-poll.
//!
//!     cargo build --release -p roshid-server --bins --examples
//!     target/release/examples/load
//!     scripts/with-postgres target/release/examples/load
//!
//! It runs the real `roshid-server` from the same build on loopback, and fails if a sale is lost or duplicated.

#![allow(clippy::unwrap_used)]

#[expect(dead_code, reason = "shared with the tests")]
#[path = "../tests/server/client.rs"]
mod client;
#[expect(dead_code, reason = "shared with the tests")]
#[path = "../tests/server/record_bodies.rs"]
mod record_bodies;

use std::collections::HashSet;
use std::process::Stdio;
use std::time::Duration;

use clap::Parser;
use futures_util::future::join_all;
use roshid_domain::records::{Sale, SerializedRecord};
use roshid_domain::{Digest, Money, country};
use roshid_protocol::{ChangesQuery, Cursor, MAX_BATCH_RECORDS, MAX_WAIT_SECONDS};
use roshid_server::{Options, Server};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::time::Instant;

use crate::client::{HttpClient, PASSWORD, Till, build_query_after, encode_batch};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BACKLOG_SALE_COUNT: usize = 10_000;
const BACKLOG_RUN_COUNT: usize = 5;
const TILLS_PER_SHOP: u32 = 5;

#[derive(Parser)]
struct Arguments {
    /// An empty PostgreSQL database; by default, a temporary SQLite file
    #[arg(long, env = "ROSHID_TEST_POSTGRES", hide_env_values = true)]
    postgres: Option<String>,
    #[arg(long, default_value_t = 100, value_parser = 1..=1000)]
    shops: i64,
    #[arg(long, default_value_t = 20, value_parser = 1..=600)]
    seconds: i64,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let arguments = Arguments::parse();
    let directory = tempfile::tempdir().unwrap();
    println!("{}", if arguments.postgres.is_some() { "PostgreSQL" } else { "SQLite" });
    let database = arguments.postgres.unwrap_or_else(|| directory.path().join("server.db").to_string_lossy().into());
    let server = Server::open(&database, Options::default()).await.unwrap();

    let program = std::env::current_exe().unwrap();
    let program = program.ancestors().map(|directory| directory.join("roshid-server")).find(|path| path.is_file());
    let program = program.expect("roshid-server is built");
    let mut command = tokio::process::Command::new(program);
    command.env("ROSHID_DATABASE", &database).args(["serve", "--listen", "127.0.0.1:0"]).kill_on_drop(true);
    command.stdout(Stdio::piped()).stderr(std::fs::File::create(directory.path().join("log")).unwrap());
    let mut server_process = command.spawn().unwrap();
    let line = BufReader::new(server_process.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    let client = HttpClient::new(vec![line.replace("listening on ", "")]);

    measure_backlog(&server, &client).await;
    measure_concurrent_tills(&server, &client, arguments.shops as u32, arguments.seconds as u32).await;
    server_process.kill().await.unwrap();
    server.close().await;
}

async fn create_shop(server: &Server, client: &HttpClient, name: &str, till_count: u32) -> Vec<Till> {
    server.add_account(name, PASSWORD).await.unwrap();
    server.add_shop(name, name, &country::build_basic_settings(name, "BDT", None).unwrap()).await.unwrap();
    join_all((1..=till_count).map(|id| client.sign_in(name, id.into()))).await
}

/// Five lines with names in two languages: about 1.1 KB.
fn create_sale(till: &Till) -> SerializedRecord {
    let mut sale: Sale =
        record_bodies::build_sale(&[1, 2, 3, 4, 5].map(|units| (rand::random_range(1..100_000), units)));
    for line in &mut sale.lines {
        line.name_bn = "মিনিকেট চাল".into();
        line.cost = Some(Money(6000));
    }
    till.create_record(sale)
}

async fn measure_backlog(server: &Server, client: &HttpClient) {
    let till = create_shop(server, client, "backlog", 1).await.remove(0);
    let mut latencies = Vec::new();
    for _ in 0..BACKLOG_RUN_COUNT {
        let sales: Vec<SerializedRecord> = (0..BACKLOG_SALE_COUNT).map(|_| create_sale(&till)).collect();
        let compress = |batch: &[SerializedRecord]| zstd::bulk::compress(&encode_batch(batch), 1).unwrap();
        let batches: Vec<Vec<u8>> = sales.chunks(MAX_BATCH_RECORDS).map(compress).collect();
        let started_at = Instant::now();
        let send_batch = |batch| till.client.post_bytes("/pos/batch", &[("content-encoding", "zstd")], batch);
        let responses = join_all(batches.into_iter().map(send_batch)).await;
        latencies.push(started_at.elapsed());
        assert!(responses.iter().flat_map(|response| response.list_outcomes()).all(|outcome| outcome == "200"));
    }
    assert_eq!(server.get_shop("backlog").await.unwrap().sale_count as usize, BACKLOG_SALE_COUNT * BACKLOG_RUN_COUNT);
    latencies.sort();
    let bytes = create_sale(&till).bytes.len();
    let median = latencies[BACKLOG_RUN_COUNT / 2];
    println!(
        "{BACKLOG_SALE_COUNT} sales of {bytes} bytes, in two batches at once: median {median:.0?} of {latencies:.0?}"
    );
}

async fn measure_concurrent_tills(server: &Server, client: &HttpClient, shop_count: u32, seconds: u32) {
    let mut tills = Vec::new();
    for shop in 0..shop_count {
        tills.extend(create_shop(server, client, &format!("shop{shop}"), TILLS_PER_SHOP).await);
    }
    let last_id = 1 + i64::from(TILLS_PER_SHOP * seconds);
    let start = Instant::now() + Duration::from_secs(2);
    let pull_tasks: Vec<_> = tills.iter().map(|till| tokio::spawn(pull_records(till.clone(), last_id))).collect();
    let pick_start_time = || start + Duration::from_micros(rand::random_range(0..1_000_000));
    let send_results =
        join_all(tills.iter().map(|till| tokio::spawn(send_sales(till.clone(), pick_start_time(), seconds)))).await;
    let sent_sales: Vec<Vec<(Digest, Duration)>> = send_results.into_iter().map(Result::unwrap).collect();

    for (index, (till, pulled_digests)) in tills.iter().zip(join_all(pull_tasks).await).enumerate() {
        let shop_sales = sent_sales.chunks(TILLS_PER_SHOP as usize).nth(index / TILLS_PER_SHOP as usize).unwrap();
        let pulled_digests = pulled_digests.unwrap();
        assert!(shop_sales.iter().flatten().all(|(digest, _)| pulled_digests.contains(digest)), "a sale was lost");
        let record_count = server.get_shop(&till.auth.shop.id.to_string()).await.unwrap().record_count;
        assert_eq!(record_count as i64, last_id, "a sale was duplicated");
    }
    let mut latencies: Vec<Duration> = sent_sales.iter().flatten().map(|(_, time)| *time).collect();
    latencies.sort();
    let [p50, p99, maximum] = [50, 99, 100].map(|percent| latencies[(latencies.len() - 1) * percent / 100]);
    println!(
        "{} tills in {shop_count} shops, {} sales: p50 {p50:.1?}, p99 {p99:.1?}, worst {maximum:.1?}; \
         none lost or doubled",
        tills.len(),
        latencies.len()
    );
}

/// Each sale is timed from when it was due, so a stall counts against every sale that it delays.
async fn send_sales(till: Till, start_time: Instant, seconds: u32) -> Vec<(Digest, Duration)> {
    let mut sent_sales = Vec::new();
    for second in 0..seconds {
        let serialized = create_sale(&till);
        let scheduled_at = start_time + Duration::from_secs(second.into());
        tokio::time::sleep_until(scheduled_at).await;
        assert_eq!(till.send_record(&serialized).await.get_outcome(), "200");
        sent_sales.push((serialized.digest, scheduled_at.elapsed()));
    }
    sent_sales
}

/// Long-polls until the log reaches `last_id`, and returns the digests of the pulled records.
async fn pull_records(till: Till, last_id: i64) -> HashSet<Digest> {
    let mut cursor = Cursor::default();
    let mut pulled_digests = HashSet::new();
    while cursor.id < last_id {
        let page = till.get_page(&ChangesQuery { wait: MAX_WAIT_SECONDS, ..build_query_after(cursor) }).await;
        assert!(!page.records.is_empty(), "a poll timed out before the last sale");
        assert!(
            page.records.iter().all(|bytes| pulled_digests.insert(Digest::compute(bytes))),
            "a sale was pulled twice"
        );
        cursor = page.header.next;
    }
    pulled_digests
}
