//! The bearer token of a request.

use axum::http::HeaderMap;
use axum_extra::headers::authorization::Bearer;
use axum_extra::headers::{Authorization, HeaderMapExt};

/// `None` if the header is missing or malformed. An extractor would reject that request without a problem body.
pub fn get_bearer_token(headers: &HeaderMap) -> Option<String> {
    let authorization: Authorization<Bearer> = headers.typed_get()?;
    Some(authorization.token().to_owned())
}
