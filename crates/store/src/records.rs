//! The records table: every record's bytes, whoever made it. Bytes are checked against their digest on every read.

use roshid_domain::records::{Envelope, Kind, OriginalRecord, Record, RecordParseError};
use roshid_domain::{Digest, ErrorCode};
use roshid_outbox::rows::insert_rows;
use sqlx::{FromRow, SqliteConnection};
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::sqlite::encode_id_list;

#[derive(Debug, Clone)]
pub struct StoredRecord {
    /// Its position in this database.
    pub seq: i64,
    pub uuid: Uuid,
    pub digest: Digest,
    /// Empty for a record in quarantine.
    pub bytes: Vec<u8>,
    pub record: Result<Record, RecordParseError>,
}

impl StoredRecord {
    pub fn from_bytes(seq: i64, bytes: Vec<u8>) -> Self {
        Self::parse(seq, Digest::compute(&bytes), bytes)
    }

    /// Stands for a record that is known to exist, and of which there is no good copy. `uuid` is nil if it is unknown.
    pub fn new_placeholder(seq: i64, uuid: Uuid, digest: Digest) -> Self {
        let error = ErrorCode::RecordLost.with_detail(format!("record {uuid} has no readable copy"));
        Self { seq, uuid, digest, bytes: Vec::new(), record: Err(error.into()) }
    }

    fn parse(seq: i64, digest: Digest, bytes: Vec<u8>) -> Self {
        let (uuid, record) = match Envelope::parse(&bytes) {
            Ok(envelope) => (envelope.uuid, envelope.parse_body()),
            Err(error) => (Uuid::nil(), Err(error.into())),
        };
        Self { seq, uuid, digest, record, bytes }
    }

    pub fn is_placeholder(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Fails if this version cannot read the record.
    pub fn into_record(self) -> Result<Record> {
        match self.record {
            Err(RecordParseError::Invalid(error)) if self.bytes.is_empty() => Err(error.into()),
            result => Ok(result?),
        }
    }
}

/// The columns `seq, uuid, digest, bytes` of `records`, not yet verified.
#[derive(Debug, Clone, FromRow)]
pub struct RecordRow {
    pub seq: i64,
    uuid: Vec<u8>,
    digest: Vec<u8>,
    bytes: Vec<u8>,
}

impl RecordRow {
    pub fn get_stored_digest(&self) -> Digest {
        Digest::try_from(&self.digest[..]).unwrap_or_default()
    }

    pub fn is_damaged(&self) -> bool {
        !self.bytes.is_empty() && Digest::compute(&self.bytes) != self.get_stored_digest()
    }

    /// For a caller that checks or repairs them itself.
    pub fn into_unverified_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let detail = || format!("record {} does not match its digest", self.seq);
        ErrorCode::RecordDamaged.ensure_with(!self.is_damaged(), detail)?;
        Ok(self.bytes)
    }

    pub fn into_stored(self) -> Result<StoredRecord> {
        let (seq, digest) = (self.seq, self.get_stored_digest());
        if self.bytes.is_empty() {
            return Ok(StoredRecord::new_placeholder(seq, Uuid::from_slice(&self.uuid).unwrap_or_default(), digest));
        }
        Ok(StoredRecord::parse(seq, digest, self.into_bytes()?))
    }

    pub fn into_record(self) -> Result<Record> {
        self.into_stored()?.into_record()
    }
}

pub(crate) async fn insert_records(connection: &mut SqliteConnection, records: &[StoredRecord]) -> sqlx::Result<()> {
    insert_rows(connection, ("INSERT INTO records", ""), records, |mut row, stored| {
        let edit = stored.record.as_ref().ok().filter(|record| record.kind().is_edit());
        let entity_id = edit.and_then(|record| record.get_effects().route_key).map(|key| key.id());
        row.push_bind(stored.seq).push_bind(stored.uuid).push_bind(&stored.digest.0[..]);
        row.push_bind(entity_id).push_bind(&stored.bytes);
    })
    .await
}

