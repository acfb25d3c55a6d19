//! Pairing codes, and the certificate that they authenticate.

use futures_util::future::join_all;
use roshid_protocol::PairingCode;
use roshid_protocol::{Invitation, InviteRequest, PairRequest};

use crate::client::{TestResponse, Till, build_registration};
use crate::environment::{MINUTE, TestEnvironment, test_on_each_database};

const WRONG_CODE: &str = "401 WRONG_PAIRING_CODE";

pub async fn create_invitation(till: &Till, owner: bool) -> String {
    till.client.post("/auth/invite", &InviteRequest { owner }).await.parse_success::<Invitation>().code
}

pub async fn pair_till(environment: &TestEnvironment, code: &str, till: i64) -> TestResponse {
    environment.client.post("/auth/pair", &PairRequest { code: code.into(), till: build_registration(till) }).await
}

test_on_each_database!(a_server_without_its_own_certificate_does_not_pair);
async fn a_server_without_its_own_certificate_does_not_pair(environment: &TestEnvironment) {
    let response =
        environment.sign_in_owner_till(1).await.client.post("/auth/invite", &InviteRequest { owner: false }).await;
    assert_eq!(response.get_outcome(), "409 PAIRING_UNAVAILABLE");
    assert_eq!(pair_till(environment, "1234 5678 9012", 2).await.get_outcome(), "409 PAIRING_UNAVAILABLE");
}

test_on_each_database!(a_code_authenticates_the_certificate_and_grants_the_requested_rights);
async fn a_code_authenticates_the_certificate_and_grants_the_requested_rights(environment: &TestEnvironment) {
    let main_till = environment.sign_in_owner_till(1).await;
    let fingerprint = environment.server.get_or_create_certificate().await.unwrap().fingerprint();
    assert_eq!(environment.server.get_or_create_certificate().await.unwrap().fingerprint(), fingerprint);
    for (id, owner, till_code, invite_outcome) in [(2, false, "B", "403 OWNER_REQUIRED"), (3, true, "C", "200")] {
        let code = create_invitation(&main_till, owner).await;
        assert!(code.parse::<PairingCode>().unwrap().matches_certificate(fingerprint));
        let till = environment.client.to_till(id, &pair_till(environment, &code.replace(' ', ""), id).await);
        assert_eq!((&till.auth.shop, till.auth.owner, &*till.auth.code), (&main_till.auth.shop, owner, till_code));
        till.append_records([&till.create_sale()]).await;
        assert_eq!(till.client.post("/auth/invite", &InviteRequest { owner }).await.get_outcome(), invite_outcome);
    }
}

test_on_each_database!(
    a_code_works_once_and_is_invalidated_by_expiry_a_newer_code_or_a_revocation,
    flavor = "multi_thread"
);
async fn a_code_works_once_and_is_invalidated_by_expiry_a_newer_code_or_a_revocation(environment: &TestEnvironment) {
    environment.server.get_or_create_certificate().await.unwrap();
    let main_till = environment.sign_in_owner_till(1).await;
    let code = create_invitation(&main_till, false).await;
    let responses = join_all((2..6).map(|till| pair_till(environment, &code, till))).await;
    assert_eq!(responses.iter().filter(|response| response.status == 200).count(), 1);

    let older = create_invitation(&main_till, false).await;
    let newer = create_invitation(&main_till, false).await;
    assert_eq!(pair_till(environment, &older, 6).await.get_outcome(), WRONG_CODE);
    environment.advance_clock(10 * MINUTE);
    assert_eq!(pair_till(environment, &newer, 6).await.get_outcome(), WRONG_CODE);

    let other = environment.sign_in_owner_till(7).await;
    let revoked_code = create_invitation(&other, true).await;
    assert_eq!(main_till.revoke_till(other.id).await, "204");
    assert_eq!(pair_till(environment, &revoked_code, 7).await.get_outcome(), WRONG_CODE);
    let paired_again =
        environment.client.to_till(7, &pair_till(environment, &create_invitation(&main_till, false).await, 7).await);
    paired_again.append_records([&other.create_sale()]).await;
}

test_on_each_database!(
    five_failed_attempts_invalidate_the_code_and_further_ones_are_throttled,
    flavor = "multi_thread"
);
async fn five_failed_attempts_invalidate_the_code_and_further_ones_are_throttled(environment: &TestEnvironment) {
    environment.server.get_or_create_certificate().await.unwrap();
    let main_till = environment.sign_in_owner_till(1).await;
    let code = create_invitation(&main_till, false).await;
    let mut outcomes = Vec::from_iter(
        join_all((0..8).map(|_| pair_till(environment, "a guess", 2))).await.iter().map(TestResponse::get_outcome),
    );
    outcomes.sort();
    assert_eq!(outcomes, [&[WRONG_CODE; 5][..], &["429 THROTTLED"; 3]].concat());
    environment.advance_clock(MINUTE);
    assert_eq!(pair_till(environment, &code, 2).await.get_outcome(), WRONG_CODE);
    assert_eq!(pair_till(environment, &create_invitation(&main_till, false).await, 2).await.get_outcome(), "200");
}
