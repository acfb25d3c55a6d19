//! Each record is logged exactly once, alone or in a batch.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use roshid_domain::records::{Record, SerializedRecord, Staff};
use roshid_domain::{Money, ShopId, StaffId};
use roshid_protocol::write_line;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::client::encode_batch;
use crate::environment::{TestEnvironment, test_on_each_database};
use crate::record_bodies::{PRICE, RICE, build_edit, build_product_edit, build_sale};

/// The record with some of its text changed, under the same uuid.
fn replace_text(serialized: &SerializedRecord, from: &str, to: &str) -> SerializedRecord {
    let text = String::from_utf8(serialized.bytes.clone()).unwrap();
    assert!(text.contains(from));
    SerializedRecord { bytes: text.replacen(from, to, 1).into(), ..serialized.clone() }
}

test_on_each_database!(a_logged_key_gets_its_first_acknowledgement_even_when_frozen);
async fn a_logged_key_gets_its_first_acknowledgement_even_when_frozen(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let sale = till.create_sale();
    let receipt = json!({"sale": {"id": 2, "uuid": sale.record.uuid, "digest": sale.digest}});
    assert_eq!(till.send_record(&sale).await.parse_success::<Value>(), receipt);
    environment.set_frozen(true).await;
    let quoted = format!("\"{}\"", sale.record.uuid);
    let resend_response = till.client.post_bytes("/pos/sales", &[("idempotency-key", &quoted)], &sale.bytes[..]).await;
    assert_eq!(resend_response.parse_success::<Value>(), receipt);
    assert_eq!(till.send_batch([&till.create_sale(), &sale]).await, ["402 SUBSCRIPTION_FROZEN", "200"]);
    assert_eq!(environment.get_totals().await, (1, PRICE));
}

test_on_each_database!(other_bytes_under_a_logged_key_are_rejected_whether_or_not_they_parse);
async fn other_bytes_under_a_logged_key_are_rejected_whether_or_not_they_parse(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let sale = till.create_sale();
    till.append_records([&sale]).await;
    for bytes in [[&sale.bytes[..], b" "].concat(), b"not JSON".to_vec(), Vec::new()] {
        let response = till.send_record(&SerializedRecord { bytes, ..sale.clone() }).await;
        assert_eq!(response.get_outcome(), "422 KEY_REUSED");
        assert_eq!(response.parse_json()["uuid"], json!(sale.record.uuid));
    }
    assert_eq!(till.get_whole_log().await.records[1..], [sale.bytes]);
}

test_on_each_database!(a_rejection_does_not_claim_the_key);
async fn a_rejection_does_not_claim_the_key(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let sale = till.create_sale();
    assert_eq!(
        till.send_record(&replace_text(&sale, "\"total\":7000", "\"total\":1")).await.get_outcome(),
        "422 INVALID"
    );
    let key = sale.record.uuid.to_string();
    let wrong_route_response =
        till.client.post_bytes("/pos/refunds", &[("idempotency-key", &key)], &sale.bytes[..]).await;
    assert_eq!(wrong_route_response.get_outcome(), "422 INVALID");
    let unknown = till.client.post_bytes("/pos/gift-cards", &[("idempotency-key", &key)], &sale.bytes[..]).await;
    assert_eq!((unknown.get_outcome(), &unknown.parse_json()["uuid"]), ("422 UNSUPPORTED".into(), &json!(key)));
    assert_eq!(till.client.post_bytes("/pos/sales", &[], &sale.bytes[..]).await.get_outcome(), "400 KEY_REQUIRED");
    assert_eq!(till.send_record(&sale).await.get_outcome(), "200");
}

test_on_each_database!(concurrent_copies_of_one_sale_get_the_same_acknowledgement, flavor = "multi_thread");
async fn concurrent_copies_of_one_sale_get_the_same_acknowledgement(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    for sale in till.create_sales(5) {
        let responses = join_all((0..8).map(|_| till.send_record(&sale))).await;
        assert!(responses.iter().all(|response| response.parse_success::<Value>() == responses[0].parse_json()));
    }
    assert_eq!(environment.get_totals().await, (5, Money(35_000)));
}

test_on_each_database!(of_two_racing_records_with_one_key_exactly_one_is_logged, flavor = "multi_thread");
async fn of_two_racing_records_with_one_key_exactly_one_is_logged(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    for first_record in till.create_sales(5) {
        let second_record =
            Record { uuid: first_record.record.uuid, ..till.create_record(build_sale(&[(RICE, 2)])).record }
                .serialize_record()
                .unwrap();
        let (first, second) = tokio::join!(till.send_record(&first_record), till.send_record(&second_record));
        let outcomes = BTreeSet::from([first.get_outcome(), second.get_outcome()]);
        assert_eq!(outcomes, ["200".into(), "422 KEY_REUSED".into()].into());
        let accepted = if first.status == 200 { first_record } else { second_record };
        assert_eq!(till.get_whole_log().await.records.last(), Some(&accepted.bytes));
    }
}