/// In the order of `seqs`.
pub async fn list_rows(connection: &mut SqliteConnection, seqs: &[i64]) -> sqlx::Result<Vec<RecordRow>> {
    let select =
        "SELECT seq, uuid, digest, bytes FROM json_each(?) AS requested CROSS JOIN records ON seq = requested.value";
    sqlx::query_as(select).bind(encode_id_list(seqs.iter().copied())).fetch_all(connection).await
}

/// Up to `limit` rows that follow `after_seq`, in order.
pub async fn list_rows_after(
    connection: &mut SqliteConnection,
    after_seq: i64,
    limit: i64,
) -> sqlx::Result<Vec<RecordRow>> {
    let select = "SELECT seq, uuid, digest, bytes FROM records WHERE seq > ? ORDER BY seq LIMIT ?";
    sqlx::query_as(select).bind(after_seq).bind(limit).fetch_all(connection).await
}

/// In the order of `seqs`. Fails if this version cannot read one of them.
pub async fn list_records(connection: &mut SqliteConnection, seqs: &[i64]) -> Result<Vec<Record>> {
    list_rows(connection, seqs).await?.into_iter().map(RecordRow::into_record).collect()
}

/// If `uuid` was reused, this is the readable record that this till had first.
pub async fn find_stored_record(connection: &mut SqliteConnection, uuid: Uuid) -> Result<Option<StoredRecord>> {
    let select = "SELECT seq, uuid, digest, bytes FROM records WHERE uuid = ? ORDER BY length(bytes) = 0, seq LIMIT 1";
    sqlx::query_as(select).bind(uuid).fetch_optional(connection).await?.map(RecordRow::into_stored).transpose()
}

/// Like `find_stored_record`, but fails if this version cannot read the record.
pub async fn find_record(connection: &mut SqliteConnection, uuid: Uuid) -> Result<Option<Record>> {
    find_stored_record(connection, uuid).await?.map(StoredRecord::into_record).transpose()
}

pub async fn get_record(connection: &mut SqliteConnection, uuid: Uuid) -> Result<Record> {
    find_record(connection, uuid).await?.ok_or_else(|| Error::new_not_found("record", uuid))
}

/// The record that an earlier submission of the form `uuid` made. Fails if that is not of `kind`.
pub async fn find_existing_record(connection: &mut SqliteConnection, uuid: Uuid, kind: Kind) -> Result<Option<Record>> {
    let existing = find_record(connection, uuid).await?;
    let is_same_kind = existing.as_ref().is_none_or(|record| record.kind() == kind);
    ErrorCode::UuidReused.ensure_with(is_same_kind, || format!("uuid {uuid} belongs to another kind of record"))?;
    Ok(existing)
}

pub async fn has_record(connection: &mut SqliteConnection, uuid: Uuid) -> Result<bool> {
    Ok(sqlx::query("SELECT 1 FROM records WHERE uuid = ?").bind(uuid).fetch_optional(connection).await?.is_some())
}

pub(crate) async fn find_original_row(
    connection: &mut SqliteConnection,
    original: &OriginalRecord,
) -> Result<Option<RecordRow>> {
    let select =
        sqlx::query_as("SELECT seq, uuid, digest, bytes FROM records WHERE uuid = ? AND digest = ? ORDER BY seq");
    Ok(select.bind(original.uuid).bind(&original.digest.0[..]).fetch_optional(connection).await?)
}

/// Whether the fact `uuid` has been dismissed or replaced.
pub async fn is_void(connection: &mut SqliteConnection, uuid: Uuid) -> Result<bool> {
    let select =
        sqlx::query_scalar("SELECT void FROM records JOIN entries ON record = seq WHERE uuid = ? ORDER BY seq");
    Ok(select.bind(uuid).fetch_optional(connection).await?.unwrap_or(false))
}

/// The void facts after `after_seq`, up to and including `last_seq`.
pub async fn list_void_seqs(connection: &mut SqliteConnection, after_seq: i64, last_seq: i64) -> Result<Vec<i64>> {
    let select = sqlx::query_scalar("SELECT record FROM entries WHERE record > ? AND record <= ? AND void");
    Ok(select.bind(after_seq).bind(last_seq).fetch_all(connection).await?)
}
