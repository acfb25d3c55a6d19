//! Parsing the records in a push request, and building responses to it.

use bytes::Bytes;
use roshid_domain::Digest;
use roshid_domain::records::Envelope;
use roshid_protocol::read_lines;
use serde_json::{Value, json};
use uuid::Uuid;

pub const BATCH_PATH: &str = "/pos/batch";

#[derive(Debug, Clone)]
pub struct Upload {
    pub uuid: Uuid,
    pub kind: String,
    pub bytes: Bytes,
}

impl Upload {
    pub fn parse(bytes: Bytes) -> Option<Self> {
        let Envelope { uuid, kind, .. } = Envelope::parse(&bytes).ok()?;
        Some(Self { uuid, kind: kind.into_owned(), bytes: bytes.clone() })
    }

    pub fn compute_digest(&self) -> Digest {
        Digest::compute(&self.bytes)
    }

    /// The response body with which the server would acknowledge the record at log position `id`.
    pub fn build_acknowledgement(&self, id: i64) -> Value {
        json!({ &self.kind: { "id": id, "uuid": self.uuid, "digest": self.compute_digest() } })
    }
}

/// Empty unless the request carries records.
pub fn parse_uploads(path: &str, body: &Bytes) -> Vec<Upload> {
    if path != BATCH_PATH {
        return Upload::parse(body.clone()).into_iter().collect();
    }
    let lines = Bytes::from(zstd::decode_all(&body[..]).expect("a till compresses its batches"));
    read_lines(&lines).filter_map(|(_, record)| Upload::parse(lines.slice_ref(record))).collect()
}

/// Builds a response in the server's format, in which each record has the status and body that `get_result` returns.
pub fn build_upload_response(
    path: &str,
    uploads: &[Upload],
    mut get_result: impl FnMut(&Upload) -> (u16, Value),
) -> (u16, Value) {
    if let Some(upload) = uploads.first().filter(|_| path != BATCH_PATH) {
        return get_result(upload);
    }
    let results = uploads.iter().map(|upload| {
        let (status, body) = get_result(upload);
        json!({ "uuid": upload.uuid, "status": status, "body": body })
    });
    (200, json!({ "results": results.collect::<Vec<_>>() }))
}
