//! The files of 0.1.0.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use roshid_app::Options;
use roshid_domain::Digest;
use roshid_domain::records::Record;
use roshid_protocol::read_lines;
use roshid_server::{PolicyChange, Server};
use roshid_tests::fixtures::{extract_fixture, get_fixture_path, read_expected};
use roshid_tests::postgres::create_database;
use roshid_tests::programs::{PIN, build_cli_command, build_command, find_program, run_for_stdout};
use roshid_till::{auth, sales, suppliers};
use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tower::ServiceExt;

const VERSION: &str = "0.1.0";

async fn run_json(data_directory: &Path, arguments: &[&str]) -> Value {
    serde_json::from_str(&run_for_stdout(&mut build_cli_command(data_directory, arguments)).await).unwrap()
}

async fn connect_to_till(data_directory: &Path) -> SqliteConnection {
    let shop = fs::read_to_string(data_directory.join("current-shop")).unwrap();
    let path = data_directory.join(format!("shops/{}.db", shop.trim()));
    SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(path)).await.unwrap()
}

/// Later versions may add members to a JSON object, but must keep those of `expected`.
#[track_caller]
fn assert_includes(actual: &Value, expected: &Value) {
    match (actual, expected) {
        (_, Value::Object(members)) => members.iter().for_each(|(name, value)| assert_includes(&actual[name], value)),
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            actual.iter().zip(expected).for_each(|(actual, expected)| assert_includes(actual, expected));
        }
        _ => assert_eq!(actual, expected),
    }
}

async fn assert_till_matches(data_directory: &Path, expected: &Value) {
    assert_includes(&run_json(data_directory, &["report", "--json"]).await, &expected["report"]);
    assert_includes(&run_json(data_directory, &["queue", "--json"]).await, &expected["queue"]);
    for listing in ["products", "customers"] {
        assert_eq!(
            run_for_stdout(&mut build_cli_command(data_directory, &["export", listing])).await,
            expected[listing]
        );
    }
    let select = sqlx::query_scalar("SELECT bytes FROM records ORDER BY seq");
    let records: Vec<Vec<u8>> = select.fetch_all(&mut connect_to_till(data_directory).await).await.unwrap();
    assert_eq!(json!(records.iter().map(|bytes| Digest::compute(bytes)).collect::<Vec<_>>()), expected["digests"]);
}

async fn assert_server_matches(database: &str, expected: &Value) {
    let mut show = build_command(find_program("roshid-server"));
    let shop = run_for_stdout(show.args(["--database", database, "shop", "show", "corner", "--json"])).await;
    assert_includes(&serde_json::from_str(&shop).unwrap(), &expected["shop"]);

    let server = Server::open(database, Default::default()).await.unwrap();
    let authorization = format!("Bearer {}", expected["token"].as_str().unwrap());
    let request = axum::http::Request::get("/pos/changes").header("authorization", authorization);
    let Ok(response) = server.build_router().oneshot(request.body(String::new()).unwrap()).await;
    let page = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap();
    let (head, lines) = page.split_at(page.iter().position(|byte| *byte == b'\n').unwrap() + 1);
    assert_eq!(serde_json::from_slice::<Value>(head).unwrap()["next"], expected["head"]);
    assert_eq!(
        json!(read_lines(lines).map(|(_, bytes)| Digest::compute(bytes)).collect::<Vec<_>>()),
        expected["digests"]
    );
    server.close().await;
}

#[test]
fn every_record_kind_parses_and_serializes_to_the_same_bytes() {
    let lines = fs::read_to_string(get_fixture_path("0.1.0/records.jsonl")).unwrap();
    let records: Vec<Record> = lines.lines().map(|line| Record::parse(line.as_bytes()).unwrap()).collect();
    assert_eq!(records.iter().map(|record| record.kind().as_str()).collect::<BTreeSet<_>>().len(), 16);
    let digests: Vec<Digest> = records.into_iter().map(|record| record.serialize_record().unwrap().digest).collect();
    assert_eq!(json!(digests), read_expected(VERSION, "records"));
}

