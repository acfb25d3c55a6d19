//! The status route.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use roshid_protocol::{ShopStatus, StatusReport};

use super::encoding::Encoding;
use super::request_body::{MAX_JSON_BYTES, authenticate_request};
use super::response::{JSON_TYPE, build_response};
use crate::api_error::ApiResult;
use crate::context::Context;
use crate::status;

/// Reports the totals of this till's queue, and returns every till's last report.
#[utoipa::path(post, path = "/pos/status", operation_id = "status", request_body = StatusReport,
    responses((status = 200, description = "The shop's tills", body = ShopStatus)))]
pub async fn report_status(State(context): State<Arc<Context>>, headers: HeaderMap, body: Body) -> ApiResult<Response> {
    let (caller, body) = authenticate_request(&context, &headers, body, MAX_JSON_BYTES).await?;
    let shop_status = status::report_status(&context, &caller, body.parse_json()?).await?;
    let json = serde_json::to_vec(&shop_status).map_err(roshid_domain::Error::from)?;
    build_response(JSON_TYPE, json, Encoding::Identity, body.reservation)
}
