//! One page of the server's log: requesting it, parsing it and checking its running hash.

use std::collections::BTreeMap;

use rayon::prelude::*;
use roshid_domain::{Digest, ErrorCode, ShopId};
use roshid_outbox::transport::Request;
use roshid_protocol::{ChangesQuery, Cursor, DamagedRecord, PageHeader, read_lines};
use roshid_store::records::StoredRecord;
use uuid::Uuid;

pub(crate) struct Page {
    pub header: PageHeader,
    /// Each with its id in the log.
    pub records: Vec<(i64, StoredRecord)>,
}

pub(crate) fn build_page_request(query: &ChangesQuery) -> Request {
    Request::get(format!("/pos/changes?{}", query.to_query_string()))
}

impl Page {
    /// `None` unless `body` is complete, in order, and a step forward from `after_id` in the log of `shop`.
    pub fn parse(body: &[u8], shop: ShopId, after_id: i64) -> Option<Self> {
        let (header, lines) = body.split_at(body.iter().position(|byte| *byte == b'\n')? + 1);
        let header: PageHeader = serde_json::from_slice(header).ok()?;
        let lines: Vec<(i64, &[u8])> =
            read_lines(lines).map(|(id, bytes)| Some((id.parse().ok()?, bytes))).collect::<Option<_>>()?;
        let ids = std::iter::once(after_id).chain(lines.iter().map(|(id, _)| *id));
        let is_in_order = ids.is_sorted_by(|id, next| id < next && *next <= header.next.id);
        let is_advancing = header.next.id > after_id && header.next.id <= header.last;
        let is_at_end = header.next.id == after_id && after_id == header.last;
        if header.shop != shop || header.records != lines.len() || !is_in_order || !(is_advancing || is_at_end) {
            return None;
        }
        Some(Self {
            header,
            records: lines.into_par_iter().map(|(id, bytes)| (id, parse_record(bytes, shop))).collect(),
        })
    }

    /// The running hash at the page's end, or `None` if the page leaves out an id that is not in `known_digests`.
    pub fn compute_end_hash(&self, start: Cursor, known_digests: &BTreeMap<i64, Digest>) -> Option<Digest> {
        let mut records = self.records.iter().peekable();
        (start.id + 1..=self.header.next.id).try_fold(start.hash, |hash, id| {
            let received = records.next_if(|(record_id, _)| *record_id == id).map(|(_, stored)| stored.digest);
            Some(hash.chain_with(received.or_else(|| known_digests.get(&id).copied())?))
        })
    }
}

fn parse_record(bytes: &[u8], shop: ShopId) -> StoredRecord {
    if let Ok(DamagedRecord { damaged }) = serde_json::from_slice(bytes) {
        return StoredRecord::new_placeholder(0, Uuid::nil(), damaged);
    }
    let mut stored = StoredRecord::from_bytes(0, bytes.to_vec());
    if stored.record.as_ref().is_ok_and(|record| record.shop != shop) {
        stored.record = Err(ErrorCode::Invalid.with_detail(format!("the record is not of shop {shop}")).into());
    }
    stored
}
