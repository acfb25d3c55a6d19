//! Pulling the log: cursors, skips, limits and long polls.

#![expect(clippy::single_range_in_vec_init, reason = "`with_skip_ranges` takes a list of ranges")]

use futures_util::future::join_all;
use reqwest::Method;
use roshid_domain::Digest;
use roshid_domain::records::{MAX_RECORD_BYTES, Record, SerializedRecord};
use roshid_protocol::{ChangesQuery, Cursor, MAX_PAGE_BYTES, MAX_PAGE_RECORDS, MAX_WAIT_SECONDS};

use crate::client::{TestResponse, Till, build_query_after, create_client_builder};
use crate::environment::{TestEnvironment, test_on_each_database};
use crate::record_bodies::{build_count, build_product_edit};

fn advance_cursor(cursor: Cursor, records: &[Vec<u8>]) -> Cursor {
    let advance_by_record = |cursor: Cursor, bytes: &Vec<u8>| Cursor {
        id: cursor.id + 1,
        hash: cursor.hash.chain_with(Digest::compute(bytes)),
    };
    records.iter().fold(cursor, advance_by_record)
}

/// Pulls to the end, and returns each page's ids.
async fn pull_page_ids(till: &Till, mut query: ChangesQuery) -> Vec<Vec<i64>> {
    let mut pages = Vec::new();
    loop {
        let page = till.get_page(&query).await;
        pages.push(page.ids);
        if page.header.next.id == page.header.last {
            return pages;
        }
        query.after = page.header.next.id;
        query.hash = Some(page.header.next.hash);
    }
}

pub async fn build_poll_query(till: &Till) -> ChangesQuery {
    ChangesQuery { wait: MAX_WAIT_SECONDS, ..build_query_after(till.get_whole_log().await.header.next) }
}

test_on_each_database!(the_log_starts_with_the_settings_and_its_cursor_is_a_running_hash);
async fn the_log_starts_with_the_settings_and_its_cursor_is_a_running_hash(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    till.append_records(&till.create_sales(9)).await;
    let log = till.get_whole_log().await;
    assert_eq!(Record::parse(&log.records[0]).unwrap().kind().as_str(), "settings");
    assert_eq!((log.header.shop, log.header.last), (till.auth.shop.id, 10));
    assert_eq!(log.header.next, advance_cursor(Cursor::default(), &log.records));
    let middle = advance_cursor(Cursor::default(), &log.records[..4]);
    let page = till.get_page(&ChangesQuery { limit: Some(2), ..build_query_after(middle) }).await;
    assert_eq!((page.header.next, page.ids), (advance_cursor(middle, &log.records[4..6]), vec![5, 6]));
}

test_on_each_database!(a_cursor_that_the_log_does_not_hold_is_refused);
async fn a_cursor_that_the_log_does_not_hold_is_refused(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    till.append_records(&till.create_sales(2)).await;
    for id in [0, 1, 2, 3, 4, i64::MAX] {
        let query = ChangesQuery {
            wait: MAX_WAIT_SECONDS,
            ..build_query_after(Cursor { id, hash: Digest::compute(b"another log") })
        };
        assert_eq!(till.request_changes(&query).await.get_outcome(), "409 CURSOR_UNKNOWN");
    }
    assert_eq!(
        till.request_changes(&ChangesQuery { after: 4, ..ChangesQuery::default() }).await.get_outcome(),
        "409 CURSOR_UNKNOWN"
    );
    for query in ["after=-1", "after=x", "hash=12", "skip=9-5", "skip=5-9,1-2", "wait=-1", "edits=maybe"] {
        assert_eq!(till.client.get(&format!("/pos/changes?{query}")).await.get_outcome(), "400 BAD_REQUEST");
    }
}

test_on_each_database!(skipped_and_filtered_records_are_omitted_and_the_cursor_covers_them);
async fn skipped_and_filtered_records_are_omitted_and_the_cursor_covers_them(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let record = |id| if id % 10 == 0 { till.create_record(build_product_edit(id)) } else { till.create_sale() };
    till.append_records(&Vec::from_iter((2..=35).map(record))).await;
    let end = till.get_whole_log().await.header.next;
    let skip_query = ChangesQuery::default().with_skip_ranges(&[2..=9, 11..=11, 13..=33, 35..=i64::MAX]);
    assert_eq!(pull_page_ids(&till, skip_query.clone()).await, [[1, 10, 12, 34]]);
    assert_eq!(
        pull_page_ids(&till, ChangesQuery { limit: Some(3), ..skip_query.clone() }).await,
        [vec![1, 10, 12], vec![34]]
    );
    let edits = ChangesQuery { edits: true, ..ChangesQuery::default() };
    assert_eq!(pull_page_ids(&till, edits.clone()).await, [[1, 10, 20, 30]]);
    assert_eq!(
        pull_page_ids(&till, ChangesQuery { limit: Some(3), ..edits.clone() }).await,
        [vec![1, 10, 20], vec![30]]
    );
    assert_eq!(pull_page_ids(&till, edits.clone().with_skip_ranges(&[10..=20])).await, [[1, 30]]);
    for query in [skip_query, edits] {
        assert_eq!(till.get_page(&query).await.header.next, end);
    }
}

