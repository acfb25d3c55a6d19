//! Bytes that fail their digest are never used or sent, and are repaired from any intact copy.

use roshid_tests::damage::{change_record, connect};
use roshid_tests::{OWNER, PASSWORD, TestServer};
use serde_json::Value;
use sqlx::Connection;

use crate::cli_till::CliTill;
use crate::shop::compute_rice_totals;

/// One changed byte is corrected from the digest. Two need a good copy.
const CHANGED_PRICES: [&str; 2] = [",3000]", ",3500]"];

async fn get_price(till: &CliTill) -> Value {
    till.run_json(&["search", "RICE", "--json"]).await[0]["price"].clone()
}

#[tokio::test]
async fn a_changed_price_is_repaired_and_reported_before_a_rebuild_uses_it() {
    for changed_price in CHANGED_PRICES {
        let (till, _server) = CliTill::start_hosted().await;
        change_record(&till.get_database_path(), ",7000]", changed_price).await;
        assert!(till.run_for_stderr(&["rebuild"], 0).await.contains("may be failing"));
        assert_eq!(get_price(&till).await, "70.00");
    }
}

#[tokio::test]
async fn a_changed_price_does_not_propagate_to_a_new_server() {
    for changed_price in CHANGED_PRICES {
        let (till, _) = CliTill::start_shop("Corner shop").await;
        let hosted = TestServer::empty().await;
        till.run(&["sync"]).await;
        hosted.add_account(OWNER, PASSWORD).await.unwrap();
        change_record(&till.get_database_path(), ",7000]", changed_price).await;
        till.run(&["move-to", &hosted.get_url(), OWNER]).await;
        till.run(&["sync"]).await;
        assert_eq!(get_price(&CliTill::join(&hosted).await).await, "70.00");
    }
}

#[tokio::test]
async fn a_changed_price_on_the_server_reaches_no_new_till_and_is_repaired_by_an_old_one() {
    let (first, server) = CliTill::start_hosted().await;
    change_record(&server.get_database_path(), ",7000]", ",3500]").await;
    let second = CliTill::join(&server).await;
    assert_eq!(get_price(&second).await, Value::Null);

    first.run(&["sync"]).await;
    second.run(&["sync"]).await;
    assert_eq!(get_price(&second).await, "70.00");
    assert!(second.run(&["verify"]).await.contains("0 records unreadable"));
    assert_eq!(get_price(&CliTill::join(&server).await).await, "70.00");
}

#[tokio::test]
async fn a_backup_repairs_the_till_and_its_embedded_server_from_each_other_first() {
    let (till, recovery_code) = CliTill::start_shop("Corner shop").await;
    till.sell(1).await;
    till.run(&["sync"]).await;
    change_record(&till.get_database_path(), ",7000]", ",3500]").await;
    change_record(&till.get_server_path(), r#""total":7000"#, r#""total":3500"#).await;
    let backup = till.back_up().await;
    assert!(till.run(&["verify"]).await.contains("0 repairs made, 0 records unreadable"));

    let new_computer = CliTill::new_empty();
    let mut restore = new_computer.build_command(&["restore", &backup]);
    roshid_tests::programs::run_for_stdout(restore.env("ROSHID_RECOVERY_CODE", recovery_code)).await;
    new_computer.run(&["rebuild"]).await;
    assert_eq!(get_price(&new_computer).await, "70.00");
    new_computer.assert_sales(1).await;
}

#[tokio::test]
async fn a_server_record_with_no_good_copy_is_omitted_from_the_backup_and_does_not_stop_it() {
    let (till, _) = CliTill::start_shop("Corner shop").await;
    till.sell(3).await;
    till.run(&["sync"]).await;
    // A record that this till never pulled: only a till that is switched off has it.
    let mut db = connect(&till.get_server_path()).await;
    let replace = "UPDATE records SET uuid = randomblob(16), digest = randomblob(32), bytes = CAST('only-copy' AS BLOB)
                   WHERE instr(CAST(bytes AS TEXT), 'A1-000002')";
    assert_eq!(sqlx::query(replace).execute(&mut db).await.unwrap().rows_affected(), 1);
    db.close().await.unwrap();

    // With no key the backup is a plain zip, which this test can read.
    std::fs::remove_file(till.get_directory().join("backup-keys.json")).unwrap();
    let backup = till.back_up().await;
    let mut archive = zip::ZipArchive::new(std::fs::File::open(&backup).unwrap()).unwrap();
    let unpacked = tempfile::tempdir().unwrap();
    archive.extract(unpacked.path()).unwrap();
    let mut db = connect(&unpacked.path().join("server.db")).await;
    let select = "SELECT count(*) FROM records WHERE instr(CAST(bytes AS TEXT), 'only-copy')";
    assert_eq!(sqlx::query_scalar::<_, i64>(select).fetch_one(&mut db).await.unwrap(), 0);
    let select = "SELECT count(*) FROM records WHERE length(bytes) = 0";
    assert_eq!(sqlx::query_scalar::<_, i64>(select).fetch_one(&mut db).await.unwrap(), 1);
}

#[tokio::test]
async fn a_queued_sale_with_one_changed_byte_is_sent_with_its_original_bytes() {
    let (till, server) = CliTill::start_hosted().await;
    till.sell(205).await;
    change_record(&till.get_database_path(), "A1-000100", "A1-000700").await;
    let mut db = connect(&till.get_database_path()).await;
    sqlx::query("UPDATE outbox SET digest = zeroblob(32) WHERE item = (SELECT max(item) FROM outbox)")
        .execute(&mut db)
        .await
        .unwrap();
    db.close().await.unwrap();
    till.run(&["sync"]).await;
    assert_eq!(server.get_sales_totals().await, compute_rice_totals(205));
}

#[tokio::test]
async fn an_uncorrectable_queued_sale_is_recovered_from_a_backup_or_reported() {
    let (till, server) = CliTill::start_hosted().await;
    till.sell(3).await;
    till.back_up().await;
    till.sell(3).await;
    for number in ["A1-000002", "A1-000006"] {
        change_record(&till.get_database_path(), number, "XXXXXXXXX").await;
    }
    till.run_for_stderr(&["sync"], 3).await;
    assert_eq!(server.get_sales_totals().await, compute_rice_totals(5));
    let queue = till.run_json(&["queue", "--json"]).await;
    assert_eq!((&queue["failed"], &queue["items"][0]["number"]), (&1.into(), &"A1-000006".into()));
    assert_ne!(till.sell(1).await["number"], "A1-000006");
}

#[tokio::test]
async fn a_changed_projection_is_detected_and_rebuilt() {
    let (till, _server) = CliTill::start_hosted().await;
    till.sell(3).await;
    assert!(till.run(&["verify"]).await.contains("0 repairs made"));
    for change in
        ["UPDATE entities SET state = replace(state, ',7000]', ',3000]')", "UPDATE aggregates SET amount = amount + 1"]
    {
        let mut db = connect(&till.get_database_path()).await;
        sqlx::query(change).execute(&mut db).await.unwrap();
        db.close().await.unwrap();
        assert!(till.run(&["verify"]).await.contains("1 repairs made"), "{change}");
        assert_eq!(get_price(&till).await, "70.00");
        till.assert_sales(3).await;
    }
}
