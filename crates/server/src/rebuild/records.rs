//! Appends the verified records of every source to a rebuilt database.

use std::collections::{BTreeMap, HashMap, HashSet};

use roshid_domain::records::{Body, Edit, Envelope, Kind, Record, Settings};
use roshid_domain::{Digest, ShopId, TillId};
use roshid_protocol::ShopSummary;
use roshid_store::salvage::{RawDatabase, RecordIndex, RecordLayout};

use super::report::RebuildReport;
use crate::database::{Database, DatabaseConnection};
use crate::error::Result;
use crate::log::{self, AppendMode, IncomingRecord, Sender};
use crate::shop::Shop;

/// One transaction takes this many records, or ends with the one that takes it past `MAX_CHUNK_BYTES`.
const MAX_CHUNK_RECORDS: usize = 2048;
const MAX_CHUNK_BYTES: usize = 4 << 20;

/// The location of each record. The bytes stay in the sources until their chunk is read.
pub struct SalvagedLog {
    sources: Vec<(RawDatabase, RecordIndex)>,
    pending: std::vec::IntoIter<RecordCopy>,
    read_digests: HashSet<Digest>,
    /// Of rows that a source has, but whose bytes it has lost.
    corrupt_digests: HashSet<Digest>,
    /// The merged settings of each shop that a till has written to.
    used_shops: HashMap<ShopId, Edit<Settings>>,
    /// The greatest log id that each shop's salvaged records had.
    last_positions: HashMap<ShopId, i64>,
}

/// One source's copy of a record. The members are in sort order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RecordCopy {
    /// How many newer sources are intact. What an intact log lacks goes after it, so that its ids do not change.
    tier: usize,
    position: i64,
    source_index: usize,
    location_index: usize,
}

impl SalvagedLog {
    pub fn index(databases: Vec<RawDatabase>) -> Self {
        let mut sources = Vec::new();
        let mut copies = Vec::new();
        let mut corrupt_digests = HashSet::new();
        let mut settings = HashMap::new();
        let mut used_shops = HashSet::new();
        let mut tier = 0;
        for (source_index, mut database) in databases.into_iter().enumerate() {
            let index = database.build_contains_predicate(RecordLayout::SERVER, &mut |_, bytes| {
                inspect_record(bytes, &mut settings, &mut used_shops);
            });
            for (location_index, location) in index.locations.iter().enumerate() {
                copies.push(RecordCopy { tier, position: location.position, source_index, location_index });
            }
            corrupt_digests.extend(&index.corrupt_digests);
            tier += usize::from(index.is_intact && index.corrupt_digests.is_empty());
            sources.push((database, index));
        }
        copies.sort_unstable();
        let with_settings = |shop| (shop, settings.remove(&shop).unwrap_or_else(|| Edit::new_empty(shop)));
        Self {
            sources,
            pending: copies.into_iter(),
            read_digests: HashSet::new(),
            corrupt_digests,
            used_shops: used_shops.into_iter().map(with_settings).collect(),
            last_positions: HashMap::new(),
        }
    }

    /// `log_lengths` has the `last_id` of each shop in the sources. The result has only its two counts set.
    pub async fn append_records(
        mut self,
        database: &Database,
        log_lengths: HashMap<ShopId, i64>,
    ) -> Result<RebuildReport> {
        let mut connection = database.begin_write().await?;
        for (shop, settings) in &self.used_shops {
            create_missing_shop(&mut connection, *shop, settings.to_entity().unwrap_or_default()).await?;
        }
        connection.commit().await?;

        let now = chrono::Utc::now().timestamp_millis();
        let mut rejected_count = 0;
        while self.pending.len() > 0 {
            let chunk;
            (chunk, self) = tokio::task::spawn_blocking(move || (self.read_chunk(), self)).await?;
            let mut connection = database.begin_write().await?;
            for (shop, records) in chunk {
                let results =
                    log::append_records(&mut connection, &Sender::for_server(shop), &records, AppendMode::Restore, now)
                        .await?
                        .results;
                // An unused shop that was replaced leaves its initial settings record, which is not counted as lost.
                if self.used_shops.contains_key(&shop) {
                    rejected_count += results.iter().filter(|result| result.is_err()).count();
                }
            }
            connection.commit().await?;
        }

        let mut record_count = 0;
        let mut missing_count = 0_u64;
        for (shop, last_id) in
            database.acquire_reader().await?.fetch_all::<(i64, i64)>("SELECT id, last_id FROM shops", &[]).await?
        {
            let expected = log_lengths.get(&ShopId(shop)).or(self.last_positions.get(&ShopId(shop)));
            let shortfall = expected.map_or(0, |expected| expected.saturating_sub(last_id).max(0));
            missing_count = missing_count.saturating_add(shortfall.unsigned_abs());
            record_count += last_id.unsigned_abs();
        }
        // A record on a lost page is only a gap in its log, and a lost shop row hides the gaps at a log's end.
        let corrupt_count = self.corrupt_digests.difference(&self.read_digests).count();
        let unreadable_count = missing_count.max((corrupt_count + rejected_count) as u64);
        Ok(RebuildReport { record_count, unreadable_count, ..RebuildReport::default() })
    }

    fn read_chunk(&mut self) -> BTreeMap<ShopId, Vec<IncomingRecord>> {
        let (mut chunk, mut byte_count) = (BTreeMap::<_, Vec<_>>::new(), 0);
        for copy in self.pending.by_ref().take(MAX_CHUNK_RECORDS) {
            let (database, index) = &self.sources[copy.source_index];
            let location = &index.locations[copy.location_index];
            if self.read_digests.contains(&location.digest) {
                continue;
            }
            let incoming =
                database.read_record(index, location).and_then(|bytes| IncomingRecord::parse_logged(bytes.into()));
            let Some((shop, incoming)) = incoming else {
                self.corrupt_digests.insert(location.digest);
                continue;
            };
            self.read_digests.insert(location.digest);
            if location.position != i64::MAX {
                let last_position = self.last_positions.entry(shop).or_default();
                *last_position = location.position.max(*last_position);
            }
            byte_count += incoming.bytes.len();
            chunk.entry(shop).or_default().push(incoming);
            if byte_count > MAX_CHUNK_BYTES {
                break;
            }
        }
        chunk
    }
}

fn inspect_record(bytes: &[u8], settings: &mut HashMap<ShopId, Edit<Settings>>, used_shops: &mut HashSet<ShopId>) {
    let Ok(envelope) = Envelope::parse(bytes) else { return };
    if envelope.till != TillId::SERVER {
        used_shops.insert(envelope.shop);
    }
    if envelope.kind == Kind::Settings.as_str()
        && let Ok(Record { body: Body::Settings(edit), shop, .. }) = envelope.parse_body()
    {
        settings.entry(shop).or_insert_with(|| Edit::new_empty(shop)).merge(&edit);
    }
}

/// Keeps the records of a shop whose row is lost. Every owner token has the owner's login; without one, the owner is
/// left empty.
async fn create_missing_shop(connection: &mut DatabaseConnection, id: ShopId, settings: Settings) -> Result<()> {
    let sql = "SELECT login FROM tokens WHERE shop = $1 AND owner LIMIT 1";
    let owner: String = connection.fetch_scalar(sql, &[&id]).await?.unwrap_or_default();
    let summary = ShopSummary { id, name: settings.name, currency: settings.currency.code };
    Shop::create(connection, &summary, &id.to_string(), &owner).await?;
    connection.execute("UPDATE shops SET written_by_till = TRUE WHERE id = $1", &[&id]).await?;
    Ok(())
}
