//! Databases that are destroyed, missing or from a newer version: a clear error, and no data loss.

use std::fs;
use std::path::{Path, PathBuf};

use roshid_tests::copy_directory;
use roshid_tests::programs::{build_cli_command, write_order_file};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

use crate::shop::{Shop, sell_rice};

/// A closed till with three queued sales, and its database.
async fn create_closed_till() -> (TempDir, PathBuf) {
    let mut shop = Shop::open().await;
    sell_rice(&shop.till, 3).await;
    let copy = shop.till.copy_data().await;
    let file = copy.path().join(format!("shops/{}.db", shop.till.shop_id));
    (copy, file)
}

async fn assert_rejected_and_unmodified(data_path: &Path, files: &[&Path], expected_message: &str) {
    let read_files = || files.iter().map(|file| fs::read(file).ok()).collect::<Vec<_>>();
    let before = read_files();
    let order_file = write_order_file(1);
    for arguments in
        [&["sell", &order_file.to_string_lossy()][..], &["sync"], &["start", "New shop", "--country", "BD"]]
    {
        let output = build_cli_command(data_path, arguments).output().await.expect("roshid-cli starts");
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && output.stdout.is_empty() && stderr.contains(expected_message),
            "{arguments:?}: {stderr}"
        );
        assert!(read_files() == before, "{arguments:?} changed the database");
    }
}

#[tokio::test]
async fn a_destroyed_database_with_no_copy_of_its_identity_is_rejected_and_unmodified() {
    let (data_path, file) = create_closed_till().await;
    fs::remove_file(file.with_extension("enrollment")).unwrap();
    let original_bytes = fs::read(&file).unwrap();
    fs::write(&file, [&original_bytes[..4096], &vec![0x55; original_bytes.len() - 4096]].concat()).unwrap();
    assert_rejected_and_unmodified(data_path.path(), &[&file], "damaged").await;
}

#[tokio::test]
async fn unsent_sales_are_recovered_from_the_write_ahead_log_of_an_empty_or_missing_database() {
    for is_missing in [false, true] {
        let shop = Shop::open().await;
        let data_path = TempDir::new().unwrap();
        sell_rice(&shop.till, 3).await;
        copy_directory(shop.till.get_data_path(), data_path.path()).unwrap();
        let file = data_path.path().join(format!("shops/{}.db", shop.till.shop_id));
        assert!(fs::metadata(file.with_extension("db-wal")).unwrap().len() > 0);
        if is_missing { fs::remove_file(&file) } else { fs::write(&file, "") }.unwrap();
        roshid_tests::programs::run_for_stdout(&mut build_cli_command(data_path.path(), &["sync"])).await;
        assert_eq!(shop.server.get_sales_totals().await, crate::shop::compute_rice_totals(3));
    }
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_rejected_and_unmodified() {
    let (data_path, file) = create_closed_till().await;
    let original_bytes = fs::read(&file).unwrap();
    for statement in [
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (999, '', 1, x'', 0)",
        "INSERT INTO outbox_migrations (version, description, success, checksum, execution_time) VALUES (999, '', 1, x'', 0)",
        "UPDATE till SET projection_version = 999",
    ] {
        for suffix in ["db-wal", "db-shm"] {
            let _ = fs::remove_file(file.with_extension(suffix));
        }
        fs::write(&file, &original_bytes).unwrap();
        let mut db = SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(&file)).await.unwrap();
        sqlx::query(statement).execute(&mut db).await.unwrap();
        db.close().await.unwrap();
        assert_rejected_and_unmodified(data_path.path(), &[&file], "newer version").await;
    }
}
