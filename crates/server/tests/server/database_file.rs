//! The SQLite file: damage, newer versions and backups.

use std::path::Path;

use roshid_domain::{Error, ErrorCode};
use roshid_server::{Options, Server};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::client::build_query_after;
use crate::environment::run_on_database;

async fn open_and_close(path: &Path, create: bool) -> Result<(), ErrorCode> {
    let result =
        Server::open(path.to_str().unwrap(), Options { create_if_missing: create, ..Options::default() }).await;
    result.map_err(|error| Error::from(error).code)?.close().await;
    Ok(())
}

async fn execute_sql(path: &Path, sql: &'static str) {
    let mut connection = SqliteConnectOptions::new().filename(path).create_if_missing(true).connect().await.unwrap();
    sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

#[tokio::test]
async fn a_damaged_or_foreign_file_is_rejected_and_not_modified() {
    let directory = tempfile::tempdir().unwrap();
    let [intact, foreign, path] = ["intact.db", "foreign.db", "server.db"].map(|name| directory.path().join(name));
    open_and_close(&intact, true).await.unwrap();
    execute_sql(&foreign, "CREATE TABLE notes (text)").await;
    let intact_bytes = std::fs::read(intact).unwrap();
    let foreign = std::fs::read(foreign).unwrap();
    let half = &intact_bytes[..intact_bytes.len() / 2];
    for content in
        [&[][..], b"x", &b"not a database".repeat(999), half, &[half, &vec![7; half.len()]].concat(), &foreign]
    {
        std::fs::write(&path, content).unwrap();
        assert_eq!(open_and_close(&path, true).await, Err(ErrorCode::DatabaseDamaged));
        assert!(std::fs::read(&path).unwrap() == content);
    }
}

#[tokio::test]
async fn a_missing_file_is_created_only_if_requested_and_a_newer_schema_is_rejected() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("server.db");
    assert_eq!(open_and_close(&path, false).await, Err(ErrorCode::NotFound));
    assert_eq!(std::fs::read_dir(&directory).unwrap().count(), 0);
    open_and_close(&path, true).await.unwrap();
    execute_sql(&path, "INSERT INTO _sqlx_migrations VALUES (9999, 'later', 0, TRUE, x'00', 0)").await;
    assert_eq!(open_and_close(&path, true).await, Err(ErrorCode::DatabaseTooNew));
}

#[tokio::test]
async fn a_backup_serves_its_snapshot_of_the_log_and_rejects_a_later_cursor() {
    let directory = tempfile::tempdir().unwrap();
    let [live, copy] = ["server.db", "copy.db"].map(|name| directory.path().join(name).to_str().unwrap().to_owned());
    let state = std::cell::OnceCell::new();
    run_on_database(&live, 1, async |environment| {
        let till = environment.sign_in_owner_till(1).await;
        till.append_records(&till.create_sales(3)).await;
        environment.server.create_backup(&copy).await.unwrap();
        till.append_records(&till.create_sales(2)).await;
        assert!(environment.server.create_backup(&copy).await.is_err());
        for file in std::fs::read_dir(&directory).unwrap().map(Result::unwrap) {
            let text = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).into_owned();
            assert!(!text.contains(&till.auth.token) && !text.contains(crate::client::PASSWORD));
            #[cfg(unix)]
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
        }
        let _ = state.set((till.get_whole_log().await.header.next, till));
    })
    .await;
    run_on_database(&copy, 1, async |environment| {
        let (cursor, mut till) = state.get().cloned().unwrap();
        till.client.urls.clone_from(&environment.client.urls);
        assert_eq!(environment.get_totals().await.0, 3);
        till.append_records(&till.create_sales(4)).await;
        assert_eq!(till.request_changes(&build_query_after(cursor)).await.get_outcome(), "409 CURSOR_UNKNOWN");
    })
    .await;
}
