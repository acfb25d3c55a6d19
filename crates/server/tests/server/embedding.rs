//! What a till that embeds the server needs: its clock, local enrollment, and `SHOP_MOVED` after a move.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use argon2::Argon2;
use argon2::password_hash::PasswordHasher;
use reqwest::Method;
use roshid_domain::{Millis, ShopId, TillId};
use roshid_protocol::{
    AuthResponse, QueueCounts, QueueTotals, ShopStatus, ShopSummary, StatusReport, TillRegistration,
};
use roshid_server::{Clock, LocalEnrollment};
use serde_json::json;

use crate::client::{PASSWORD, START_TIME, TestResponse, Till, build_registration, build_sign_in_request};
use crate::environment::{OWNER, TestEnvironment, run_on_sqlite, run_with_options, test_on_each_database};
use crate::isolation::list_operations;
use crate::pages::build_poll_query;
use crate::pairing::{create_invitation, pair_till};
use crate::storage::execute_sql;

const LOGIN: &str = "main-computer";
const TOKEN: &str = "the main computer's token";
const LOCAL_SHOP: ShopId = ShopId(77);
const NEW_ADDRESS: &str = "https://shop.example.com";

#[derive(Default)]
struct TestClock {
    is_suspect: AtomicBool,
    peer_times: Mutex<Vec<(TillId, Millis)>>,
}

impl Clock for TestClock {
    fn now(&self) -> Millis {
        START_TIME
    }

    fn is_suspect(&self) -> bool {
        self.is_suspect.load(Ordering::SeqCst)
    }

    fn observe_peer_time(&self, till: TillId, time: Millis) {
        self.peer_times.lock().unwrap().push((till, time));
    }
}

fn create_enrollment() -> LocalEnrollment {
    LocalEnrollment {
        login: LOGIN.into(),
        password_hash: Argon2::default().hash_password(PASSWORD.as_bytes()).unwrap().to_string(),
        shop: ShopSummary { id: LOCAL_SHOP, name: "Local".into(), currency: "BDT".into() },
        till: TillRegistration { codes: [(LOCAL_SHOP, "C".into())].into(), ..build_registration(1) },
        token: Some(TOKEN.into()),
        revoked_tills: Vec::new(),
    }
}

async fn enroll_till(environment: &TestEnvironment, enrollment: &LocalEnrollment) -> Till {
    let server = environment.server.clone();
    let owned_enrollment = enrollment.clone();
    tokio::spawn(async move { server.enroll_local_till(&owned_enrollment).await }).await.unwrap().unwrap();
    let token = TOKEN.to_owned();
    let shop = enrollment.shop.clone();
    let mut client = environment.client.clone();
    client.token = Some(token.clone());
    Till {
        client,
        id: TillId(1),
        auth: AuthResponse { token, shop, code: "C".into(), owner: true, now: 0, clock_suspect: false },
    }
}

/// It grows with every commit that writes.
fn get_wal_length(environment: &TestEnvironment) -> u64 {
    std::fs::metadata(format!("{}-wal", environment.database)).unwrap().len()
}

#[tokio::test]
async fn a_suspect_clock_is_reported_and_observes_peer_times_without_a_write() {
    let directory = tempfile::tempdir().unwrap();
    let clock = Arc::new(TestClock::default());
    let database = directory.path().join("server.db");
    let test = async |environment: &TestEnvironment| {
        for is_suspect in [false, true] {
            clock.is_suspect.store(is_suspect, Ordering::SeqCst);
            let till = environment.sign_in_owner_till(1).await;
            assert_eq!([till.auth.clock_suspect, till.get_whole_log().await.header.clock_suspect], [is_suspect; 2]);
        }
        let till = environment.sign_in_owner_till(1).await;
        let wal_length = get_wal_length(environment);
        for now in [Some(5), None, Some(i64::MIN)] {
            till.client
                .post("/pos/status", &StatusReport { now, ..StatusReport::default() })
                .await
                .parse_success::<ShopStatus>();
        }
        assert_eq!(*clock.peer_times.lock().unwrap(), [(TillId(1), 5), (TillId(1), i64::MIN)]);
        assert_eq!(get_wal_length(environment), wal_length);
    };
    run_with_options(database.to_str().unwrap(), 1, |options| options.clock = clock.clone(), test).await;
}

test_on_each_database!(took_over_is_stored_with_the_report_and_old_reports_still_parse);
async fn took_over_is_stored_with_the_report_and_old_reports_still_parse(environment: &TestEnvironment) {
    let first = environment.sign_in_owner_till(1).await;
    let second = environment.sign_in_owner_till(2).await;
    let report = StatusReport { took_over: true, ..StatusReport::default() };
    assert!(second.client.post("/pos/status", &report).await.parse_success::<ShopStatus>().tills[1].took_over);
    let tills = first.report_status(QueueCounts::default()).await;
    assert_eq!([tills[0].took_over, tills[1].took_over], [false, true]);
    assert_eq!(environment.server.list_tills(first.auth.shop.id).await.unwrap(), tills);

    let empty = json!({"records": 0, "sales": 0, "amount": 0});
    let old_report = json!({"waiting": {"records": 3, "sales": 0, "amount": 0}, "blocked": empty, "failed": empty});
    execute_sql(&environment.database, &format!("UPDATE tills SET status_report = '{old_report}' WHERE id = 2")).await;
    let listed = &first.client.post("/pos/status", &old_report).await.parse_success::<ShopStatus>().tills[1];
    assert_eq!((listed.queue.waiting, listed.took_over), (QueueTotals { records: 3, ..QueueTotals::default() }, false));
}

