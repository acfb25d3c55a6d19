//! Building a new SQLite database from damaged ones.

use std::path::PathBuf;

use roshid_domain::records::SerializedRecord;
use roshid_domain::{Money, TillId};
use roshid_protocol::{Cursor, QueueCounts};
use roshid_server::{Error, Options, RebuildReport, Server, rebuild_database};

use crate::client::{START_TIME, Till, build_query_after};
use crate::environment::{SHOP, TestEnvironment, run_on_database};
use crate::record_bodies::{OIL, build_count, build_sale};
use crate::storage::{
    change_all_amounts, change_price, destroy_pages_with, destroy_root_page, downgrade_to_schema_2, execute_sql,
    find_in_file, overwrite_file, set_column,
};

/// A stopped server with 101 records. Its backup has the first 51, and predates the revocation of the second till.
struct Fixture {
    directory: tempfile::TempDir,
    live: String,
    backup: String,
    target: String,
    till: Till,
    revoked_till: Till,
    sales: Vec<SerializedRecord>,
    head: Cursor,
}

impl Fixture {
    async fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let get_path = |name| directory.path().join(name).to_str().unwrap().to_owned();
        let [live, backup, target] = ["live.db", "backup.db", "target.db"].map(get_path);
        let state = std::cell::OnceCell::new();
        run_on_database(&live, 1, async |environment| {
            let till = environment.sign_in_owner_till(1).await;
            let revoked_till = environment.sign_in_owner_till(2).await;
            let sales = till.create_sales(100);
            environment.server.get_or_create_certificate().await.unwrap();
            till.append_records(&sales[..50]).await;
            environment.server.create_backup(&backup).await.unwrap();
            till.append_records(&sales[50..]).await;
            till.revoke_till(revoked_till.id).await;
            let _ = state.set((till.get_whole_log().await.header.next, till, revoked_till, sales));
        })
        .await;
        let (head, till, revoked_till, sales) = state.into_inner().unwrap();
        Self { directory, live, backup, target, till, revoked_till, sales, head }
    }

    /// Also checks that the sources are unchanged, and that the future can be spawned.
    async fn rebuild(&self, sources: &[&String]) -> (u64, u64, bool) {
        let read_sources = || Vec::from_iter(sources.iter().map(|source| std::fs::read(source).ok()));
        let contents = read_sources();
        let paths = Vec::from_iter(sources.iter().map(PathBuf::from));
        let target = PathBuf::from(&self.target);
        let report = tokio::spawn(async move { rebuild_database(&paths, &target).await }).await.unwrap().unwrap();
        assert!(read_sources() == contents);
        (report.record_count, report.unreadable_count, report.access_is_complete)
    }
}

fn reconnect_till(till: &Till, environment: &TestEnvironment) -> Till {
    let mut till = till.clone();
    till.client.urls.clone_from(&environment.client.urls);
    till
}

#[tokio::test]
async fn a_file_with_no_header_keeps_its_log_tokens_and_certificate() {
    let fixture = Fixture::new().await;
    let certificates = crate::storage::query_blobs(&fixture.live, "SELECT certificate FROM certificate").await;
    set_column(&fixture.live, 9, "bytes", &change_price(&fixture.sales[7].bytes)).await;
    overwrite_file(&fixture.live, 0, &[0; 100]);
    for suffix in ["", "-wal", "-journal"] {
        std::fs::write(format!("{}.rebuilding{suffix}", fixture.target), "left by an earlier attempt").unwrap();
    }
    let missing = format!("{}.missing", fixture.live);
    assert_eq!(fixture.rebuild(&[&missing, &fixture.live]).await, (101, 0, true));
    assert_eq!(std::fs::read_dir(&fixture.directory).unwrap().count(), 3);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&fixture.target).unwrap()) & 0o777, 0o600);

    run_on_database(&fixture.target, 1, async |environment| {
        assert_eq!(reconnect_till(&fixture.till, environment).get_whole_log().await.header.next, fixture.head);
        assert_eq!(environment.get_totals().await, (100, Money(700_000)));
        assert_eq!(
            reconnect_till(&fixture.revoked_till, environment)
                .request_changes(&build_query_after(fixture.head))
                .await
                .get_outcome(),
            "403 TILL_REVOKED"
        );
        assert_eq!(
            environment.server.get_own_fingerprint().await.unwrap(),
            Some(roshid_domain::Digest::compute(&certificates[0]))
        );
        assert_eq!(environment.sign_in_owner_till(3).await.auth.code, "C");
    })
    .await;
}

