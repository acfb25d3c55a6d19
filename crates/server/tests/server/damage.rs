//! Stored bytes that fail their digest are never used or passed on.

use std::time::Duration;

use futures_util::FutureExt;
use roshid_domain::records::SerializedRecord;
use roshid_domain::{Digest, Money};
use roshid_protocol::{ChangesQuery, Cursor, QueueCounts, ShopStatus};
use roshid_server::{Error, VerifyReport};
use serde_json::Value;

use crate::client::{START_TIME, Till, build_query_after};
use crate::environment::{TestEnvironment, run_on_database, run_on_sqlite, test_on_each_database};
use crate::record_bodies::{OIL, build_count, build_sale};
use crate::storage::{
    change_all_amounts, change_price, checkpoint_wal, destroy_root_page, execute_sql, find_in_file, format_blob,
    overwrite_file, query_blobs, set_column,
};

/// Logs `count` sales, which get the ids from 2.
async fn log_sales(environment: &TestEnvironment, count: usize) -> (Till, Vec<SerializedRecord>) {
    let till = environment.sign_in_owner_till(1).await;
    let sales = till.create_sales(count);
    till.append_records(&sales).await;
    (till, sales)
}

/// Runs a scan, and returns its record, repaired and damaged counts.
async fn verify_and_count(environment: &TestEnvironment) -> [u64; 3] {
    let VerifyReport { record_count, repaired_count, damaged_count } =
        environment.server.verify_database(Duration::ZERO).await.unwrap();
    [record_count, repaired_count, damaged_count]
}

async fn list_damaged_ids(till: &Till) -> Vec<i64> {
    till.client.post("/pos/status", &QueueCounts::default()).await.parse_success::<ShopStatus>().damaged
}