#[tokio::test]
async fn a_main_computer_keeps_its_figures_and_queue_through_an_upgrade_and_a_rebuild() {
    let data_directory = extract_fixture("0.1.0/main-computer.zip");
    let expected = read_expected(VERSION, "main-computer");
    assert_till_matches(data_directory.path(), &expected).await;
    assert_eq!(fs::read_dir(data_directory.path().join("backups")).unwrap().count(), 1, "the upgrade takes one backup");
    run_for_stdout(&mut build_cli_command(data_directory.path(), &["rebuild"])).await;
    assert_till_matches(data_directory.path(), &expected).await;

    run_for_stdout(&mut build_cli_command(data_directory.path(), &["sync"])).await;
    let server =
        Server::open(&data_directory.path().join("server.db").to_string_lossy(), Default::default()).await.unwrap();
    assert_eq!(server.list_shops().await.unwrap()[0].sale_count, expected["report"]["sales"]);
}

#[tokio::test]
async fn a_main_computer_keeps_its_carts_supplier_dues_and_recovery_code() {
    let data_directory = extract_fixture("0.1.0/main-computer.zip");
    let expected = read_expected(VERSION, "main-computer");
    let app = roshid_app::open_app(data_directory.path(), Options { background: false, ..Options::default() }).await;
    let till = app.get_till().await.unwrap();
    auth::unlock(&till, None, PIN).await.unwrap();
    assert_includes(&json!(sales::list_parked_carts(&till).await.unwrap()), &expected["parked_carts"]);
    assert_includes(&json!(sales::get_cart(&till).await.unwrap()), &expected["cart"]);
    assert_eq!(json!(suppliers::list_suppliers(&till).await.unwrap()[0].due), expected["supplier_dues"]["Wholesaler"]);
    assert_eq!(auth::verify_recovery_code(&till, expected["recovery_code"].as_str().unwrap()).await, Ok(()));
}

#[tokio::test]
async fn a_backup_restores_on_a_new_computer() {
    let data_directory = TempDir::new().unwrap();
    run_for_stdout(build_cli_command(data_directory.path(), &["restore"]).arg(get_fixture_path("0.1.0/backup.zip")))
        .await;
    assert_till_matches(data_directory.path(), &read_expected(VERSION, "backup")).await;
}

#[tokio::test]
async fn a_hosted_till_keeps_its_queue_and_delivers_it_to_its_upgraded_server() {
    let data_directory = extract_fixture("0.1.0/hosted-till.zip");
    let expected = read_expected(VERSION, "hosted-till");
    assert_till_matches(data_directory.path(), &expected).await;

    let server_directory = extract_fixture("0.1.0/server-sqlite.zip");
    let database = server_directory.path().join("server.db");
    let server = Server::open(&database.to_string_lossy(), Default::default()).await.unwrap();
    let no_limits = PolicyChange { sale_limit: Some(None), refuse_oversell: Some(false), frozen: None };
    server.set_policy("corner", no_limits).await.unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let serving_server = server.clone();
    tokio::spawn(async move { serving_server.serve(listener, None, Default::default()).await });
    let set_address = sqlx::query("UPDATE till SET address = ?").bind(address);
    set_address.execute(&mut connect_to_till(data_directory.path()).await).await.unwrap();

    let failed_uuid = expected["queue"]["items"][0]["uuid"].as_str().unwrap();
    run_for_stdout(&mut build_cli_command(data_directory.path(), &["queue", "retry", failed_uuid])).await;
    run_for_stdout(&mut build_cli_command(data_directory.path(), &["sync"])).await;
    let summary = server.get_shop("corner").await.unwrap();
    assert_eq!(summary.sale_count, expected["report"]["sales"]);
    assert_eq!(summary.sales_total.0.to_string(), expected["report"]["total"].as_str().unwrap().replace('.', ""));
}

#[tokio::test]
async fn a_sqlite_server_keeps_its_figures_log_and_tokens() {
    let directory = extract_fixture("0.1.0/server-sqlite.zip");
    let database = directory.path().join("server.db");
    assert_server_matches(&database.to_string_lossy(), &read_expected(VERSION, "server-sqlite")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres, with --include-ignored"]
async fn a_postgres_server_keeps_its_figures_log_and_tokens() {
    let dump = fs::read_to_string(get_fixture_path("0.1.0/server-postgres.sql")).unwrap();
    let url = create_database(&dump).await.expect("ROSHID_TEST_POSTGRES is set");
    assert_server_matches(&url, &read_expected(VERSION, "server-postgres")).await;
}
