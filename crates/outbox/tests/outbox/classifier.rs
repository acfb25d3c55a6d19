//! Each rule of `classify_result`.

use std::time::Duration;

use roshid_outbox::backoff::MAX_RETRY_AFTER;
use roshid_outbox::classify::{BlockingCodes, EntryIdentity, Outcome, RetryAction, classify_result};
use roshid_outbox::transport::{Response, TransportError, TransportResult};
use serde_json::{Value, json};
use uuid::Uuid;

const CODES: BlockingCodes = BlockingCodes { block_all: &["FROZEN"], block_one: &["PLAN_LIMIT"] };
const ENTRY: EntryIdentity = EntryIdentity { key: Uuid::from_u128(42), digest: [0xab; 32] };

fn build_response(status: u16, body: impl ToString) -> TransportResult {
    Ok(Response { status, retry_after: None, body: body.to_string().into() })
}

fn build_acknowledgement() -> Value {
    json!({ "id": 41, "uuid": ENTRY.key, "digest": "ab".repeat(32) })
}

fn build_problem(status: u16, code: &str) -> TransportResult {
    build_response(status, json!({ "code": code, "uuid": ENTRY.key }))
}

/// The outcome and its error code, as text.
fn describe_outcome(result: &TransportResult, entry: Option<&EntryIdentity>) -> String {
    match classify_result(result, entry, &CODES) {
        Outcome::Synced { id } => format!("synced {id}"),
        Outcome::Offline(cause, _) => format!("offline {}", cause.code),
        Outcome::BlockedAll(cause) => format!("all blocked {}", cause.code),
        Outcome::BlockedOne(cause) => format!("blocked {}", cause.code),
        Outcome::Failed(cause) => format!("failed {}", cause.code),
    }
}

#[track_caller]
fn assert_outcome(result: TransportResult, expected: &str) {
    assert_eq!(describe_outcome(&result, Some(&ENTRY)), expected, "{result:?}");
}

#[test]
fn a_2xx_that_names_the_entry_and_its_digest_syncs_it() {
    assert_outcome(build_response(200, json!({ "sale": build_acknowledgement() })), "synced 41");
    assert_outcome(build_response(201, build_acknowledgement()), "synced 41");
}

#[test]
fn any_other_2xx_is_offline() {
    let build_modified = |member: &str, value: Value| {
        let mut acknowledgement = build_acknowledgement();
        acknowledgement[member] = value;
        json!({ "sale": acknowledgement }).to_string()
    };
    let valid_body = json!({ "sale": build_acknowledgement() }).to_string();
    for body in [
        "",
        "<h1>Log in to Wi-Fi</h1>",
        r#"{"ok":true}"#,
        &valid_body[..valid_body.len() - 1],
        &"[".repeat(100_000),
        &build_modified("uuid", json!(Uuid::max())),
        &build_modified("digest", json!("cd".repeat(32))),
        &build_modified("digest", Value::Null),
        &build_modified("id", json!(0)),
        &build_modified("id", json!(-3)),
        &build_modified("id", json!("41")),
        &build_modified("id", json!(4.5)),
    ] {
        assert_outcome(build_response(200, body), "offline NOT_A_RECEIPT");
    }
}

#[test]
fn an_acknowledgement_with_another_status_syncs_nothing() {
    assert_outcome(build_response(500, build_acknowledgement()), "offline SERVER_ERROR");
    assert_outcome(build_response(404, build_acknowledgement()), "all blocked REFUSED");
}

#[test]
fn any_redirect_blocks_everything() {
    for status in [301, 302, 303, 304, 307, 308] {
        assert_outcome(build_problem(status, "PLAN_LIMIT"), "all blocked REDIRECTED");
    }
}

#[test]
fn a_blocking_code_takes_precedence_over_any_4xx_status() {
    for status in [400, 401, 402, 403, 409, 422, 429] {
        assert_outcome(build_problem(status, "FROZEN"), "all blocked FROZEN");
        assert_outcome(build_problem(status, "PLAN_LIMIT"), "blocked PLAN_LIMIT");
    }
    assert_outcome(build_problem(503, "FROZEN"), "offline SERVER_ERROR");
}

#[test]
fn only_a_coded_422_that_names_the_entry_fails_it() {
    assert_outcome(build_problem(422, "OUT_OF_STOCK"), "failed OUT_OF_STOCK");
    assert_outcome(build_problem(400, "OUT_OF_STOCK"), "all blocked REFUSED");
    assert_outcome(build_problem(422, ""), "all blocked REFUSED");
    assert_outcome(build_response(422, json!({ "code": "INVALID" })), "all blocked REFUSED");
    assert_outcome(build_response(422, json!({ "code": "INVALID", "uuid": Uuid::max() })), "all blocked REFUSED");
}

#[test]
fn transport_and_transient_errors_are_offline() {
    assert_outcome(Err(TransportError::Unreachable("refused".into())), "offline UNREACHABLE");
    assert_outcome(Err(TransportError::Certificate("expired".into())), "offline CERTIFICATE");
    assert_outcome(Err(TransportError::Broken("reset".into())), "offline CONNECTION_LOST");
    assert_outcome(Err(TransportError::TimedOut), "offline TIMED_OUT");
    assert_outcome(build_response(408, ""), "offline TIMED_OUT");
    assert_outcome(build_response(413, ""), "offline TOO_LARGE");
    [409, 419, 425, 429]
        .into_iter()
        .for_each(|status| assert_outcome(build_problem(status, "IN_FLIGHT"), "offline BUSY"));
    [500, 502, 503, 599]
        .into_iter()
        .for_each(|status| assert_outcome(build_response(status, "<h1>"), "offline SERVER_ERROR"));
}

#[test]
fn any_other_4xx_blocks_everything() {
    [400, 401, 403, 404, 405, 407]
        .into_iter()
        .for_each(|status| assert_outcome(build_response(status, "<h1>"), "all blocked REFUSED"));
}

#[test]
fn a_response_to_a_whole_batch_neither_syncs_nor_fails_an_entry() {
    assert_eq!(describe_outcome(&build_response(200, build_acknowledgement()), None), "offline NOT_A_RECEIPT");
    assert_eq!(describe_outcome(&build_problem(422, "INVALID"), None), "all blocked REFUSED");
}

#[test]
fn retry_after_is_honoured_up_to_a_cap() {
    for (retry_after, expected) in [(Duration::from_secs(7), Duration::from_secs(7)), (Duration::MAX, MAX_RETRY_AFTER)]
    {
        let busy = Ok(Response { status: 429, retry_after: Some(retry_after), ..Response::default() });
        let outcome = classify_result(&busy, Some(&ENTRY), &CODES);
        assert!(matches!(outcome, Outcome::Offline(_, action) if action == RetryAction::Pause(Some(expected))));
    }
}

#[test]
fn a_long_problem_detail_is_truncated() {
    let long = build_response(422, json!({ "code": "INVALID", "uuid": ENTRY.key, "detail": "আ".repeat(100_000) }));
    let Outcome::Failed(cause) = classify_result(&long, Some(&ENTRY), &CODES) else {
        panic!("expected Outcome::Failed")
    };
    assert!(cause.detail.chars().count() < 600);
}
