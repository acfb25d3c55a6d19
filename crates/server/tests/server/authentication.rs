//! Passwords, tokens, till codes, attaching a shop and revoking a till.

use futures_util::future::join_all;
use roshid_domain::records::Record;
use roshid_domain::{Money, ShopId, TillId};
use roshid_protocol::{ChangesQuery, QueueCounts, QueueTotals, ShopSummary, SignInRequest, TillRegistration};

use crate::client::{PASSWORD, START_TIME, TestResponse, build_registration, build_sign_in_request};
use crate::environment::{MINUTE, OWNER, SHOP, TestEnvironment, test_on_each_database};
use crate::pages::build_poll_query;

async fn try_password(environment: &TestEnvironment, login: &str, password: &str) -> TestResponse {
    environment
        .client
        .post("/auth/sign-in", &SignInRequest { password: password.into(), ..build_sign_in_request(login, 1) })
        .await
}

async fn attach_shop(environment: &TestEnvironment, login: &str, shop: ShopId) -> TestResponse {
    let attach = Some(ShopSummary { id: shop, name: "Moved".into(), currency: "BDT".into() });
    environment.client.post("/auth/sign-in", &SignInRequest { attach, ..build_sign_in_request(login, 1) }).await
}

test_on_each_database!(wrong_passwords_are_throttled_equally_for_known_and_unknown_logins);
async fn wrong_passwords_are_throttled_equally_for_known_and_unknown_logins(environment: &TestEnvironment) {
    let known = try_password(environment, OWNER, "guess").await;
    let unknown = try_password(environment, "nobody", "guess").await;
    assert_eq!((known.get_outcome(), known.body), ("401 WRONG_PASSWORD".into(), unknown.body));
    for login in [" Owner@Example.com", "nobody"] {
        for _ in 0..4 {
            assert_eq!(try_password(environment, login, "guess").await.get_outcome(), "401 WRONG_PASSWORD");
        }
        let throttled = try_password(environment, login, PASSWORD).await;
        assert_eq!(throttled.get_outcome(), "429 THROTTLED");
        assert_eq!(throttled.headers["retry-after"], "30");
    }
    environment.advance_clock(MINUTE);
    assert_eq!(try_password(environment, OWNER, "guess").await.status, 401);
    assert_eq!(try_password(environment, OWNER, PASSWORD).await.headers["retry-after"], "60");
    environment.advance_clock(MINUTE);
    for (password, status) in [(PASSWORD, 200), ("guess", 401), (PASSWORD, 200)] {
        assert_eq!(try_password(environment, OWNER, password).await.status, status);
    }
}

test_on_each_database!(concurrent_wrong_passwords_are_throttled, flavor = "multi_thread");
async fn concurrent_wrong_passwords_are_throttled(environment: &TestEnvironment) {
    let responses = join_all((0..20).map(|_| try_password(environment, OWNER, "guess"))).await;
    // Five, and those that were being hashed beside the fifth.
    assert!((5..=8).contains(&responses.iter().filter(|response| response.status == 401).count()));
}

test_on_each_database!(a_new_password_replaces_the_old_and_leaves_tills_signed_in);
async fn a_new_password_replaces_the_old_and_leaves_tills_signed_in(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    environment.server.set_password(OWNER, "another one").await.unwrap();
    assert_eq!(try_password(environment, OWNER, PASSWORD).await.status, 401);
    assert_eq!(try_password(environment, OWNER, "another one").await.status, 200);
    till.append_records([&till.create_sale()]).await;
}

test_on_each_database!(an_account_removed_from_its_shop_gets_shop_required_until_it_is_added_again);
async fn an_account_removed_from_its_shop_gets_shop_required_until_it_is_added_again(environment: &TestEnvironment) {
    let till = environment.sign_in_clerk_till("clerk", 1).await;
    environment.server.set_account_shop("clerk", None).await.unwrap();
    assert_eq!(try_password(environment, "clerk", PASSWORD).await.get_outcome(), "403 SHOP_REQUIRED");
    assert_eq!(till.send_record(&till.create_sale()).await.get_outcome(), "403 SHOP_REQUIRED");
    environment.server.set_account_shop("clerk", Some(&till.auth.shop.id.to_string())).await.unwrap();
    till.append_records([&till.create_sale()]).await;
}

test_on_each_database!(signing_out_deletes_only_that_token);
async fn signing_out_deletes_only_that_token(environment: &TestEnvironment) {
    let first = environment.sign_in_owner_till(1).await;
    let second = environment.sign_in_owner_till(1).await;
    assert_eq!(first.client.post("/auth/sign-out", &()).await.status, 204);
    assert_eq!(first.send_record(&first.create_sale()).await.get_outcome(), "401 SIGNED_OUT");
    second.append_records([&second.create_sale()]).await;
}

test_on_each_database!(tills_keep_their_codes_and_no_code_is_assigned_twice, flavor = "multi_thread");
async fn tills_keep_their_codes_and_no_code_is_assigned_twice(environment: &TestEnvironment) {
    let first = environment.sign_in_owner_till(1).await;
    let request_code = async |till, code: &str| {
        let registration =
            TillRegistration { codes: [(first.auth.shop.id, code.into())].into(), ..build_registration(till) };
        let response = environment
            .client
            .post("/auth/sign-in", &SignInRequest { till: registration, ..build_sign_in_request(OWNER, till) })
            .await;
        environment.client.to_till(till, &response).auth.code
    };
    for (till, preferred_code, code) in [(1, "Q", "A"), (2, "C", "C"), (3, "C", "B"), (4, "c!", "D")] {
        assert_eq!(request_code(till, preferred_code).await, code);
    }
    // After a restore, this till is known only from what the first relays.
    let mut relayed_till = first.clone();
    relayed_till.id = TillId(99);
    relayed_till.auth.code = "E".into();
    first.append_records([&relayed_till.create_sale()]).await;
    let relayed = first.report_status(QueueCounts::default()).await.pop().unwrap();
    assert_eq!((relayed.id, relayed.code.as_str(), relayed.last_contact), (relayed_till.id, "E", None));

    let mut codes = join_all((5..28).map(|till| request_code(till, "E"))).await;
    codes.sort();
    assert_eq!(codes.join(" "), "AA AB F G H I J K L M N O P Q R S T U V W X Y Z");
    assert_eq!(request_code(99, "").await, "E");
}

