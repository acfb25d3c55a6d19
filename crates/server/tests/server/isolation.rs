//! No shop route accepts an unauthenticated request, or lets one shop read or write another's data.

use reqwest::Method;
use roshid_domain::records::{Kind, Record};
use roshid_domain::{Money, TillId};
use roshid_protocol::{QueueCounts, QueueTotals, RESTORE_HEADER};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::client::{START_TIME, TestResponse, Till, build_query_after, encode_batch};
use crate::environment::{TestEnvironment, test_on_each_database};
use crate::pages::build_poll_query;
use crate::pairing::{create_invitation, pair_till};
use crate::record_bodies::{OIL, PRICE, build_count, build_sale};

/// One till in each of two shops, with the same id.
async fn sign_in_two_shops(environment: &TestEnvironment) -> (Till, Till) {
    environment.add_shop("rival", "rival").await;
    (environment.sign_in_owner_till(1).await, environment.client.sign_in("rival", 1).await)
}

/// Every operation in the OpenAPI document, and whether it requires a till's token.
pub fn list_operations() -> Vec<(Method, String, bool)> {
    let document: Value = serde_json::from_str(roshid_server::get_openapi_document()).unwrap();
    let mut operations = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let requires_token = operation.get("security").is_none() && path != "/metrics";
            operations.push((method.to_uppercase().parse().unwrap(), path.clone(), requires_token));
        }
    }
    operations
}

test_on_each_database!(every_shop_route_requires_a_token);
async fn every_shop_route_requires_a_token(environment: &TestEnvironment) {
    let (requires_token, open): (Vec<_>, Vec<_>) =
        list_operations().into_iter().partition(|(.., requires_token)| *requires_token);
    let open = Vec::from_iter(open.iter().map(|(_, path, _)| path.as_str()));
    assert_eq!(open, ["/auth/pair", "/auth/sign-in", "/health", "/metrics", "/openapi.json"]);
    for (method, path, _) in requires_token {
        let request =
            || environment.client.build_request(method.clone(), &path.replace("{id}", &TillId(1).to_string()));
        for request in [request(), request().bearer_auth("made up")] {
            assert_eq!(TestResponse::receive(request).await.get_outcome(), "401 SIGNED_OUT", "{path}");
        }
    }
}

test_on_each_database!(no_route_accepts_another_shops_record);
async fn no_route_accepts_another_shops_record(environment: &TestEnvironment) {
    let (own_till, other_till) = sign_in_two_shops(environment).await;
    for kind in Kind::ALL {
        // A newer format, so that one body serves for every kind.
        let uuid = Uuid::now_v7().to_string();
        let record = json!({"uuid": uuid, "kind": kind, "format": 99, "shop": own_till.auth.shop.id,
                            "till": own_till.id, "at": START_TIME, "date": "2027-01-15", "body": {}});
        let response =
            other_till.client.post_bytes(kind.get_route(), &[("idempotency-key", &uuid)], record.to_string()).await;
        assert_eq!(response.get_outcome(), "403 WRONG_SHOP");
    }
    let logged = own_till.create_sale();
    let new = own_till.create_sale();
    own_till.append_records([&logged]).await;
    assert_eq!(other_till.send_record(&new).await.get_outcome(), "403 WRONG_SHOP");
    let restore_response =
        other_till.client.post_bytes("/pos/batch", &[(RESTORE_HEADER, "true")], encode_batch([&logged, &new])).await;
    assert_eq!(restore_response.list_outcomes(), ["403 WRONG_SHOP"; 2]);
    assert_eq!((own_till.get_whole_log().await.header.last, other_till.get_whole_log().await.header.last), (2, 1));
}

test_on_each_database!(keys_resolutions_stock_and_policies_belong_to_one_shop);
async fn keys_resolutions_stock_and_policies_belong_to_one_shop(environment: &TestEnvironment) {
    let (own_till, other_till) = sign_in_two_shops(environment).await;
    environment.set_refuse_oversell(true).await;
    let early = own_till.create_record(build_sale(&[(OIL, 1)]));
    let late = own_till.create_record(build_sale(&[(OIL, 1)]));
    own_till.append_records([&early]).await;
    let copy_to_other_shop =
        |record: &Record| Record { shop: other_till.auth.shop.id, ..record.clone() }.serialize_record().unwrap();
    other_till
        .append_records([
            &copy_to_other_shop(&early.record),
            &copy_to_other_shop(&late.record),
            &other_till.create_record_at(START_TIME - 1, build_count(OIL, 0)),
        ])
        .await;
    other_till.append_records([&other_till.create_dismissal(&early), &other_till.create_dismissal(&late)]).await;
    own_till.append_records([&late]).await;
    assert_eq!(environment.get_totals().await, (2, PRICE + PRICE));
    environment.set_frozen(true).await;
    other_till.append_records([&other_till.create_record(build_sale(&[(OIL, 1)]))]).await;
}

test_on_each_database!(pages_and_polls_hold_only_the_shops_own_records);
async fn pages_and_polls_hold_only_the_shops_own_records(environment: &TestEnvironment) {
    let (own_till, other_till) = sign_in_two_shops(environment).await;
    let query = build_poll_query(&other_till).await;
    let other_sale = other_till.create_sale();
    let (page, ()) = tokio::join!(other_till.get_page(&query), async {
        environment.wait_for_polls(1).await;
        own_till.append_records([&own_till.create_sale()]).await;
        other_till.append_records([&other_sale]).await;
    });
    assert_eq!(page.records, [other_sale.bytes]);
    let records = other_till.get_whole_log().await.records;
    assert!(records.iter().all(|bytes| Record::parse(bytes).unwrap().shop == other_till.auth.shop.id));
    assert_eq!(
        other_till.request_changes(&build_query_after(own_till.get_whole_log().await.header.next)).await.get_outcome(),
        "409 CURSOR_UNKNOWN"
    );
}

test_on_each_database!(reports_invitations_revoking_and_signing_out_stay_within_the_shop);
async fn reports_invitations_revoking_and_signing_out_stay_within_the_shop(environment: &TestEnvironment) {
    environment.server.get_or_create_certificate().await.unwrap();
    let (own_till, other_till) = sign_in_two_shops(environment).await;
    let second = environment.sign_in_owner_till(2).await;
    let queue = QueueCounts { failed: QueueTotals { records: 1, sales: 1, amount: Money(5) }, ..Default::default() };
    assert_eq!(other_till.report_status(queue).await.len(), 1);

    let own_code = create_invitation(&own_till, true).await;
    let other_code = create_invitation(&other_till, true).await;
    assert_eq!(
        environment.client.to_till(3, &pair_till(environment, &other_code, 3).await).auth.shop,
        other_till.auth.shop
    );
    assert_eq!(other_till.revoke_till(second.id).await, "404 NOT_FOUND");
    assert_eq!(other_till.revoke_till(own_till.id).await, "204");
    assert_eq!(other_till.client.post("/auth/sign-out", &()).await.status, 204);

    own_till.append_records([&own_till.create_sale()]).await;
    let tills = second.report_status(QueueCounts::default()).await;
    assert!(tills.len() == 2 && tills.iter().all(|till| !till.revoked && till.queue == QueueCounts::default()));
    assert_eq!(
        environment.client.to_till(3, &pair_till(environment, &own_code, 3).await).auth.shop,
        own_till.auth.shop
    );
}