test_on_each_database!(a_page_stops_at_its_limit_of_records_unless_they_are_skipped);
async fn a_page_stops_at_its_limit_of_records_unless_they_are_skipped(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    till.append_records(&Vec::from_iter((0..MAX_PAGE_RECORDS).map(|_| till.create_record(build_count(1, 1))))).await;
    let pages = pull_page_ids(&till, ChangesQuery { limit: Some(usize::MAX), ..ChangesQuery::default() }).await;
    assert_eq!(pages, [Vec::from_iter(1..=5000), vec![5001]]);
    assert_eq!(pull_page_ids(&till, ChangesQuery::default().with_skip_ranges(&[2..=5001])).await, [[1]]);
}

test_on_each_database!(a_page_ends_with_the_record_that_exceeds_its_size_and_is_compressed_if_accepted);
async fn a_page_ends_with_the_record_that_exceeds_its_size_and_is_compressed_if_accepted(
    environment: &TestEnvironment,
) {
    let till = environment.sign_in_owner_till(1).await;
    let pad_record = |mut serialized: SerializedRecord| {
        serialized.bytes.resize(MAX_RECORD_BYTES, b' ');
        serialized
    };
    till.append_records(&Vec::from_iter(till.create_sales(6).into_iter().map(pad_record))).await;
    assert_eq!(pull_page_ids(&till, ChangesQuery::default()).await, [vec![1, 2, 3, 4, 5], vec![6, 7]]);

    let raw_client = create_client_builder().no_zstd().build().unwrap();
    let fetch_body = async |encodings| {
        let request = till.client.build_request(Method::GET, "/pos/changes").header("accept-encoding", encodings);
        TestResponse::receive(reqwest::RequestBuilder::from_parts(raw_client.clone(), request.build().unwrap()))
            .await
            .body
    };
    let (compressed, plain) = (fetch_body("gzip, zstd").await, fetch_body("gzip, zstd;q=0").await);
    assert!(compressed.len() < 10_000 && plain.len() > MAX_PAGE_BYTES);
    assert_eq!(zstd::decode_all(&compressed[..]).unwrap(), plain);
}

test_on_each_database!(a_commit_on_any_server_ends_every_waiting_poll);
async fn a_commit_on_any_server_ends_every_waiting_poll(environment: &TestEnvironment) {
    let sender = environment.sign_in_owner_till(1).await;
    let poller = environment.sign_in_owner_till(2).await;
    // A small commit is served from memory, and a large one from the database.
    for count in [1, 3, 200] {
        let query = build_poll_query(&poller).await;
        let sales = sender.create_sales(count);
        let (pages, ()) = tokio::join!(join_all((0..4).map(|_| poller.get_page(&query))), async {
            environment.wait_for_polls(4).await;
            sender.append_records(&sales).await;
        });
        let end = poller.get_whole_log().await.header;
        for page in pages {
            assert!(page.records.iter().eq(sales.iter().map(|sale| &sale.bytes)));
            assert_eq!((page.header.next, page.header.last), (end.next, end.last));
        }
    }
}

test_on_each_database!(a_poll_that_times_out_returns_an_empty_page);
async fn a_poll_that_times_out_returns_an_empty_page(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let query = build_poll_query(&till).await;
    let page = till.get_page(&ChangesQuery { wait: 1, ..query.clone() }).await;
    assert_eq!((page.header.next.id, Some(page.header.next.hash), page.ids), (1, query.hash, vec![]));
}

test_on_each_database!(a_till_that_polls_during_concurrent_appends_gets_every_record_once, flavor = "multi_thread");
async fn a_till_that_polls_during_concurrent_appends_gets_every_record_once(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let send_sales = join_all((0..4).map(async |_| {
        for sale in till.create_sales(25) {
            assert_eq!(till.send_record(&sale).await.get_outcome(), "200");
        }
    }));
    let pull_records = async {
        let mut cursor = Cursor::default();
        while cursor.id < 101 {
            let page = till.get_page(&ChangesQuery { wait: MAX_WAIT_SECONDS, ..build_query_after(cursor) }).await;
            cursor = advance_cursor(cursor, &page.records);
            assert!(page.header.next == cursor && page.header.last >= cursor.id && !page.ids.is_empty());
        }
    };
    tokio::join!(send_sales, pull_records);
}
