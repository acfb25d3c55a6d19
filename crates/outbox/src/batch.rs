//! Builds the request for one entry or a compressed batch, and classifies its response for each entry.

use std::collections::HashMap;
use std::io::Write;

use ring::digest::{SHA256, digest};
use serde::Deserialize;
use serde_json::value::RawValue;
use uuid::Uuid;

use crate::classify::{BlockingCodes, DeliveryError, EntryIdentity, Outcome, RetryAction, classify_result};
use crate::error::Error;
use crate::host::Host;
use crate::transport::{Request, Response, TransportResult};

/// A key, a space and a newline.
const LINE_OVERHEAD: usize = uuid::fmt::Hyphenated::LENGTH + 2;
/// Higher zstd levels save a few percent of the bytes for several times the processor time.
const COMPRESSION_LEVEL: i32 = 1;
/// The number of entries per read. Each chunk is read while the previous one is compressed.
const READ_CHUNK_SIZE: usize = 250;

/// A larger entry is compressed, as a batch of one, so that it can be delivered over a slow and unreliable link.
const MAX_UNCOMPRESSED_BYTES: usize = 16 << 10;

/// An entry that a drain has claimed.
#[derive(Debug)]
pub(crate) struct ClaimedEntry {
    pub item: i64,
    pub identity: EntryIdentity,
    pub kind: String,
    pub resent: bool,
    pub error_count: u32,
    pub attempt_count: u32,
    /// It was sent earlier in this drain, in a batch that was then split.
    pub was_transmitted: bool,
    pub size: usize,
}

/// The length of the longest prefix of `entries` that fits in one batch.
pub(crate) fn count_fitting_entries<'a, H: Host>(entries: impl IntoIterator<Item = &'a ClaimedEntry>) -> usize {
    let mut entries = entries.into_iter();
    // The first entry is always included, even if it exceeds the limit on bytes.
    let Some(first) = entries.next() else { return 0 };
    let mut byte_count = first.size + LINE_OVERHEAD;
    let following_entries = entries.take_while(|entry| {
        byte_count += entry.size + LINE_OVERHEAD;
        entry.resent == first.resent && byte_count <= H::PROTOCOL.max_batch_bytes
    });
    1 + following_entries.count()
}

pub(crate) struct Batch {
    pub entries: Vec<ClaimedEntry>,
    pub request: Request,
}

/// The classified response to a batch.
pub(crate) enum BatchOutcome {
    /// One outcome for the whole request. It occurs only for a batch of two or more entries.
    Shared(Outcome),
    PerEntry(Vec<Outcome>),
}

#[derive(Deserialize)]
struct BatchResponse<'a> {
    #[serde(borrow)]
    results: Vec<EntryResult<'a>>,
}

#[derive(Deserialize)]
struct EntryResult<'a> {
    uuid: Uuid,
    status: u16,
    #[serde(borrow)]
    body: &'a RawValue,
}

impl Batch {
    /// `entries` are all resent, or none is.
    pub async fn new<H: Host>(host: &H, entries: Vec<ClaimedEntry>) -> Result<Self, Error> {
        let mut batch = if let [entry] = &entries[..]
            && entry.size <= MAX_UNCOMPRESSED_BYTES
        {
            let body = read_verified_bodies(host, &entries).await?.concat();
            let request = Request::post(host.get_path(&entry.kind), "application/json", body);
            Self { request: Request { key: Some(entry.identity.key), ..request }, entries }
        } else {
            let body = compress_entries(host, &entries).await?;
            let mut request = Request::post(H::PROTOCOL.batch_path, H::PROTOCOL.batch_type, body);
            request.headers.push(("content-encoding", "zstd"));
            Self { entries, request }
        };
        if batch.entries.iter().any(|entry| entry.resent) {
            batch.request.headers.push((H::PROTOCOL.resent_header, "true"));
        }
        Ok(batch)
    }

    pub fn classify_result(&self, result: &TransportResult, codes: &BlockingCodes) -> BatchOutcome {
        if let [entry] = &self.entries[..]
            && self.request.key.is_some()
        {
            return BatchOutcome::PerEntry(vec![classify_result(result, Some(&entry.identity), codes)]);
        }
        if let Ok(response) = result
            && (200..300).contains(&response.status)
            && let Ok(BatchResponse { results }) = serde_json::from_slice(&response.body)
        {
            return BatchOutcome::PerEntry(self.classify_entry_results(response, results, codes));
        }
        let outcome = classify_result(result, None, codes);
        // A batch of one entry cannot be split.
        if self.entries.len() == 1 { BatchOutcome::PerEntry(vec![outcome]) } else { BatchOutcome::Shared(outcome) }
    }

    fn classify_entry_results(
        &self,
        response: &Response,
        results: Vec<EntryResult>,
        codes: &BlockingCodes,
    ) -> Vec<Outcome> {
        let results: HashMap<Uuid, EntryResult> = results.into_iter().map(|result| (result.uuid, result)).collect();
        let classify_entry = |entry: &ClaimedEntry| {
            let Some(result) = results.get(&entry.identity.key) else {
                let cause = DeliveryError::new("NOT_A_RECEIPT", "the batch response has no result for this entry");
                return Outcome::Offline(cause, RetryAction::Retry);
            };
            let body = response.body.slice_ref(result.body.get().as_bytes());
            let entry_response = Response { status: result.status, retry_after: None, body };
            classify_result(&Ok(entry_response), Some(&entry.identity), codes)
        };
        self.entries.iter().map(classify_entry).collect()
    }
}

/// Reads the bytes of `entries`, and fails if any of them does not match its digest.
async fn read_verified_bodies(host: &impl Host, entries: &[ClaimedEntry]) -> Result<Vec<Vec<u8>>, Error> {
    let items: Vec<i64> = entries.iter().map(|entry| entry.item).collect();
    let bodies = host.read_bodies(&items).await?;
    for (index, entry) in entries.iter().enumerate() {
        if bodies.get(index).is_none_or(|body| digest(&SHA256, body).as_ref() != entry.identity.digest) {
            return Err(Error::DigestMismatch { item: entry.item });
        }
    }
    Ok(bodies)
}

async fn compress_entries(host: &impl Host, entries: &[ClaimedEntry]) -> Result<Vec<u8>, Error> {
    let mut encoder = zstd::Encoder::new(Vec::new(), COMPRESSION_LEVEL)?;
    let mut buffer = Vec::new();
    for chunk in entries.chunks(READ_CHUNK_SIZE) {
        let compression_task = tokio::task::spawn_blocking(move || encoder.write_all(&buffer).map(|()| encoder));
        buffer = Vec::with_capacity(chunk.iter().map(|entry| entry.size + LINE_OVERHEAD).sum());
        for (entry, body) in chunk.iter().zip(read_verified_bodies(host, chunk).await?) {
            write!(buffer, "{} ", entry.identity.key)?;
            buffer.extend_from_slice(&body);
            buffer.push(b'\n');
        }
        encoder = compression_task.await.map_err(std::io::Error::from)??;
    }
    encoder.write_all(&buffer)?;
    Ok(encoder.finish()?)
}