fn format_damaged_line(serialized: &SerializedRecord) -> Vec<u8> {
    format!(r#"{{"damaged":"{}"}}"#, serialized.digest).into_bytes()
}

async fn dump_records(environment: &TestEnvironment) -> Vec<Vec<Vec<u8>>> {
    let mut columns = vec![query_blobs(&environment.database, "SELECT last_hash FROM shops").await];
    for column in ["digest", "hash", "bytes"] {
        columns.push(query_blobs(&environment.database, &format!("SELECT {column} FROM records ORDER BY id")).await);
    }
    columns
}

test_on_each_database!(one_changed_byte_is_corrected_in_the_page_and_in_the_database);
async fn one_changed_byte_is_corrected_in_the_page_and_in_the_database(environment: &TestEnvironment) {
    let (till, sales) = log_sales(environment, 3).await;
    let expected = dump_records(environment).await;
    set_column(&environment.database, 3, "bytes", &change_price(&sales[1].bytes)).await;
    assert_eq!(till.get_whole_log().await.records[2], sales[1].bytes);
    assert_eq!(dump_records(environment).await, expected);
    assert_eq!(environment.get_metric("roshid_records_damaged_total").await, 1);
    assert_eq!(environment.get_metric("roshid_records_repaired_total").await, 1);
}

test_on_each_database!(a_changed_digest_or_hash_is_repaired_by_a_scan_or_by_a_page);
async fn a_changed_digest_or_hash_is_repaired_by_a_scan_or_by_a_page(environment: &TestEnvironment) {
    let (till, sales) = log_sales(environment, 3).await;
    let expected = dump_records(environment).await;
    let log = till.get_whole_log().await;
    let hashes = Vec::from_iter(log.records.iter().scan(Digest::default(), |hash, bytes| {
        *hash = hash.chain_with(Digest::compute(bytes));
        Some(*hash)
    }));
    for (id, column) in (1..=4).flat_map(|id| [(id, "digest"), (id, "hash")]) {
        set_column(&environment.database, id, column, &[9; 32]).await;
        assert_eq!(verify_and_count(environment).await, [4, 1, 0], "{column} of {id}");
        assert_eq!(dump_records(environment).await, expected);

        set_column(&environment.database, id, column, &[9; 31]).await;
        let page = till.get_page(&ChangesQuery { limit: Some(id as usize), ..ChangesQuery::default() }).await;
        assert_eq!(page.header.next, Cursor { id, hash: hashes[id as usize - 1] });
        assert_eq!(page.records, log.records[..id as usize]);
        assert_eq!(dump_records(environment).await, expected);
    }
    set_column(&environment.database, 2, "hash", &[9; 32]).await;
    assert_eq!(till.get_page(&build_query_after(Cursor { id: 2, hash: hashes[1] })).await.ids, [3, 4]);

    let last_hash = format_blob(&environment.database, &[9; 32]);
    execute_sql(&environment.database, &format!("UPDATE shops SET last_hash = {last_hash}")).await;
    assert_eq!(verify_and_count(environment).await, [4, 1, 0]);
    set_column(&environment.database, 2, "digest", &[9; 32]).await;
    assert_eq!(till.send_record(&sales[0]).await.parse_success::<Value>()["sale"]["id"], 2);
    assert_eq!(dump_records(environment).await, expected);
}

test_on_each_database!(a_changed_uuid_is_repaired_so_that_a_resend_is_not_logged_twice);
async fn a_changed_uuid_is_repaired_so_that_a_resend_is_not_logged_twice(environment: &TestEnvironment) {
    let (till, sales) = log_sales(environment, 2).await;
    let uuid = if environment.database.contains("://") { "gen_random_uuid()" } else { "randomblob(16)" };
    execute_sql(&environment.database, &format!("UPDATE records SET uuid = {uuid} WHERE id = 2")).await;
    assert_eq!(verify_and_count(environment).await, [3, 1, 0]);
    assert_eq!(till.send_record(&sales[0]).await.parse_success::<Value>()["sale"]["id"], 2);
}

test_on_each_database!(an_uncorrectable_record_is_quarantined_until_any_till_resends_it);
async fn an_uncorrectable_record_is_quarantined_until_any_till_resends_it(environment: &TestEnvironment) {
    let (till, sales) = log_sales(environment, 3).await;
    let clerk = environment.sign_in_clerk_till("clerk", 2).await;
    let mut expected = till.get_whole_log().await;
    let bad_bytes = change_all_amounts(&sales[1].bytes);
    set_column(&environment.database, 3, "bytes", &bad_bytes).await;
    expected.records[2] = format_damaged_line(&sales[1]);
    for _ in 0..2 {
        let page = till.get_whole_log().await;
        assert_eq!((page.header, &page.records), (expected.header, &expected.records));
    }
    assert_eq!(query_blobs(&environment.database, "SELECT bytes FROM quarantine").await, [&bad_bytes[..]]);
    assert_eq!(query_blobs(&environment.database, "SELECT bytes FROM records WHERE id = 3").await, [b""]);
    assert_eq!(environment.get_metric("roshid_records_damaged_total").await, 1);
    assert_eq!((list_damaged_ids(&clerk).await, verify_and_count(environment).await), (vec![3], [4, 0, 1]));

    environment.set_frozen(true).await;
    let altered_record = SerializedRecord { bytes: bad_bytes, ..sales[1].clone() };
    assert_eq!(clerk.send_record(&altered_record).await.get_outcome(), "422 KEY_REUSED");
    let receipt = clerk.send_record(&sales[1]).await.parse_success::<Value>();
    assert_eq!((&receipt["sale"]["id"], &receipt["sale"]["digest"]), (&3.into(), &sales[1].digest.to_string().into()));
    assert_eq!(till.get_whole_log().await.records[2], sales[1].bytes);
    assert_eq!((list_damaged_ids(&clerk).await, verify_and_count(environment).await), (vec![], [4, 0, 0]));
    assert_eq!(environment.get_totals().await, (3, Money(21_000)));
}

test_on_each_database!(a_resend_repairs_undetected_damage);
async fn a_resend_repairs_undetected_damage(environment: &TestEnvironment) {
    let (till, sales) = log_sales(environment, 4).await;
    let expected = dump_records(environment).await;
    set_column(&environment.database, 2, "bytes", &change_all_amounts(&sales[0].bytes)).await;
    set_column(&environment.database, 4, "bytes", b"truncated").await;
    till.append_records(&sales).await;
    assert_eq!(dump_records(environment).await, expected);
}

test_on_each_database!(the_running_hash_authenticates_a_resend_when_the_digest_is_lost_too);
async fn the_running_hash_authenticates_a_resend_when_the_digest_is_lost_too(environment: &TestEnvironment) {
    let (till, sales) = log_sales(environment, 3).await;
    let expected = dump_records(environment).await;
    for column in ["digest", "hash", "bytes"] {
        set_column(&environment.database, 2, column, &[0; 32]).await;
    }
    assert_eq!(verify_and_count(environment).await, [4, 0, 1]);
    till.append_records([&sales[0]]).await;
    assert_eq!(dump_records(environment).await, expected);
}

test_on_each_database!(corrections_beyond_one_requests_budget_are_made_later_and_status_lists_at_most_100);
async fn corrections_beyond_one_requests_budget_are_made_later_and_status_lists_at_most_100(
    environment: &TestEnvironment,
) {
    let (till, sales) = log_sales(environment, 110).await;
    for (id, serialized) in (2..).zip(&sales[..5]) {
        set_column(&environment.database, id, "bytes", &change_price(&serialized.bytes)).await;
    }
    let page = till.get_whole_log().await;
    assert_eq!(
        page.records[3..6],
        [sales[2].bytes.clone(), format_damaged_line(&sales[3]), format_damaged_line(&sales[4])]
    );
    assert_eq!(verify_and_count(environment).await, [111, 2, 0]);

    let garbage = format_blob(&environment.database, b"x");
    execute_sql(&environment.database, &format!("UPDATE records SET bytes = {garbage} WHERE id > 1")).await;
    assert_eq!(till.get_whole_log().await.records[1..], Vec::from_iter(sales.iter().map(format_damaged_line)));
    assert_eq!(list_damaged_ids(&till).await, Vec::from_iter(2..102));
}

test_on_each_database!(a_resolution_of_a_damaged_sale_subtracts_its_true_total_once_that_is_known);
async fn a_resolution_of_a_damaged_sale_subtracts_its_true_total_once_that_is_known(environment: &TestEnvironment) {
    let (till, sales) = log_sales(environment, 3).await;
    set_column(&environment.database, 2, "bytes", &change_all_amounts(&sales[0].bytes)).await;
    set_column(&environment.database, 3, "digest", &[9; 32]).await;
    till.append_records([&till.create_dismissal(&sales[0]), &till.create_dismissal(&sales[1])]).await;
    assert_eq!(environment.get_totals().await, (2, Money(14_000)));
    for _ in 0..2 {
        till.append_records([&sales[0], &till.create_sale()]).await;
    }
    assert_eq!(environment.get_totals().await, (3, Money(21_000)));
}

test_on_each_database!(stock_ignores_damaged_bytes_and_applies_the_record_when_it_is_resent);
async fn stock_ignores_damaged_bytes_and_applies_the_record_when_it_is_resent(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let create_oil_sale = |units| till.create_record(build_sale(&[(OIL, units)]));
    let count_record = till.create_record_at(START_TIME - 1, build_count(OIL, 10));
    let sale = create_oil_sale(1);
    till.append_records([&count_record, &sale]).await;
    let inflated = str::from_utf8(&count_record.bytes).unwrap().replace(":10000", ":90000");
    set_column(&environment.database, 2, "bytes", inflated.as_bytes()).await;
    let altered = str::from_utf8(&change_all_amounts(&sale.bytes)).unwrap().replace(":1000", ":9000");
    set_column(&environment.database, 3, "bytes", altered.as_bytes()).await;
    environment.set_refuse_oversell(true).await;
    assert_eq!(till.send_batch([&create_oil_sale(11), &create_oil_sale(2)]).await, ["422 OUT_OF_STOCK", "200"]);
    assert_eq!(
        till.send_batch([&sale, &create_oil_sale(8), &create_oil_sale(7)]).await,
        ["200", "422 OUT_OF_STOCK", "200"]
    );
}

test_on_each_database!(a_gap_in_a_log_is_structural_damage);
async fn a_gap_in_a_log_is_structural_damage(environment: &TestEnvironment) {
    log_sales(environment, 3).await;
    execute_sql(&environment.database, "DELETE FROM records WHERE id = 3").await;
    assert!(matches!(environment.server.verify_database(Duration::ZERO).await, Err(Error::Damaged { .. })));
}

#[tokio::test]
async fn a_scan_reads_the_file_rather_than_its_cache_and_counts_new_damage_once() {
    run_on_sqlite(async |environment| {
        let (_, sales) = log_sales(environment, 600).await;
        checkpoint_wal(&environment.database).await;
        assert_eq!((verify_and_count(environment).await, environment.server.take_damage_count()), ([601, 0, 0], 0));
        for (serialized, bytes) in
            [(&sales[5], change_price(&sales[5].bytes)), (&sales[599], change_all_amounts(&sales[599].bytes))]
        {
            for offset in find_in_file(&environment.database, &serialized.bytes) {
                overwrite_file(&environment.database, offset, &bytes);
            }
        }
        assert_eq!((verify_and_count(environment).await, environment.server.take_damage_count()), ([601, 1, 1], 2));
        assert_eq!((verify_and_count(environment).await, environment.server.take_damage_count()), ([601, 0, 1], 0));
        assert_eq!(environment.server.wait_for_damage().now_or_never(), None);

        checkpoint_wal(&environment.database).await;
        destroy_root_page(&environment.database, "tokens_tills").await;
        assert!(matches!(environment.server.verify_database(Duration::ZERO).await, Err(Error::Damaged { .. })));
        assert_eq!(environment.server.wait_for_damage().now_or_never(), Some(()));
    })
    .await;
}

#[tokio::test]
async fn a_request_that_reads_a_damaged_page_signals_damage() {
    run_on_sqlite(async |environment| {
        let (till, _) = log_sales(environment, 3).await;
        checkpoint_wal(&environment.database).await;
        destroy_root_page(&environment.database, "records").await;
        assert_eq!(till.request_changes(&ChangesQuery::default()).await.get_outcome(), "503 UNAVAILABLE");
        assert_eq!(environment.server.wait_for_damage().now_or_never(), Some(()));
    })
    .await;
}

#[tokio::test]
async fn a_backup_repairs_or_quarantines_damaged_records() {
    let directory = tempfile::tempdir().unwrap();
    let [live, copy] = ["server.db", "copy.db"].map(|name| directory.path().join(name).to_str().unwrap().to_owned());
    run_on_database(&live, 1, async |environment| {
        let (_, sales) = log_sales(environment, 2).await;
        set_column(&live, 2, "bytes", &change_price(&sales[0].bytes)).await;
        set_column(&live, 3, "bytes", &change_all_amounts(&sales[1].bytes)).await;
        let server = environment.server.clone();
        let path = copy.clone();
        tokio::spawn(async move { server.create_backup(path).await }).await.unwrap().unwrap();
        assert_eq!(environment.server.take_damage_count(), 2);
        for database in [&live, &copy] {
            let stored = query_blobs(database, "SELECT bytes FROM records WHERE id > 1 ORDER BY id").await;
            assert_eq!(stored, [sales[0].bytes.clone(), Vec::new()]);
        }
    })
    .await;
}
