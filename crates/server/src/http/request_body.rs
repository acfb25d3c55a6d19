//! Reads request bodies, within their size limit, their timeouts and the memory budget.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::{HeaderMap, StatusCode};
use bytes::Bytes;
use futures_util::StreamExt;
use roshid_protocol::MAX_BATCH_BYTES;
use serde::de::DeserializeOwned;
use tower_http::timeout::{DeadlineBody, TimeoutBody};

use super::bearer::get_bearer_token;
use crate::access::{Caller, authenticate_token};
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::memory::{MAX_SMALL_BYTES, PoolKind, Reservation};

/// The limit for a body that has no records.
pub const MAX_JSON_BYTES: usize = 64 << 10;
/// How much of a rejected body is read and discarded. A client that is disconnected while sending gets no response.
const MAX_DISCARDED_BYTES: usize = 2 * MAX_BATCH_BYTES;
/// The longest interval between two chunks.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// The longest that a body may take: a full batch, compressed, at 2G speeds.
const TOTAL_TIMEOUT: Duration = Duration::from_secs(300);

/// It is charged to the memory budget for as long as `reservation` or a clone of it exists.
pub struct RequestBody {
    pub bytes: Bytes,
    pub reservation: Reservation,
}

impl RequestBody {
    pub fn parse_json<T: DeserializeOwned>(&self) -> ApiResult<T> {
        serde_json::from_slice(&self.bytes).map_err(|error| {
            // Truncated, since the parser quotes its input and a problem is not charged to the memory budget.
            ApiError::bad_request(format!("invalid request body: {:.300}", error.to_string()))
        })
    }
}

/// Authenticates before it reads `body`, so that no body is buffered for an invalid token.
pub async fn authenticate_request(
    context: &Context,
    headers: &HeaderMap,
    body: Body,
    max_bytes: usize,
) -> ApiResult<(Caller, RequestBody)> {
    let caller = match authenticate_token(context, get_bearer_token(headers).as_deref()).await {
        Ok(caller) => caller,
        Err(error) => {
            // A limit of zero discards the body.
            let _ = read_anonymous_body(context, body, 0).await;
            return Err(error);
        }
    };
    let pool = if get_declared_length(&body) > MAX_SMALL_BYTES { PoolKind::Bulk } else { PoolKind::Small };
    let body = read_body(body, max_bytes, context.memory.create_reservation(pool)).await?;
    Ok((caller, body))
}

/// Reads the body of a request that has no valid token.
pub async fn read_anonymous_body(context: &Context, body: Body, max_bytes: usize) -> ApiResult<RequestBody> {
    read_body(body, max_bytes, context.memory.create_reservation(PoolKind::Anonymous)).await
}

/// `Content-Length`, or 0 without one.
fn get_declared_length(body: &Body) -> usize {
    usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX)
}

async fn read_body(body: Body, max_bytes: usize, reservation: Reservation) -> ApiResult<RequestBody> {
    let declared_length = get_declared_length(&body);
    if declared_length > MAX_DISCARDED_BYTES {
        return Err(ApiError::body_too_large(max_bytes));
    }
    let buffer = if declared_length > max_bytes {
        Err(ApiError::body_too_large(max_bytes))
    } else {
        let max_length = if declared_length > 0 { declared_length } else { max_bytes };
        Ok(BodyBuffer { bytes: Vec::new(), max_length, reservation })
    };
    let body = DeadlineBody::new(TOTAL_TIMEOUT, TimeoutBody::new(IDLE_TIMEOUT, body));
    collect_chunks(Body::new(body).into_data_stream(), buffer, max_bytes).await
}

/// Once `buffer` is an error, the rest of the body is discarded.
async fn collect_chunks(
    mut chunks: BodyDataStream,
    mut buffer: ApiResult<BodyBuffer>,
    max_bytes: usize,
) -> ApiResult<RequestBody> {
    let mut length = 0;
    while length <= MAX_DISCARDED_BYTES
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(build_incomplete_body_error)?;
        length += chunk.len();
        if length > max_bytes {
            buffer = Err(ApiError::body_too_large(max_bytes));
        }
        buffer = buffer.and_then(|buffer| buffer.append_chunk(&chunk));
    }
    let BodyBuffer { bytes, reservation, .. } = buffer?;
    reservation.resize(bytes.capacity())?;
    Ok(RequestBody { bytes: bytes.into(), reservation })
}

/// A network failure is 408, which a till retries, rather than 400, which would block its queue.
fn build_incomplete_body_error(cause: axum::Error) -> ApiError {
    let error = ApiError::bad_request(format!("the request body is incomplete: {cause}"));
    error.with_status(StatusCode::REQUEST_TIMEOUT.as_u16())
}

/// It grows as chunks arrive, so a client cannot reserve memory by declaring a length.
struct BodyBuffer {
    bytes: Vec<u8>,
    max_length: usize,
    reservation: Reservation,
}

impl BodyBuffer {
    fn append_chunk(mut self, chunk: &[u8]) -> ApiResult<Self> {
        let length = self.bytes.len() + chunk.len();
        if length > self.bytes.capacity() {
            let capacity = (2 * self.bytes.capacity()).min(self.max_length).max(length);
            self.reservation.resize(capacity)?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        self.bytes.extend_from_slice(chunk);
        Ok(self)
    }
}
