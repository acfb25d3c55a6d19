//! Determines which column of a damaged row changed, and its true value. Nothing here writes.
//!
//! A row is redundant: `digest` is the hash of `bytes`, `uuid` is inside `bytes`, and `hash` links the previous row's
//! `hash` and this `digest` to the next row.

use roshid_domain::{Digest, ShopId, integrity};
use uuid::Uuid;

use super::stored::{StoredDigest, StoredRecord, parse_uuid};
use crate::database::{Database, DatabaseConnection};
use crate::error::Result;

/// A search takes up to a second. Records beyond this many are searched by a later request or scan.
const MAX_SEARCHES_PER_REQUEST: usize = 3;

/// How many more searches for a single-byte correction a request may run.
pub struct SearchBudget(usize);

impl SearchBudget {
    pub fn new() -> Self {
        Self(MAX_SEARCHES_PER_REQUEST)
    }

    fn try_spend(&mut self) -> bool {
        let is_available = self.0 > 0;
        self.0 = self.0.saturating_sub(1);
        is_available
    }
}

/// What a row should hold. A column whose true value is unknown keeps its stored value.
pub struct Diagnosis {
    pub shop: ShopId,
    pub stored: StoredRecord,
    pub uuid: Uuid,
    pub digest: Digest,
    pub hash: Digest,
    /// `None` if there is no good copy.
    pub bytes: Option<Vec<u8>>,
    /// Whether the adjacent rows confirm `digest` and `hash`.
    pub is_chained: bool,
    /// Whether this is the last record, and `shops.last_hash` is not its confirmed `hash`.
    pub is_head_damaged: bool,
    /// Whether this diagnosis searched for a correction.
    pub is_searched: bool,
    pub is_quarantined: bool,
}

#[derive(sqlx::FromRow)]
struct QuarantineRow {
    is_searched: bool,
    bytes: Vec<u8>,
}

/// Takes no lock, so a search for a correction delays no writer.
pub async fn diagnose_record(
    database: &Database,
    shop: ShopId,
    id: i64,
    budget: &mut SearchBudget,
) -> Result<Diagnosis> {
    Diagnosis::new(&mut database.acquire_reader().await?, shop, id, None, budget).await
}

impl Diagnosis {
    /// `resent_bytes` is what a till has sent under this row's uuid. It is used only if it proves to be the same
    /// record.
    pub async fn new(
        connection: &mut DatabaseConnection,
        shop: ShopId,
        id: i64,
        resent_bytes: Option<&[u8]>,
        budget: &mut SearchBudget,
    ) -> Result<Self> {
        connection.clear_page_cache().await?;
        let stored = StoredRecord::find_by_id(connection, shop, id).await?;
        let stored =
            stored.ok_or_else(|| connection.report_damage(&format!("record {id} of shop {shop} is missing")))?;
        let chain = ChainContext::read(connection, shop, &stored).await?;
        let sql = "SELECT is_searched, bytes FROM quarantine WHERE shop = $1 AND id = $2";
        let quarantine_row: Option<QuarantineRow> = connection.fetch_optional(sql, &[&shop, &id]).await?;
        let is_quarantined = quarantine_row.is_some();
        let was_searched = quarantine_row.as_ref().is_some_and(|row| row.is_searched);
        let damaged_bytes = quarantine_row.map_or_else(|| stored.bytes.clone(), |row| row.bytes);

        let is_authentic = |bytes: &&[u8]| {
            let digest = Digest::compute(bytes);
            digest == stored.digest || chain.confirm_digest(digest).is_some()
        };
        let mut candidates = std::iter::once(stored.bytes.as_slice()).chain(resent_bytes);
        let mut bytes = candidates.find(is_authentic).map(<[u8]>::to_vec);
        let is_searched = bytes.is_none() && !was_searched && budget.try_spend();
        if is_searched {
            let digest = stored.digest;
            bytes = tokio::task::spawn_blocking(move || integrity::correct_record(&damaged_bytes, digest)).await?;
        }

        let digest = bytes.as_deref().map_or(stored.digest, Digest::compute);
        let confirmed_hash = chain.confirm_digest(digest);
        Ok(Self {
            shop,
            uuid: bytes.as_deref().and_then(parse_uuid).unwrap_or(stored.uuid),
            digest,
            hash: confirmed_hash.unwrap_or(stored.hash),
            is_chained: confirmed_hash.is_some(),
            is_head_damaged: confirmed_hash.zip(chain.head_hash).is_some_and(|(hash, head_hash)| hash != head_hash),
            bytes,
            is_searched,
            is_quarantined,
            stored,
        })
    }

