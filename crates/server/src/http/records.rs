//! The routes that append records, singly or in a batch.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use rayon::prelude::*;
use roshid_domain::records::{self, Envelope, Kind};
use roshid_protocol::{
    Acknowledgement, MAX_BATCH_BYTES, MAX_BATCH_RECORDS, Problem, ProblemCode, RESTORE_HEADER, read_lines,
};
use serde::Serialize;
use utoipa::ToSchema;

use super::blocking::run_blocking_if_large;
use super::encoding::{Encoding, decompress_batch, get_accepted_encoding, get_content_encoding};
use super::request_body::{RequestBody, authenticate_request};
use super::response::{JSON_TYPE, build_response};
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::log::{AppendMode, AppendQueue, IncomingRecord, Submission};
use crate::memory::{MAX_SMALL_BYTES, RECORD_OVERHEAD_BYTES};

/// The approximate length of one result in a batch response.
const RESULT_BYTES: usize = 220;

/// One line of JSON. The schema of `body` depends on `kind`.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only names the schema")]
struct Record(#[schema(inline)] Envelope<'static, records::Body>);

/// An acknowledgement under its record's kind: `{"sale": {…}}`.
#[derive(Serialize, ToSchema)]
#[schema(as = KindReceipt)]
struct AcknowledgementByKind(BTreeMap<&'static str, Acknowledgement>);

impl AcknowledgementByKind {
    fn new(kind: Option<Kind>, acknowledgement: Acknowledgement) -> Self {
        Self([(kind.map_or("record", Kind::as_str), acknowledgement)].into())
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = BatchAnswer)]
struct BatchResponse<'a> {
    /// One for each line, in order.
    results: Vec<BatchResult<'a>>,
}

/// The response that the record would get on its kind's route.
#[derive(Serialize, ToSchema)]
struct BatchResult<'a> {
    /// The line's key.
    uuid: &'a str,
    status: u16,
    body: ResultBody,
}

impl<'a> BatchResult<'a> {
    fn new(record: &'a IncomingRecord, result: ApiResult<Acknowledgement>) -> Self {
        let uuid = &record.raw_key;
        match result {
            Ok(acknowledgement) => {
                let body = ResultBody::Logged(AcknowledgementByKind::new(record.kind, acknowledgement));
                Self { uuid, status: 200, body }
            }
            Err(ApiError { problem, .. }) => Self { uuid, status: problem.status, body: ResultBody::Rejected(problem) },
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum ResultBody {
    Logged(AcknowledgementByKind),
    Rejected(Problem),
}

/// Appends one record to the log, exactly once however often it is sent.
#[utoipa::path(post, path = "/pos/{kind}", request_body = Record,
    params(("Idempotency-Key" = String, Header, description = "The record's uuid, quoted or bare"),
           ("Roshid-Restore" = Option<bool>, Header, description = "The log held this before it was restored")),
    responses((status = 200, description = "The record is on disk", body = AcknowledgementByKind)))]
pub async fn append_record(
    State(context): State<Arc<Context>>,
    State(append_queue): State<Arc<AppendQueue>>,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> ApiResult<Response> {
    // A batch's limit, so that an oversized record gets the same error here as in a batch.
    let (caller, body) = authenticate_request(&context, &headers, body, MAX_BATCH_BYTES).await?;
    if get_content_encoding(&headers)? != Encoding::Identity {
        return Err(ApiError::bad_request("a single record must be sent uncompressed"));
    }
    let raw_key = headers.get("idempotency-key").map(|key| String::from_utf8_lossy(key.as_bytes()).into_owned());
    let route_kind = Kind::ALL.iter().copied().find(|kind| kind.get_route() == uri.path());
    let RequestBody { bytes, reservation } = body;
    let byte_count = bytes.len();
    let permit = if byte_count > MAX_SMALL_BYTES { Some(context.memory.acquire_decode_permit().await?) } else { None };
    let parse_record = move || {
        let record = IncomingRecord::parse(&raw_key.unwrap_or_default(), bytes, route_kind);
        Ok(Submission::new(vec![record], reservation, permit))
    };
    let submission = run_blocking_if_large(byte_count, parse_record).await?;
    let (key, kind) = submission.records.first().map(|record| (record.key, record.kind)).unwrap_or_default();
    if route_kind.is_none() {
        let error = ApiError::new(ProblemCode::Unsupported, "this server does not support the route's record kind");
        return Err(error.with_record_uuid(key));
    }
    let mut results = append_queue.submit_records(&caller, Arc::new(submission), get_append_mode(&headers)).await?;
    let acknowledgement =
        results.pop().ok_or_else(|| ApiError::new(ProblemCode::Unavailable, "the record has no result"))??;
    Ok(Json(AcknowledgementByKind::new(kind, acknowledgement)).into_response())
}

/// Appends many records in one commit. Each line is a record's uuid, a space, its bytes and a newline.
#[utoipa::path(post, path = "/pos/batch", operation_id = "batch",
    request_body(content = String, content_type = "application/vnd.roshid.lines"),
    params(("Content-Encoding" = Option<String>, Header, description = "`zstd`, or none"),
           ("Roshid-Restore" = Option<bool>, Header, description = "The log held these before it was restored")),
    responses((status = 200, description = "A result for each record", body = BatchResponse)))]