#[tokio::test]
async fn a_backup_fills_in_lost_pages_and_what_no_source_has_is_counted() {
    let fixture = Fixture::new().await;
    set_column(&fixture.live, 72, "bytes", &change_all_amounts(&fixture.sales[70].bytes)).await;
    destroy_pages_with(&fixture.live, &fixture.sales[20].bytes);
    destroy_pages_with(&fixture.live, &fixture.sales[99].bytes);
    let is_present = |serialized: &&SerializedRecord| {
        [&fixture.live, &fixture.backup].iter().any(|file| !find_in_file(file, &serialized.bytes).is_empty())
    };
    let expected = Vec::from_iter(fixture.sales.iter().filter(is_present).map(|serialized| serialized.bytes.clone()));
    let sale_count = expected.len() as u64;
    assert!((51..99).contains(&sale_count));
    assert_eq!(fixture.rebuild(&[&fixture.live, &fixture.backup]).await, (sale_count + 1, 100 - sale_count, true));

    run_on_database(&fixture.target, 1, async |environment| {
        let till = reconnect_till(&fixture.till, environment);
        assert!(till.get_whole_log().await.records[1..] == expected);
        assert_eq!(till.request_changes(&build_query_after(fixture.head)).await.get_outcome(), "409 CURSOR_UNKNOWN");
        till.append_records(&fixture.sales).await;
        assert_eq!(environment.get_totals().await, (100, Money(700_000)));
    })
    .await;
}

#[tokio::test]
async fn a_revocation_survives_tables_that_come_from_an_older_backup() {
    // The second case leaves `tills` partly readable: one row has a value of the wrong type.
    for (lost_table, sql) in [("tills", ""), ("tokens", "UPDATE tills SET name = x'00' WHERE id = 1"), ("tokens", "")] {
        let fixture = Fixture::new().await;
        execute_sql(&fixture.live, sql).await;
        destroy_root_page(&fixture.live, lost_table).await;
        assert_eq!(fixture.rebuild(&[&fixture.live, &fixture.backup]).await, (101, 0, true));
        run_on_database(&fixture.target, 1, async |environment| {
            let revoked_till = reconnect_till(&fixture.revoked_till, environment);
            assert_eq!(revoked_till.send_record(&revoked_till.create_sale()).await.get_outcome(), "403 TILL_REVOKED");
            let tills = reconnect_till(&fixture.till, environment).report_status(QueueCounts::default()).await;
            assert_eq!((tills[0].name.as_str(), tills[0].revoked), ("Counter 1", false));
            assert!(tills[1].revoked || lost_table == "tills");
        })
        .await;
    }
}

#[tokio::test]
async fn records_are_recovered_without_their_shops_row() {
    let fixture = Fixture::new().await;
    destroy_root_page(&fixture.live, "shops").await;
    destroy_root_page(&fixture.live, "tills").await;
    assert_eq!(fixture.rebuild(&[&fixture.live]).await, (101, 0, false));
    run_on_database(&fixture.target, 1, async |environment| {
        assert_eq!(reconnect_till(&fixture.till, environment).get_whole_log().await.header.next, fixture.head);
        let auth = environment.sign_in_owner_till(1).await.auth;
        assert_eq!((auth.shop, auth.owner, auth.code.as_str()), (fixture.till.auth.shop.clone(), true, "A"));
    })
    .await;
}