test_on_each_database!(a_shop_is_attached_to_an_account_that_has_none_and_starts_empty);
async fn a_shop_is_attached_to_an_account_that_has_none_and_starts_empty(environment: &TestEnvironment) {
    environment.server.add_account("mover", PASSWORD).await.unwrap();
    let existing_shop = environment.server.get_shop(SHOP).await.unwrap().id;
    assert_eq!(attach_shop(environment, "mover", existing_shop).await.get_outcome(), "403 WRONG_SHOP");
    let till = environment.client.to_till(1, &attach_shop(environment, "mover", ShopId(5)).await);
    assert_eq!((till.auth.owner, till.get_whole_log().await.header.last), (true, 0));
    till.append_records([&till.create_sale()]).await;
    assert_eq!(attach_shop(environment, "mover", ShopId(5)).await.status, 200);
    assert_eq!(attach_shop(environment, "mover", ShopId(6)).await.get_outcome(), "403 WRONG_SHOP");
    assert_eq!(environment.server.get_shop("0000000000000005").await.unwrap().sale_count, 1);
}

test_on_each_database!(attaching_replaces_an_unused_shop_and_keeps_its_handle_and_policies);
async fn attaching_replaces_an_unused_shop_and_keeps_its_handle_and_policies(environment: &TestEnvironment) {
    environment.add_shop("rival", "rival").await;
    let former_till = environment.sign_in_clerk_till("clerk", 2).await;
    environment.set_sale_limit(Some(9)).await;
    assert_eq!(attach_shop(environment, "clerk", ShopId(5)).await.get_outcome(), "403 WRONG_SHOP");
    assert_eq!(
        attach_shop(environment, OWNER, environment.server.get_shop("rival").await.unwrap().id).await.get_outcome(),
        "403 WRONG_SHOP"
    );
    assert_eq!(attach_shop(environment, OWNER, ShopId(5)).await.status, 200);
    let shop = environment.server.get_shop(SHOP).await.unwrap();
    assert_eq!((shop.id, shop.record_count, shop.sale_limit), (ShopId(5), 0, Some(9)));
    assert_eq!(former_till.send_record(&former_till.create_sale()).await.get_outcome(), "401 SIGNED_OUT");
    let clerk = environment.client.sign_in("clerk", 2).await;
    clerk
        .append_records([&Record { shop: ShopId(5), ..former_till.create_sale().record }.serialize_record().unwrap()])
        .await;
}

test_on_each_database!(a_revoked_till_is_rejected_until_it_signs_in_again);
async fn a_revoked_till_is_rejected_until_it_signs_in_again(environment: &TestEnvironment) {
    let owner = environment.sign_in_owner_till(1).await;
    let clerk = environment.sign_in_clerk_till("clerk", 2).await;
    assert_eq!(clerk.revoke_till(owner.id).await, "403 OWNER_REQUIRED");
    assert_eq!(owner.revoke_till(TillId(9)).await, "404 NOT_FOUND");
    let query = build_poll_query(&clerk).await;
    let (polls, ()) = tokio::join!(join_all((0..2).map(|_| clerk.request_changes(&query))), async {
        environment.wait_for_polls(2).await;
        assert_eq!(owner.revoke_till(clerk.id).await, "204");
        owner.append_records([&owner.create_sale()]).await;
    });
    assert!(polls.iter().all(|poll| poll.get_outcome() == "403 TILL_REVOKED"));
    let sale = clerk.create_sale();
    assert_eq!(clerk.send_record(&sale).await.get_outcome(), "403 TILL_REVOKED");
    assert!(owner.report_status(QueueCounts::default()).await[1].revoked);

    let signed_in_again = environment.client.sign_in("clerk", 2).await;
    signed_in_again.append_records([&sale]).await;
    assert_eq!(
        (signed_in_again.auth.code.as_str(), owner.report_status(QueueCounts::default()).await[1].revoked),
        ("B", false)
    );
    assert_eq!(clerk.request_changes(&ChangesQuery::default()).await.get_outcome(), "403 TILL_REVOKED");
}

test_on_each_database!(status_lists_each_tills_queue_and_last_contact);
async fn status_lists_each_tills_queue_and_last_contact(environment: &TestEnvironment) {
    let owner = environment.sign_in_owner_till(1).await;
    let clerk = environment.sign_in_clerk_till("clerk", 2).await;
    let queue = QueueCounts { blocked: QueueTotals { records: 4, sales: 3, amount: Money(900) }, ..Default::default() };
    clerk.report_status(queue).await;
    environment.advance_clock(MINUTE);
    clerk.append_records([&clerk.create_sale()]).await;
    environment.advance_clock(MINUTE);
    let tills = owner.report_status(QueueCounts::default()).await;
    let statuses = tills.iter().map(|till| (till.name.as_str(), till.owner, till.last_contact, till.queue));
    let owner_status = ("Counter 1", true, Some(START_TIME + 2 * MINUTE), QueueCounts::default());
    assert_eq!(Vec::from_iter(statuses), [owner_status, ("Counter 2", false, Some(START_TIME + MINUTE), queue)]);
}