pub async fn append_batch(
    State(context): State<Arc<Context>>,
    State(append_queue): State<Arc<AppendQueue>>,
    headers: HeaderMap,
    body: Body,
) -> ApiResult<Response> {
    let (caller, body) = authenticate_request(&context, &headers, body, MAX_BATCH_BYTES).await?;
    let encoding = get_content_encoding(&headers)?;
    // The response reuses the request's reservation, so a batch that was appended is rarely rejected for memory.
    let reservation = body.reservation.clone();
    let submission = Arc::new(decode_batch(&context, body, encoding).await?);
    let results = append_queue.submit_records(&caller, submission.clone(), get_append_mode(&headers)).await?;

    let accepted_encoding = get_accepted_encoding(&headers);
    let estimated_length = results.len() * RESULT_BYTES;
    let encode_results = move || {
        let results = submission.records.iter().zip(results).map(|(record, result)| BatchResult::new(record, result));
        let mut json = Vec::with_capacity(estimated_length);
        serde_json::to_writer(&mut json, &BatchResponse { results: results.collect() })
            .map_err(roshid_domain::Error::from)?;
        drop(submission);
        build_response(JSON_TYPE, json, accepted_encoding, reservation)
    };
    run_blocking_if_large(estimated_length, encode_results).await
}

async fn decode_batch(context: &Context, body: RequestBody, encoding: Encoding) -> ApiResult<Submission> {
    let RequestBody { bytes, reservation } = body;
    let mut permit = context.memory.acquire_decode_permit().await?;
    let max_length = match encoding {
        Encoding::Identity => bytes.len(),
        // However small a compressed body is, it may decompress to the limit.
        Encoding::Zstd => MAX_BATCH_BYTES,
    };
    let decode_body = move || {
        let lines = match encoding {
            Encoding::Identity => bytes,
            Encoding::Zstd => decompress_batch(&bytes)?,
        };
        let records = parse_lines(&lines)?;
        let needed_permit = permit.split(lines.len() + records.len() * RECORD_OVERHEAD_BYTES);
        Ok(Submission::new(records, reservation, needed_permit))
    };
    run_blocking_if_large(max_length, decode_body).await
}

fn parse_lines(body: &Bytes) -> ApiResult<Vec<IncomingRecord>> {
    let lines: Vec<_> = read_lines(body).take(MAX_BATCH_RECORDS + 1).collect();
    if lines.len() > MAX_BATCH_RECORDS {
        return Err(ApiError::new(
            ProblemCode::TooLarge,
            format!("the batch has more than {MAX_BATCH_RECORDS} records"),
        ));
    }
    Ok(lines.into_par_iter().map(|(key, bytes)| IncomingRecord::parse(key, body.slice_ref(bytes), None)).collect())
}

fn get_append_mode(headers: &HeaderMap) -> AppendMode {
    let is_restore = headers.get(RESTORE_HEADER).is_some_and(|value| value == "true");
    if is_restore { AppendMode::Restore } else { AppendMode::Normal }
}
