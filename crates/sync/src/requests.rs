//! Requests that a person is waiting on, whose failures are returned rather than queued.

use roshid_domain::{Error, ErrorCode};
use roshid_outbox::transport::{Request, Response, Transport, TransportError};
use roshid_protocol::{Problem, ProblemCode};
use roshid_store::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

const DEFAULT_RETRY_AFTER_SECONDS: u64 = 60;

pub(crate) fn build_post_request(path: &str, body: &impl Serialize) -> Result<Request> {
    Ok(Request::post(path, "application/json", serde_json::to_vec(body)?))
}

pub(crate) async fn send_json_request<T: DeserializeOwned>(transport: &dyn Transport, request: Request) -> Result<T> {
    let response = transport.send(request).await.map_err(|error| match error {
        TransportError::Certificate(cause) => {
            ErrorCode::Certificate.with_detail(format!("the server's certificate is not trusted: {cause}"))
        }
        error => ErrorCode::Unreachable.with_detail(format!("the server cannot be reached: {error}")),
    })?;
    if !(200..300).contains(&response.status) {
        return Err(map_problem(&response).unwrap_or_else(|| build_response_error(response.status)).into());
    }
    let body = if response.status == 204 { &b"null"[..] } else { &response.body };
    Ok(serde_json::from_slice(body).map_err(|_| build_response_error(response.status))?)
}

fn build_response_error(status: u16) -> Error {
    match status {
        500.. => ErrorCode::Unreachable.with_detail(format!("the server is out of order (HTTP {status})")),
        _ => ErrorCode::NotAServer
            .with_detail(format!("what answered is not a Roshid server (HTTP {status}); check the address")),
    }
}

/// `None` if the body is not a problem that these requests can have.
fn map_problem(response: &Response) -> Option<Error> {
    let Problem { code, detail, subject, .. } = serde_json::from_slice(&response.body).ok()?;
    let code = match code {
        ProblemCode::Throttled => {
            let seconds = response.retry_after.map_or(DEFAULT_RETRY_AFTER_SECONDS, |delay| delay.as_secs());
            return Some(ErrorCode::Throttled.with_subject(seconds, detail));
        }
        ProblemCode::ShopMoved => return Some(ErrorCode::ShopMoved.with_subject(subject.unwrap_or_default(), detail)),
        ProblemCode::WrongPassword => ErrorCode::WrongPassword,
        ProblemCode::WrongPairingCode => ErrorCode::WrongPairingCode,
        ProblemCode::PairingUnavailable => ErrorCode::NotMainComputer,
        ProblemCode::ShopRequired => ErrorCode::ShopRequired,
        ProblemCode::WrongShop => ErrorCode::WrongShop,
        ProblemCode::SignedOut | ProblemCode::TillRevoked => ErrorCode::SignedOut,
        ProblemCode::OwnerRequired => ErrorCode::OwnerRequired,
        ProblemCode::Invalid | ProblemCode::BadRequest | ProblemCode::TooLarge => ErrorCode::Invalid,
        _ => return None,
    };
    Some(code.with_detail(detail))
}
