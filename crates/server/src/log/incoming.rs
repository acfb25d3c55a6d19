//! Parses and hashes a record as a till sent it. This needs no database, so it is done before any lock is taken.

use bytes::Bytes;
use roshid_domain::records::{Envelope, Kind, Record, RecordParseError};
use roshid_domain::stock::StockChange;
use roshid_domain::{Digest, ErrorCode, Result, ShopId, TillId};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::effects::{RecordEffects, get_sale};

/// The longest key that is echoed in a response. Every format of a UUID is shorter.
const MAX_KEY_CHARS: usize = 64;
/// The longest validation message. Parsers quote their input, which may be a megabyte.
const MAX_DETAIL_CHARS: usize = 300;

pub struct IncomingRecord {
    /// The idempotency key as it was sent, without quotes.
    pub raw_key: String,
    /// `None` if `raw_key` is not a UUID.
    pub key: Option<Uuid>,
    pub bytes: Bytes,
    pub digest: Digest,
    /// Set even for an invalid record, in case an earlier version logged it.
    pub kind: Option<Kind>,
    /// The error is the validation message.
    pub content: Result<RecordContent, String>,
}

pub struct RecordContent {
    pub shop: ShopId,
    pub till: TillId,
    /// `None` if the kind or format is newer than this server.
    pub effects: Option<RecordEffects>,
}

impl IncomingRecord {
    /// `route_kind` is the kind whose route the record was posted to, or `None` in a batch.
    pub fn parse(raw_key: &str, bytes: Bytes, route_kind: Option<Kind>) -> Self {
        let raw_key: String = raw_key.trim().trim_matches('"').chars().take(MAX_KEY_CHARS).collect();
        let key = Uuid::try_parse(&raw_key).ok();
        let envelope = Envelope::parse(&bytes);
        let kind = envelope.as_ref().ok().and_then(|envelope| Kind::from_name(&envelope.kind));
        let content = envelope.and_then(|envelope| {
            ErrorCode::Invalid.ensure(key == Some(envelope.uuid), "idempotency key must equal the record's uuid")?;
            let matches_route = route_kind.zip(kind).is_none_or(|(route_kind, kind)| route_kind == kind);
            ErrorCode::Invalid.ensure(matches_route, "the record's kind does not match the route")?;
            parse_content(&envelope)
        });
        let content = content.map_err(|error| error.detail.chars().take(MAX_DETAIL_CHARS).collect());
        Self { raw_key, key, digest: Digest::compute(&bytes), bytes, kind, content }
    }

    /// For a record from an earlier log; also returns its shop. One whose body this version rejects is appended with
    /// no effects. `None` if `bytes` has no envelope.
    pub fn parse_logged(bytes: Bytes) -> Option<(ShopId, Self)> {
        let envelope = Envelope::parse(&bytes).ok()?;
        let Envelope { uuid, shop, till, .. } = envelope;
        let kind = Kind::from_name(&envelope.kind);
        let effects = match envelope.parse_body() {
            Ok(record) => RecordEffects::from_record(&record),
            Err(_) => RecordEffects::new_empty(kind.unwrap_or(Kind::Audit), envelope.at),
        };
        let content = Ok(RecordContent { shop, till, effects: Some(effects) });
        let digest = Digest::compute(&bytes);
        Some((shop, Self { raw_key: uuid.to_string(), key: Some(uuid), bytes, digest, kind, content }))
    }

    pub fn get_stock_changes(&self) -> &[StockChange] {
        match &self.content {
            Ok(RecordContent { effects: Some(effects), .. }) => &effects.stock_changes,
            Ok(_) | Err(_) => &[],
        }
    }

    /// The name on a sale's line. It is rarely needed, so the record is parsed again.
    pub fn get_line_name(&self, index: usize) -> Option<String> {
        let record = Record::parse(&self.bytes).ok()?;
        let line = get_sale(&record.body)?.lines.get(index)?;
        Some(line.name.clone())
    }
}

fn parse_content(envelope: &Envelope<&RawValue>) -> Result<RecordContent> {
    let effects = match envelope.parse_body() {
        Ok(record) => Some(RecordEffects::from_record(&record)),
        Err(RecordParseError::UnsupportedVersion) => None,
        Err(RecordParseError::Invalid(error)) => return Err(error),
    };
    Ok(RecordContent { shop: envelope.shop, till: envelope.till, effects })
}