    /// Whether storing this diagnosis would change anything.
    pub fn has_changes(&self) -> bool {
        let stored = &self.stored;
        let has_new_bytes = match &self.bytes {
            Some(bytes) => *bytes != stored.bytes || self.is_quarantined,
            None => !self.is_quarantined || self.is_searched,
        };
        let has_new_columns = (self.uuid, self.digest, self.hash) != (stored.uuid, stored.digest, stored.hash);
        has_new_bytes || has_new_columns || self.is_head_damaged
    }
}

/// A row's digest and running hash.
#[derive(Clone, Copy, sqlx::FromRow)]
pub struct ChainEntry {
    pub id: i64,
    #[sqlx(try_from = "StoredDigest")]
    pub digest: Digest,
    #[sqlx(try_from = "StoredDigest")]
    pub hash: Digest,
}

impl ChainEntry {
    /// The entries in `first_id..=last_id`. Id 0, the empty log, has a hash of zeros.
    pub async fn list(
        connection: &mut DatabaseConnection,
        shop: ShopId,
        first_id: i64,
        last_id: i64,
    ) -> Result<Vec<Self>> {
        let sql = "SELECT id, digest, hash FROM records WHERE shop = $1 AND id BETWEEN $2 AND $3 ORDER BY id";
        let mut entries = connection.fetch_all(sql, &[&shop, &first_id, &last_id]).await?;
        if first_id <= 0 {
            entries.insert(0, Self { id: 0, digest: Digest::default(), hash: Digest::default() });
        }
        Ok(entries)
    }
}

/// The running hashes around one row.
struct ChainContext {
    /// The previous row's hash as stored and as recomputed, since either may be the damaged one.
    previous_hashes: Vec<Digest>,
    stored_hash: Digest,
    next: Option<ChainEntry>,
    /// `shops.last_hash`, if the row is the last.
    head_hash: Option<Digest>,
}

impl ChainContext {
    async fn read(connection: &mut DatabaseConnection, shop: ShopId, stored: &StoredRecord) -> Result<Self> {
        let sql = "SELECT last_hash FROM shops WHERE id = $1 AND last_id = $2";
        let head_hash: Option<StoredDigest> = connection.fetch_scalar(sql, &[&shop, &stored.id]).await?;
        let entries =
            ChainEntry::list(connection, shop, stored.id.saturating_sub(2), stored.id.saturating_add(1)).await?;
        let get_entry = |offset| entries.iter().find(|entry| entry.id == stored.id.saturating_add(offset)).copied();
        let recomputed = get_entry(-2).zip(get_entry(-1)).map(|(first, second)| first.hash.chain_with(second.digest));
        Ok(Self {
            previous_hashes: get_entry(-1).map(|entry| entry.hash).into_iter().chain(recomputed).collect(),
            stored_hash: stored.hash,
            next: get_entry(1),
            head_hash: head_hash.map(Digest::from),
        })
    }

    /// The row's true running hash, if the chain proves that `digest` is the row's.
    fn confirm_digest(&self, digest: Digest) -> Option<Digest> {
        self.previous_hashes.iter().map(|previous| previous.chain_with(digest)).find(|hash| {
            *hash == self.stored_hash
                || Some(*hash) == self.head_hash
                || self.next.is_some_and(|next| hash.chain_with(next.digest) == next.hash)
        })
    }
}
