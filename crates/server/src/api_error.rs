//! The errors that a till gets. Each code has a default HTTP status.

use roshid_protocol::{Problem, ProblemCode};
use uuid::Uuid;

use crate::error::Error;

/// Long enough for the batches in progress to commit.
const OVERLOAD_RETRY_SECONDS: i64 = 2;

pub type ApiResult<T> = Result<T, ApiError>;

#[derive(Debug, Clone)]
pub struct ApiError {
    pub problem: Problem,
    /// For `Retry-After`.
    pub retry_after_seconds: Option<i64>,
}

impl ApiError {
    pub fn new(code: ProblemCode, detail: impl ToString) -> Self {
        let problem =
            Problem { code, status: get_http_status(code), detail: detail.to_string(), uuid: None, subject: None };
        Self { problem, retry_after_seconds: None }
    }

    pub fn signed_out() -> Self {
        Self::new(ProblemCode::SignedOut, "this till is not signed in")
    }

    /// Rejects a request to a shop whose `moved_to` is set.
    pub fn ensure_not_moved(moved_to: Option<&str>) -> ApiResult<()> {
        let Some(address) = moved_to else { return Ok(()) };
        Err(Self::new(ProblemCode::ShopMoved, format!("the shop has moved to {address}")).with_subject(address))
    }

    pub fn bad_request(detail: impl ToString) -> Self {
        Self::new(ProblemCode::BadRequest, detail)
    }

    pub fn throttled(seconds: i64) -> Self {
        let detail = format!("too many failed attempts; retry in {seconds} seconds");
        Self { retry_after_seconds: Some(seconds), ..Self::new(ProblemCode::Throttled, detail) }.with_subject(seconds)
    }

    /// The request does not currently fit in the memory budget.
    pub fn overloaded() -> Self {
        let detail = format!("the server's memory budget is exhausted; retry in {OVERLOAD_RETRY_SECONDS} seconds");
        Self { retry_after_seconds: Some(OVERLOAD_RETRY_SECONDS), ..Self::new(ProblemCode::Unavailable, detail) }
    }

    pub fn body_too_large(max_bytes: usize) -> Self {
        Self::new(ProblemCode::TooLarge, format!("the body is larger than {max_bytes} bytes"))
    }

    /// Overrides the code's default status.
    pub fn with_status(mut self, status: u16) -> Self {
        self.problem.status = status;
        self
    }

    pub fn with_record_uuid(mut self, uuid: Option<Uuid>) -> Self {
        self.problem.uuid = uuid;
        self
    }

    pub fn with_subject(mut self, subject: impl ToString) -> Self {
        self.problem.subject = Some(subject.to_string());
        self
    }
}

fn get_http_status(code: ProblemCode) -> u16 {
    match code {
        ProblemCode::KeyRequired | ProblemCode::BadRequest => 400,
        ProblemCode::SignedOut | ProblemCode::WrongPassword | ProblemCode::WrongPairingCode => 401,
        ProblemCode::SubscriptionFrozen => 402,
        ProblemCode::ShopRequired | ProblemCode::WrongShop | ProblemCode::TillRevoked | ProblemCode::ShopMoved => 403,
        ProblemCode::NotFound => 404,
        ProblemCode::MethodNotAllowed => 405,
        ProblemCode::InFlight | ProblemCode::CursorUnknown | ProblemCode::PairingUnavailable => 409,
        ProblemCode::TooLarge => 413,
        ProblemCode::PlanLimit
        | ProblemCode::Unsupported
        | ProblemCode::OwnerRequired
        | ProblemCode::Invalid
        | ProblemCode::OutOfStock
        | ProblemCode::KeyReused => 422,
        ProblemCode::Throttled => 429,
        ProblemCode::Unavailable | ProblemCode::Other => 503,
    }
}

impl From<roshid_domain::Error> for ApiError {
    fn from(error: roshid_domain::Error) -> Self {
        Self::bad_request(error)
    }
}

/// The cause is logged for the operator. A till gets only its category.
impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        tracing::error!(%error, "request failed");
        let detail = match error {
            Error::DiskFull => "the server's disk is full",
            Error::Damaged { .. } => "the server's database is damaged",
            _ => "the server's database is unavailable",
        };
        Self::new(ProblemCode::Unavailable, detail)
    }
}
