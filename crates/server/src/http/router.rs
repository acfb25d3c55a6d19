//! The table of routes.

use std::sync::Arc;

use axum::extract::FromRef;
use axum::http::HeaderValue;
use axum::http::header::CACHE_CONTROL;
use axum::routing::{get, post};
use axum::{Router, middleware};
use roshid_protocol::ProblemCode;
use tower_http::set_header::SetResponseHeaderLayer;

use super::{auth, changes, monitoring, openapi, records, status};
use crate::api_error::ApiError;
use crate::context::Context;
use crate::log::AppendQueue;

/// A handler extracts the members that it needs.
#[derive(Clone)]
struct RouterState {
    context: Arc<Context>,
    append_queue: Arc<AppendQueue>,
}

impl FromRef<RouterState> for Arc<Context> {
    fn from_ref(state: &RouterState) -> Self {
        state.context.clone()
    }
}

impl FromRef<RouterState> for Arc<AppendQueue> {
    fn from_ref(state: &RouterState) -> Self {
        state.append_queue.clone()
    }
}

pub fn build_router(context: Arc<Context>, append_queue: Arc<AppendQueue>) -> Router {
    Router::new()
        .route("/auth/sign-in", post(auth::sign_in))
        .route("/auth/sign-out", post(auth::sign_out))
        .route("/auth/invite", post(auth::create_invitation))
        .route("/auth/pair", post(auth::pair_till))
        .route("/auth/tills/{id}/revoke", post(auth::revoke_till))
        .route("/pos/status", post(status::report_status))
        .route("/pos/batch", post(records::append_batch))
        .route("/pos/changes", get(changes::get_changes))
        .route("/pos/{kind}", post(records::append_record))
        .route("/health", get(monitoring::get_health))
        .route("/metrics", get(monitoring::get_metrics))
        .route("/openapi.json", get(openapi::serve_document))
        .fallback(async || ApiError::new(ProblemCode::NotFound, "no route matches this path"))
        .method_not_allowed_fallback(async || {
            ApiError::new(ProblemCode::MethodNotAllowed, "this route does not allow this method")
        })
        .layer(SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static("no-store")))
        .layer(middleware::from_fn_with_state(context.clone(), monitoring::observe_request))
        .with_state(RouterState { context, append_queue })
}