test_on_each_database!(
    overlapping_batches_from_two_shops_are_numbered_without_gaps_or_duplicates,
    flavor = "multi_thread"
);
async fn overlapping_batches_from_two_shops_are_numbered_without_gaps_or_duplicates(environment: &TestEnvironment) {
    environment.add_shop("rival", "rival").await;
    let tills = [environment.sign_in_owner_till(1).await, environment.client.sign_in("rival", 1).await];
    let sales = tills.each_ref().map(|till| till.create_sales(120));
    let windows =
        tills.iter().zip(&sales).flat_map(|(till, sales)| sales.windows(30).step_by(5).map(move |batch| (till, batch)));
    join_all(windows.map(|(till, batch)| till.append_records(batch))).await;
    for (till, sales) in tills.iter().zip(sales) {
        let page = till.get_whole_log().await;
        assert_eq!(page.ids, Vec::from_iter(1..=121));
        assert!(sales.iter().all(|sale| page.records.contains(&sale.bytes)));
    }
}

test_on_each_database!(each_record_in_a_batch_gets_what_it_would_get_alone);
async fn each_record_in_a_batch_gets_what_it_would_get_alone(environment: &TestEnvironment) {
    let owner = environment.sign_in_owner_till(1).await;
    let till = environment.sign_in_clerk_till("clerk", 2).await;
    let sale = till.create_sale();
    let to_request = |serialized: SerializedRecord| {
        (serialized.record.uuid.to_string(), serialized.record.kind().get_route(), serialized.bytes)
    };
    let cases = [
        (to_request(sale.clone()), "200"),
        (to_request(sale.clone()), "200"),
        (to_request(replace_text(&sale, "Product", "Produce")), "422 KEY_REUSED"),
        ((String::new(), "/pos/sales", till.create_sale().bytes), "400 KEY_REQUIRED"),
        (("no-uuid".into(), "/pos/sales", till.create_sale().bytes), "422 INVALID"),
        ((Uuid::now_v7().to_string(), "/pos/sales", till.create_sale().bytes), "422 INVALID"),
        (to_request(SerializedRecord { bytes: b"\xff\0{".to_vec(), ..till.create_sale() }), "422 INVALID"),
        (to_request(SerializedRecord { bytes: vec![b'['; 100_000], ..till.create_sale() }), "422 INVALID"),
        (to_request(replace_text(&till.create_sale(), "{", &format!("{{{}", " ".repeat(1 << 20)))), "422 INVALID"),
        (to_request(replace_text(&till.create_sale(), "\"quantity\":1000", "\"quantity\":0")), "422 INVALID"),
        (
            to_request(Record { shop: ShopId(7), ..till.create_sale().record }.serialize_record().unwrap()),
            "403 WRONG_SHOP",
        ),
        (to_request(replace_text(&till.create_sale(), "\"format\":1", "\"format\":99")), "422 UNSUPPORTED"),
        (to_request(replace_text(&till.create_sale(), "\"sale\"", "\"gift_card\"")), "422 UNSUPPORTED"),
        (to_request(owner.create_sale()), "422 OWNER_REQUIRED"),
        (
            to_request(till.create_record(build_edit(StaffId(1), &Staff { name: "Me".into(), ..Staff::default() }))),
            "422 OWNER_REQUIRED",
        ),
        (to_request(till.create_record(build_product_edit(1))), "200"),
    ];
    let mut body = Vec::new();
    cases.iter().for_each(|((key, _, bytes), _)| write_line(&mut body, key, bytes));
    let batch = till.client.post_bytes("/pos/batch", &[], body).await;
    assert_eq!(batch.list_outcomes(), cases.each_ref().map(|(_, outcome)| *outcome));
    for (((key, route, bytes), _), result) in cases.into_iter().zip(batch.parse_json()["results"].as_array().unwrap()) {
        let single_response = till.client.post_bytes(route, &[("idempotency-key", &key)], bytes).await;
        assert_eq!(
            result,
            &json!({"uuid": key, "status": single_response.status, "body": single_response.parse_json()})
        );
        assert!(
            single_response.status == 200 || single_response.parse_json()["uuid"] == json!(key.parse::<Uuid>().ok())
        );
    }
    assert_eq!(till.get_whole_log().await.ids, [1, 2, 3]);
}

test_on_each_database!(a_compressed_batch_is_logged_in_order_and_a_truncated_line_is_ignored);
async fn a_compressed_batch_is_logged_in_order_and_a_truncated_line_is_ignored(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let sales = till.create_sales(601);
    let body = encode_batch(&sales);
    let compressed = zstd::bulk::compress(&body[..body.len() - 1], 1).unwrap();
    assert_eq!(
        till.client.post_bytes("/pos/batch", &[("content-encoding", "zstd")], compressed).await.list_outcomes(),
        ["200"; 600]
    );
    assert!(till.get_whole_log().await.records[1..].iter().eq(sales[..600].iter().map(|sale| &sale.bytes)));
}
