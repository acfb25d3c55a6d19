//! Classifies the result of a request. The first matching rule applies, and error codes take precedence over statuses.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use uuid::Uuid;

use crate::backoff::MAX_RETRY_AFTER;
use crate::transport::{Response, TransportError, TransportResult};

/// A field of a problem response is truncated to this many characters before it is stored.
const MAX_PROBLEM_FIELD_CHARS: usize = 500;

/// The server's error codes that block delivery without rejecting an entry.
pub struct BlockingCodes {
    /// No entry can be delivered until a user intervenes.
    pub block_all: &'static [&'static str],
    /// This entry cannot be delivered yet, but others may be.
    pub block_one: &'static [&'static str],
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DeliveryError {
    /// The server's code, or one of this crate's: `UNREACHABLE`, `CERTIFICATE`, `TIMED_OUT`, `CONNECTION_LOST`,
    /// `NOT_A_RECEIPT`, `BUSY`, `TOO_LARGE`, `SERVER_ERROR`, `REDIRECTED` or `REFUSED`.
    pub code: String,
    pub detail: String,
    pub subject: Option<String>,
}

impl DeliveryError {
    pub fn new(code: &str, detail: impl ToString) -> Self {
        Self { code: code.into(), detail: detail.to_string(), subject: None }
    }
}

/// How a drain proceeds after a transient error. The entry is retried later in every case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RetryAction {
    /// No connection was made, so other entries would fail too.
    NotSent,
    /// The server requests a pause, with its `Retry-After` if there is one.
    Pause(Option<Duration>),
    /// A smaller batch, or another entry, may succeed.
    Halve(Option<Duration>),
    /// Another entry may succeed.
    Retry,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Synced { id: i64 },
    Offline(DeliveryError, RetryAction),
    BlockedAll(DeliveryError),
    BlockedOne(DeliveryError),
    Failed(DeliveryError),
}

/// The values that an acknowledgement must match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EntryIdentity {
    pub key: Uuid,
    pub digest: [u8; 32],
}

/// `entry` is `None` if `result` applies to a whole batch. The outcome is then never `Synced` or `Failed`.
pub fn classify_result(result: &TransportResult, entry: Option<&EntryIdentity>, codes: &BlockingCodes) -> Outcome {
    let build_offline = |code, error, action| Outcome::Offline(DeliveryError::new(code, error), action);
    match result {
        Ok(response) => classify_response(response, entry, codes),
        Err(error @ TransportError::Unreachable(_)) => build_offline("UNREACHABLE", error, RetryAction::NotSent),
        Err(error @ TransportError::Certificate(_)) => build_offline("CERTIFICATE", error, RetryAction::NotSent),
        Err(error @ TransportError::TimedOut) => build_offline("TIMED_OUT", error, RetryAction::Halve(None)),
        // Some proxies reject a large body by closing the connection rather than with a 413.
        Err(error @ TransportError::Broken(_)) => build_offline("CONNECTION_LOST", error, RetryAction::Halve(None)),
    }
}

fn classify_response(response: &Response, entry: Option<&EntryIdentity>, codes: &BlockingCodes) -> Outcome {
    let status = response.status;
    if (200..300).contains(&status) {
        return match entry.and_then(|entry| find_acknowledged_id(&response.body, entry)) {
            Some(id) => Outcome::Synced { id },
            None => Outcome::Offline(
                DeliveryError::new("NOT_A_RECEIPT", format!("HTTP {status} without an acknowledgement")),
                RetryAction::Retry,
            ),
        };
    }
    let problem: serde_json::Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let get_field =
        |name| problem.get(name)?.as_str().map(|text| text.chars().take(MAX_PROBLEM_FIELD_CHARS).collect::<String>());
    let code = get_field("code").unwrap_or_default();
    let detail = format!("HTTP {status} {code} {}", get_field("detail").unwrap_or_default());
    let build_error =
        |code: &str| DeliveryError { subject: get_field("subject"), ..DeliveryError::new(code, detail.trim_end()) };
    let names_entry =
        entry.is_some_and(|entry| get_field("uuid").and_then(|uuid| uuid.parse().ok()) == Some(entry.key));
    let retry_after = response.retry_after.map(|retry_after| retry_after.min(MAX_RETRY_AFTER));
    match status {
        300..400 => Outcome::BlockedAll(build_error("REDIRECTED")),
        400..500 if codes.block_all.contains(&code.as_str()) => Outcome::BlockedAll(build_error(&code)),
        400..500 if codes.block_one.contains(&code.as_str()) => Outcome::BlockedOne(build_error(&code)),
        422 if !code.is_empty() && names_entry => Outcome::Failed(build_error(&code)),
        408 => Outcome::Offline(build_error("TIMED_OUT"), RetryAction::Halve(retry_after)),
        413 => Outcome::Offline(build_error("TOO_LARGE"), RetryAction::Halve(retry_after)),
        409 if retry_after.is_none() => Outcome::Offline(build_error("BUSY"), RetryAction::Retry),
        409 | 419 | 425 | 429 => Outcome::Offline(build_error("BUSY"), RetryAction::Pause(retry_after)),
        400..500 => Outcome::BlockedAll(build_error("REFUSED")),
        _ => Outcome::Offline(build_error("SERVER_ERROR"), RetryAction::Halve(retry_after)),
    }
}

/// The id in the acknowledgement of `entry`, which is either `body` or one of its members.
fn find_acknowledged_id(body: &[u8], entry: &EntryIdentity) -> Option<i64> {
    #[derive(Deserialize)]
    struct Acknowledgement<'a> {
        id: i64,
        uuid: Uuid,
        digest: &'a str,
    }
    let parse_id = |json: &[u8]| {
        let acknowledgement: Acknowledgement = serde_json::from_slice(json).ok()?;
        let matches_entry =
            acknowledgement.uuid == entry.key && const_hex::decode_to_array(acknowledgement.digest) == Ok(entry.digest);
        (matches_entry && acknowledgement.id > 0).then_some(acknowledgement.id)
    };
    let members: BTreeMap<Cow<str>, &RawValue> = serde_json::from_slice(body).ok()?;
    members.values().find_map(|member| parse_id(member.get().as_bytes())).or_else(|| parse_id(body))
}
