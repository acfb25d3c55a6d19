//! The health and metrics routes, and the request log.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use roshid_domain::Digest;
use roshid_protocol::ProblemCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::bearer::get_bearer_token;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;

/// A logged path is truncated to this length. Every route is far shorter.
const MAX_LOGGED_PATH_BYTES: usize = 200;
const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Logs and times each request. Headers, queries and bodies may contain secrets, and are never logged.
pub async fn observe_request(State(context): State<Arc<Context>>, request: Request, next: Next) -> Response {
    let started_at = Instant::now();
    let method = request.method().clone();
    let uri = request.uri().clone();
    let route = request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let response = next.run(request).await;

    let status = response.status().as_u16();
    let seconds = started_at.elapsed().as_secs_f64();
    context.metrics.observe_request(route, status, seconds);
    let path = &uri.path()[..uri.path().floor_char_boundary(MAX_LOGGED_PATH_BYTES)];
    let code = response.extensions().get::<roshid_protocol::ProblemCode>().map(<&str>::from);
    tracing::info!(method = method.as_str(), path, status, code, seconds, "request");
    response
}

#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `roshid`.
    service: &'static str,
}

/// Returns 200 if the database responds.
#[utoipa::path(get, path = "/health", operation_id = "health", security(()),
    responses((status = 200, description = "The server is available", body = Health)))]
pub async fn get_health(State(context): State<Arc<Context>>) -> ApiResult<Json<Health>> {
    context.database.check_health().await?;
    Ok(Json(Health { service: "roshid" }))
}

/// Metrics for Prometheus. Returns 404 unless the request has the operator's metrics token.
#[utoipa::path(get, path = "/metrics", operation_id = "metrics",
    responses((status = 200, description = "The metrics", body = String,
               content_type = "application/openmetrics-text")))]
pub async fn get_metrics(State(context): State<Arc<Context>>, headers: HeaderMap) -> ApiResult<Response> {
    let tokens = context.options.metrics_token.as_ref().zip(get_bearer_token(&headers));
    // Compared as digests, so that the comparison's duration reveals nothing about the token.
    let is_authorized = tokens
        .is_some_and(|(expected, actual)| Digest::compute(expected.as_bytes()) == Digest::compute(actual.as_bytes()));
    if !is_authorized {
        return Err(ApiError::new(ProblemCode::NotFound, "metrics are served only with the metrics token"));
    }
    context.metrics.set_body_bytes(context.memory.get_used_bytes());
    Ok(([(CONTENT_TYPE, METRICS_TYPE)], context.metrics.encode_text()).into_response())
}