test_on_each_database!(local_enrollment_creates_the_account_shop_till_and_token);
async fn local_enrollment_creates_the_account_shop_till_and_token(environment: &TestEnvironment) {
    let mut enrollment = create_enrollment();
    let till = enroll_till(environment, &enrollment).await;
    assert_eq!(till.get_whole_log().await.header.last, 0);
    till.append_records([&till.create_sale()]).await;
    let shop = environment.server.get_shop("000000000000004d").await.unwrap();
    assert_eq!((shop.handle.as_str(), shop.owner.as_str(), shop.sale_count), ("000000000000004d", LOGIN, 1));
    let other = environment.client.sign_in(LOGIN, 2).await;
    assert_eq!((other.auth.owner, other.auth.code.as_str()), (true, "A"));

    assert_eq!(other.revoke_till(till.id).await, "204");
    enrollment.password_hash.clear();
    enrollment.revoked_tills = vec![other.id, TillId(99)];
    enrollment.till.codes.insert(LOCAL_SHOP, "D".into());
    environment.server.enroll_local_till(&enrollment).await.unwrap();
    assert_eq!(other.send_record(&other.create_sale()).await.get_outcome(), "403 TILL_REVOKED");
    let tills = till.report_status(QueueCounts::default()).await;
    let states = Vec::from_iter(tills.iter().map(|till| (till.code.as_str(), till.owner, till.revoked)));
    assert_eq!(states, [("A", false, true), ("D", true, false)]);
    for password in [PASSWORD, ""] {
        let request = roshid_protocol::SignInRequest { password: password.into(), ..build_sign_in_request(LOGIN, 3) };
        assert_eq!(environment.client.post("/auth/sign-in", &request).await.get_outcome(), "401 WRONG_PASSWORD");
    }
    enrollment.password_hash = "a plain password".into();
    assert!(environment.server.enroll_local_till(&enrollment).await.is_err());
}

#[tokio::test]
async fn a_repeated_local_enrollment_writes_nothing() {
    run_on_sqlite(async |environment| {
        let enrollment = LocalEnrollment { revoked_tills: vec![TillId(2), TillId(99)], ..create_enrollment() };
        enroll_till(environment, &enrollment).await;
        environment.client.sign_in(LOGIN, 2).await;
        let length_before_revocation = get_wal_length(environment);
        enroll_till(environment, &enrollment).await;
        let wal_length = get_wal_length(environment);
        assert!(wal_length > length_before_revocation);
        enroll_till(environment, &enrollment).await;
        assert_eq!(get_wal_length(environment), wal_length);
    })
    .await;
}

test_on_each_database!(a_moved_shop_refuses_every_request_with_its_address_until_it_is_enrolled_again);
async fn a_moved_shop_refuses_every_request_with_its_address_until_it_is_enrolled_again(environment: &TestEnvironment) {
    let enrollment = create_enrollment();
    let till = enroll_till(environment, &enrollment).await;
    environment.server.get_or_create_certificate().await.unwrap();
    let code = create_invitation(&till, false).await;
    let query = build_poll_query(&till).await;
    let (poll, ()) = tokio::join!(till.request_changes(&query), async {
        environment.wait_for_polls(1).await;
        environment.server.set_moved_to(LOCAL_SHOP, NEW_ADDRESS).await.unwrap();
    });
    let mut responses = vec![poll, environment.client.post("/auth/sign-in", &build_sign_in_request(LOGIN, 2)).await];
    responses.push(pair_till(environment, &code, 3).await);
    for (method, path, _) in list_operations().into_iter().filter(|(.., needs_token)| *needs_token) {
        responses.push(
            TestResponse::receive(till.client.build_request(method, &path.replace("{id}", &till.id.to_string()))).await,
        );
    }
    for response in responses {
        assert_eq!(
            (response.get_outcome(), &response.parse_json()["subject"]),
            ("403 SHOP_MOVED".into(), &json!(NEW_ADDRESS))
        );
    }
    let other_shop = environment.client.sign_in(OWNER, 1).await;
    assert_eq!(
        TestResponse::receive(other_shop.client.build_request(Method::GET, "/pos/changes")).await.get_outcome(),
        "200"
    );
    assert!(environment.server.set_moved_to(ShopId(5), NEW_ADDRESS).await.is_err());

    environment.server.enroll_local_till(&enrollment).await.unwrap();
    till.append_records([&till.create_sale()]).await;
}

test_on_each_database!(reading_the_fingerprint_creates_no_certificate);
async fn reading_the_fingerprint_creates_no_certificate(environment: &TestEnvironment) {
    for _ in 0..2 {
        assert_eq!(environment.server.get_own_fingerprint().await.unwrap(), None);
    }
    environment.server.get_or_create_certificate().await.unwrap();
    let certificate = crate::storage::query_blobs(&environment.database, "SELECT certificate FROM certificate").await;
    assert_eq!(
        environment.server.get_own_fingerprint().await.unwrap(),
        Some(roshid_domain::Digest::compute(&certificate[0]))
    );
}
