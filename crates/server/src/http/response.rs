//! Builds responses: bodies that are charged to the memory budget, and problems.

use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER, VARY, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};

use super::encoding::{Encoding, compress_body};
use crate::api_error::{ApiError, ApiResult};
use crate::memory::Reservation;

pub const JSON_TYPE: &str = "application/json";
pub const PROBLEM_TYPE: &str = "application/problem+json";

/// The response holds `reservation` until it is written.
pub fn build_response(
    content_type: &'static str,
    body: Vec<u8>,
    accepted_encoding: Encoding,
    reservation: Reservation,
) -> ApiResult<Response> {
    let headers = [(CONTENT_TYPE, content_type), (VARY, "accept-encoding")];
    let response = match compress_body(&body, accepted_encoding) {
        Some(compressed) => {
            (headers, [(CONTENT_ENCODING, "zstd")], reservation.charge_bytes(compressed)?).into_response()
        }
        None => (headers, reservation.charge_bytes(body)?).into_response(),
    };
    Ok(response)
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.problem.status).unwrap_or(StatusCode::SERVICE_UNAVAILABLE);
        let mut response = (status, [(CONTENT_TYPE, PROBLEM_TYPE)], axum::Json(&self.problem)).into_response();
        if let Some(seconds) = self.retry_after_seconds {
            response.headers_mut().insert(RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        // For the request log.
        response.extensions_mut().insert(self.problem.code);
        response
    }
}
