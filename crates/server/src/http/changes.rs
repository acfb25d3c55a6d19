//! The route that serves pages of the log.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use roshid_protocol::{ChangesQuery, LINES_TYPE};
use tokio_util::sync::CancellationToken;

use super::bearer::get_bearer_token;
use super::blocking::run_blocking_if_large;
use super::encoding::get_accepted_encoding;
use super::response::build_response;
use crate::access::authenticate_token;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::log::{self, AppendQueue, Page};

/// Reads the log after a cursor. The first line is a `PageHead`; each other is an id, a space and a record's bytes.
#[utoipa::path(get, path = "/pos/changes", operation_id = "changes", params(ChangesQuery),
    responses((status = 200, description = "A page", body = String, content_type = "application/vnd.roshid.lines")))]
pub async fn get_changes(
    State(context): State<Arc<Context>>,
    State(append_queue): State<Arc<AppendQueue>>,
    shutdown: Option<Extension<CancellationToken>>,
    uri: Uri,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let token = get_bearer_token(&headers);
    let caller = authenticate_token(&context, token.as_deref()).await?;
    append_queue.schedule_contact_update(&caller);
    let Query(query) = Query::<ChangesQuery>::try_from_uri(&uri).map_err(ApiError::bad_request)?;
    let shutdown = shutdown.map(|Extension(shutdown)| shutdown).unwrap_or_default();
    let page = log::poll_changes(&context, caller, token.as_deref(), query, &shutdown).await?;

    let Page { header, lines, reservation, build_permit } = page;
    let accepted_encoding = get_accepted_encoding(&headers);
    let byte_count = lines.len();
    let encode_page = move || {
        let header = serde_json::to_vec(&header).map_err(roshid_domain::Error::from)?;
        let body = [&header[..], b"\n", &lines].concat();
        let response = build_response(LINES_TYPE, body, accepted_encoding, reservation);
        // The permit covers `lines`, so it is released last.
        drop(lines);
        drop(build_permit);
        response
    };
    run_blocking_if_large(byte_count, encode_page).await
}
