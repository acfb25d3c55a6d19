//! The faults that a request can meet, and the responses that an intermediary can forge.

use roshid_domain::Digest;
use roshid_outbox::transport::{Request, Response};
use serde_json::{Value, json};

use super::rng::Rng;
use crate::{Upload, build_upload_response, parse_uploads};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NetworkFault {
    NoFault,
    Unreachable,
    Dropped,
    /// It times out, and reaches the server after later requests have.
    Delayed,
    /// It reaches the server twice now, and once more later.
    Duplicated,
    ResponseLost,
    ResponseTruncated,
    /// The response is that of an earlier request.
    ResponseSwapped,
    Forged(Forgery),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forgery {
    Empty,
    CaptivePortal,
    Echo,
    WrongUuid,
    WrongDigest,
    NoId,
    Status(u16),
    Frozen,
    /// A well-formed rejection of a valid record, which moves it to the failed list.
    Rejection,
}

impl NetworkFault {
    pub fn choose_random(rng: &mut Rng) -> Self {
        use {Forgery::*, NetworkFault::*};
        let status = Status(rng.choose(&[302, 401, 403, 408, 409, 413, 419, 422, 429, 500, 502, 503]));
        let forged = Forged(rng.choose(&[Empty, CaptivePortal, Echo, WrongUuid, WrongDigest, NoId, Frozen]));

        rng.choose(&[
            Unreachable,
            Dropped,
            Delayed,
            Duplicated,
            ResponseLost,
            ResponseTruncated,
            ResponseSwapped,
            forged,
            Forged(status),
            Forged(Rejection),
        ])
    }

    /// The name under which it is counted.
    pub fn get_event_name(self) -> &'static str {
        match self {
            Self::NoFault => "requests answered",
            Self::Unreachable | Self::Dropped => "requests dropped",
            Self::Delayed => "requests delayed",
            Self::Duplicated => "requests duplicated",
            Self::ResponseLost => "responses lost",
            Self::ResponseTruncated => "responses truncated",
            Self::ResponseSwapped => "responses swapped",
            Self::Forged(_) => "responses forged",
        }
    }
}

pub fn build_response((status, body): (u16, impl ToString)) -> Response {
    Response { status, retry_after: None, body: body.to_string().into() }
}

impl Forgery {
    pub fn forge_response(self, request: &Request) -> Response {
        let uploads = parse_uploads(&request.path, &request.body);
        let respond_to_each = |get_result: &dyn Fn(&Upload) -> (u16, Value)| {
            build_response(build_upload_response(&request.path, &uploads, get_result))
        };
        let corrupt_acknowledgements = |member: &'static str, value: Value| {
            respond_to_each(&|upload| {
                let mut acknowledgement = upload.build_acknowledgement(7);
                acknowledgement[&upload.kind][member] = value.clone();
                (200, acknowledgement)
            })
        };
        // A real server never rejects a record that it once logged.
        let is_resent = request.headers.iter().any(|(name, _)| *name == roshid_protocol::RESTORE_HEADER);
        match self {
            Self::Empty => build_response((200, "")),
            Self::CaptivePortal => build_response((200, "<h1>Log in to Wi-Fi</h1>")),
            Self::Echo => Response { body: request.body.clone(), ..build_response((200, "")) },
            Self::WrongUuid => corrupt_acknowledgements("uuid", json!(uuid::Uuid::max())),
            Self::WrongDigest => corrupt_acknowledgements("digest", json!(Digest::compute(b""))),
            Self::NoId => corrupt_acknowledgements("id", json!(0)),
            Self::Status(status) => build_response((status, "")),
            Self::Frozen => build_response((422, json!({ "code": "SUBSCRIPTION_FROZEN", "uuid": request.key }))),
            Self::Rejection => respond_to_each(&|upload| match uploads[0].uuid {
                first if first == upload.uuid && !is_resent => (422, json!({ "code": "INVALID", "uuid": first })),
                _ => (409, json!({ "code": "IN_FLIGHT" })),
            }),
        }
    }
}
