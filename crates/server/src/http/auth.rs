//! The routes under `/auth`: signing in and out, pairing and revoking.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use roshid_domain::TillId;
use roshid_protocol::{AuthResponse, Invitation, InviteRequest, PairRequest, SignInRequest};

use super::bearer::get_bearer_token;
use super::request_body::{MAX_JSON_BYTES, authenticate_request, read_anonymous_body};
use crate::access;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;

/// Exchanges an account's password for a till's token.
#[utoipa::path(post, path = "/auth/sign-in", request_body = SignInRequest, security(()),
    responses((status = 200, description = "The till's token and code", body = AuthResponse)))]
pub async fn sign_in(State(context): State<Arc<Context>>, body: Body) -> ApiResult<Json<AuthResponse>> {
    let body = read_anonymous_body(&context, body, MAX_JSON_BYTES).await?;
    access::sign_in(&context, body.parse_json()?).await.map(Json)
}

/// Deletes the request's token.
#[utoipa::path(post, path = "/auth/sign-out", responses((status = 204, description = "The token is deleted")))]
pub async fn sign_out(State(context): State<Arc<Context>>, headers: HeaderMap) -> ApiResult<StatusCode> {
    access::sign_out(&context, get_bearer_token(&headers).as_deref()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Creates a pairing code, which replaces the shop's previous one. Requires an owner token.
#[utoipa::path(post, path = "/auth/invite", operation_id = "invite", request_body = InviteRequest,
    responses((status = 200, description = "The code", body = Invitation)))]
pub async fn create_invitation(
    State(context): State<Arc<Context>>,
    headers: HeaderMap,
    body: Body,
) -> ApiResult<Json<Invitation>> {
    let (caller, body) = authenticate_request(&context, &headers, body, MAX_JSON_BYTES).await?;
    access::create_invitation(&context, &caller, body.parse_json()?).await.map(Json)
}

/// Exchanges a pairing code for a till's token.
#[utoipa::path(post, path = "/auth/pair", operation_id = "pair", request_body = PairRequest, security(()),
    responses((status = 200, description = "The till's token and code", body = AuthResponse)))]
pub async fn pair_till(State(context): State<Arc<Context>>, body: Body) -> ApiResult<Json<AuthResponse>> {
    let body = read_anonymous_body(&context, body, MAX_JSON_BYTES).await?;
    access::pair_till(&context, body.parse_json()?).await.map(Json)
}

/// Revokes every token of one till. Requires an owner token.
#[utoipa::path(post, path = "/auth/tills/{id}/revoke", operation_id = "revoke",
    params(("id" = TillId, Path, description = "The till")),
    responses((status = 204, description = "The till is revoked")))]
pub async fn revoke_till(
    State(context): State<Arc<Context>>,
    till: Result<Path<TillId>, PathRejection>,
    headers: HeaderMap,
) -> ApiResult<StatusCode> {
    let caller = access::authenticate_token(&context, get_bearer_token(&headers).as_deref()).await?;
    let Path(till) = till.map_err(ApiError::bad_request)?;
    access::revoke_till(&context, &caller, till).await?;
    Ok(StatusCode::NO_CONTENT)
}