#[tokio::test]
async fn policies_reject_no_rebuilt_record_and_projections_are_recomputed() {
    let fixture = Fixture::new().await;
    run_on_database(&fixture.live, 1, async |environment| {
        let till = reconnect_till(&fixture.till, environment);
        let create_oil_sale = |units| till.create_record(build_sale(&[(OIL, units)]));
        let oversold = create_oil_sale(50);
        till.append_records([
            &till.create_record_at(START_TIME - 1, build_count(OIL, 10)),
            &oversold,
            &create_oil_sale(3),
            &till.create_dismissal(&oversold),
        ])
        .await;
        till.append_records(&till.create_sales(2500)).await;
        environment.set_refuse_oversell(true).await;
        environment.set_sale_limit(Some(1)).await;
        environment.set_frozen(true).await;
        environment.server.set_moved_to(till.auth.shop.id, "https://shop.example.com").await.unwrap();
    })
    .await;
    assert_eq!(fixture.rebuild(&[&fixture.live, &fixture.backup]).await, (2605, 0, true));
    run_on_database(&fixture.target, 1, async |environment| {
        let till = reconnect_till(&fixture.till, environment);
        let shop = environment.server.get_shop(SHOP).await.unwrap();
        assert_eq!(
            (shop.frozen, shop.sale_limit, shop.sale_count, shop.sales_total),
            (true, Some(1), 2601, Money(2603 * 7000))
        );
        assert_eq!(till.send_record(&till.create_sale()).await.get_outcome(), "403 SHOP_MOVED");
        execute_sql(&environment.database, "UPDATE shops SET moved_to = NULL, frozen = FALSE, sale_limit = NULL").await;
        let sales = [8, 7].map(|units| till.create_record(build_sale(&[(OIL, units)])));
        assert_eq!(till.send_batch(&sales).await, ["422 OUT_OF_STOCK", "200"]);
    })
    .await;
}

#[tokio::test]
async fn a_file_of_schema_1_can_be_rebuilt_or_upgraded() {
    let fixture = Fixture::new().await;
    downgrade_to_schema_2(&fixture.live).await;
    let downgrade = "ALTER TABLE shops DROP COLUMN moved_to; ALTER TABLE stock_changes DROP COLUMN recorded_at;
                     DROP TABLE quarantine; DROP TABLE redatings; DELETE FROM _sqlx_migrations WHERE version > 1";
    execute_sql(&fixture.live, downgrade).await;
    assert_eq!(fixture.rebuild(&[&fixture.live]).await, (101, 0, true));
    for database in [&fixture.target, &fixture.live] {
        run_on_database(database, 1, async |environment| {
            let till = reconnect_till(&fixture.till, environment);
            assert_eq!(till.get_whole_log().await.header.next, fixture.head);
            assert_eq!(till.report_status(QueueCounts::default()).await[1].id, TillId(2));
        })
        .await;
    }
}

#[tokio::test]
async fn till_codes_are_recovered_under_either_table_name() {
    for is_schema_2 in [false, true] {
        let fixture = Fixture::new().await;
        // No till and no record has this code, so it can come only from that table.
        execute_sql(&fixture.live, "INSERT INTO till_codes SELECT id, 'C' FROM shops").await;
        if is_schema_2 {
            downgrade_to_schema_2(&fixture.live).await;
        }
        overwrite_file(&fixture.live, 0, &[0; 100]);
        assert_eq!(fixture.rebuild(&[&fixture.live]).await, (101, 0, true));
        run_on_database(&fixture.target, 1, async |environment| {
            assert_eq!(environment.sign_in_owner_till(3).await.auth.code, "D");
        })
        .await;
    }
}

#[tokio::test]
async fn no_source_gives_an_empty_database_and_an_existing_target_or_a_newer_source_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let [first, second] = ["first.db", "second.db"].map(|name| directory.path().join(name));
    assert_eq!(rebuild_database(&[], &first).await.unwrap(), RebuildReport::default());
    let server = Server::open(first.to_str().unwrap(), Options { create_if_missing: false, ..Options::default() })
        .await
        .unwrap();
    assert_eq!(server.list_shops().await.unwrap(), []);
    server.close().await;
    assert!(matches!(rebuild_database(&[], &first).await, Err(Error::Rejected(_))));

    let sql = "INSERT INTO _sqlx_migrations SELECT MAX(version) + 1, 'later', 0, TRUE, x'00', 0 FROM _sqlx_migrations";
    execute_sql(first.to_str().unwrap(), sql).await;
    assert!(matches!(rebuild_database(&[first], &second).await, Err(Error::TooNew { .. })));
    assert_eq!(std::fs::read_dir(&directory).unwrap().count(), 1);
}
