//! A record and its envelope: validating, serialising and parsing.

use std::borrow::Cow;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::effects::{EffectContext, Effects};
use super::kinds::{Body, Kind};
use super::receipt_number::ReceiptNumber;
use super::resolution::{OriginalRecord, Resolution};
use super::validation::validate_time;
use crate::error::{Error, ErrorCode, Result};
use crate::ids::{Digest, ShopId, StaffId, TillId};
use crate::text;
use crate::units::Millis;

/// The maximum size of one record: enough for a sale of `MAX_LINES` lines with names of ordinary length.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub uuid: Uuid,
    pub shop: ShopId,
    pub till: TillId,
    pub staff: Option<StaffId>,
    /// The till's clock, corrected by its last known offset from the server.
    pub at: Millis,
    /// The day in the shop's time zone.
    pub date: NaiveDate,
    pub resolves: Option<Resolution>,
    pub body: Body,
}

/// A record as JSON. These members are the same in every format; only `body` may change.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Envelope<'a, B> {
    pub uuid: Uuid,
    #[serde(borrow)]
    pub kind: Cow<'a, str>,
    pub format: u32,
    pub shop: ShopId,
    pub till: TillId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub staff: Option<StaffId>,
    pub at: i64,
    pub date: NaiveDate,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolves: Option<Resolution>,
    pub body: B,
}

/// Why bytes are not a record that this version can use.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RecordParseError {
    #[error("the record's kind or format is newer than this version of Roshid")]
    UnsupportedVersion,
    #[error(transparent)]
    Invalid(#[from] Error),
}

impl<'a> Envelope<'a, &'a RawValue> {
    /// Reads what every format shares, leaving the body as it is.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        validate_size(bytes)?;
        // Batches and pages carry one record a line.
        ErrorCode::Invalid.ensure(memchr::memchr(b'\n', bytes).is_none(), "a record must be one line of JSON")?;
        Ok(serde_json::from_slice(bytes)?)
    }

    /// Reads the body, and checks that the record is valid alone.
    pub fn parse_body(&self) -> Result<Record, RecordParseError> {
        let kind = Kind::from_name(&self.kind)
            .filter(|kind| self.format <= kind.get_latest_format())
            .ok_or(RecordParseError::UnsupportedVersion)?;
        let body = Body::parse(kind, self.body.get()).map_err(Error::from)?;
        let Self { uuid, shop, till, staff, at, date, .. } = *self;
        let record = Record { uuid, shop, till, staff, at, date, resolves: self.resolves.clone(), body };
        record.validate()?;
        Ok(record)
    }
}

/// A valid record with its bytes, which never change.
#[derive(Debug, Clone)]
pub struct SerializedRecord {
    pub record: Record,
    pub bytes: Vec<u8>,
    pub digest: Digest,
}

impl Record {
    pub fn parse(bytes: &[u8]) -> Result<Self, RecordParseError> {
        Envelope::parse(bytes)?.parse_body()
    }

    /// Validates the record as the server will, and serialises it.
    pub fn serialize_record(self) -> Result<SerializedRecord> {
        self.validate()?;
        let Self { uuid, shop, till, staff, at, date, ref body, .. } = self;
        let (kind, format) = (body.kind().as_str().into(), body.get_format());
        let resolves = self.resolves.clone();
        let bytes = serde_json::to_vec(&Envelope { uuid, kind, format, shop, till, staff, at, date, resolves, body })?;
        validate_size(&bytes)?;
        Ok(SerializedRecord { digest: Digest::compute(&bytes), bytes, record: self })
    }

    pub fn kind(&self) -> Kind {
        self.body.kind()
    }

    pub fn get_effects(&self) -> Effects<'_> {
        self.body.get_effects(EffectContext { uuid: self.uuid, at: self.at })
    }

    pub fn get_receipt_number(&self) -> Option<&ReceiptNumber> {
        self.get_effects().receipt.map(|receipt| receipt.number)
    }

    /// The records that this one voids.
    pub fn get_originals(&self) -> &[OriginalRecord] {
        self.resolves.as_ref().map_or(&[], |resolution| &resolution.originals)
    }

    fn validate(&self) -> Result<()> {
        validate_time(Some(self.at))?;
        match &self.resolves {
            Some(resolution) => resolution.validate()?,
            None => ErrorCode::Invalid.ensure(self.kind() != Kind::Dismissal, "a dismissal must have a resolution")?,
        }
        self.body.validate()
    }
}

fn validate_size(bytes: &[u8]) -> Result<()> {
    text::validate_count(bytes.len(), MAX_RECORD_BYTES, "bytes in one record")
}
