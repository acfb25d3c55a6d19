//! Content encoding with zstd.
//!
//! Bodies are encoded and decoded whole, on a blocking thread and under a permit of the memory budget. A streaming
//! layer would keep a zstd context for each connection, which no budget covers, for as long as its client stalls.

use std::io::Read;

use axum::http::HeaderMap;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING};
use bytes::Bytes;
use roshid_protocol::MAX_BATCH_BYTES;

use crate::api_error::{ApiError, ApiResult};

/// A smaller response fits in one or two packets uncompressed.
const MIN_COMPRESSED_BYTES: usize = 2 << 10;
/// The fastest standard level, which already compresses records tenfold.
const ZSTD_LEVEL: i32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Identity,
    Zstd,
}

pub fn get_content_encoding(headers: &HeaderMap) -> ApiResult<Encoding> {
    match headers.get(CONTENT_ENCODING).map(|name| name.as_bytes().to_ascii_lowercase()).as_deref() {
        None | Some(b"identity") => Ok(Encoding::Identity),
        Some(b"zstd") => Ok(Encoding::Zstd),
        Some(_) => Err(ApiError::bad_request("Content-Encoding must be zstd or identity")),
    }
}

pub fn get_accepted_encoding(headers: &HeaderMap) -> Encoding {
    let lists = headers.get_all(ACCEPT_ENCODING).into_iter().filter_map(|list| list.to_str().ok());
    let accepts_zstd = lists.flat_map(|list| list.split(',')).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        name.trim() == "zstd" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    });
    if accepts_zstd { Encoding::Zstd } else { Encoding::Identity }
}

/// Stops after `MAX_BATCH_BYTES` of output, whatever size the frame declares.
pub fn decompress_batch(body: &[u8]) -> ApiResult<Bytes> {
    // Pages are not resident until they are written, whereas growing the vector would copy it.
    let mut output = Vec::with_capacity(MAX_BATCH_BYTES + 1);
    let to_error = |error| ApiError::bad_request(format!("the body is not valid zstd: {error}"));
    let decoder = zstd::Decoder::with_buffer(body).map_err(to_error)?;
    decoder.take(MAX_BATCH_BYTES as u64 + 1).read_to_end(&mut output).map_err(to_error)?;
    if output.len() > MAX_BATCH_BYTES {
        return Err(ApiError::body_too_large(MAX_BATCH_BYTES));
    }
    // A small batch is charged only for its length, and many may wait for a commit.
    if output.len() < MAX_BATCH_BYTES / 2 {
        output.shrink_to_fit();
    }
    Ok(output.into())
}

/// `None` if `body` should be sent uncompressed.
pub fn compress_body(body: &[u8], accepted_encoding: Encoding) -> Option<Vec<u8>> {
    if accepted_encoding != Encoding::Zstd || body.len() < MIN_COMPRESSED_BYTES {
        return None;
    }
    zstd::bulk::compress(body, ZSTD_LEVEL).ok()
}
