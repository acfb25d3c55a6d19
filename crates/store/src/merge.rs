//! The store's side of a recovery: a new database in place of a damaged one, and records from other files merged in.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use roshid_domain::{Digest, Money};
use roshid_outbox::classify::DeliveryError;
use roshid_outbox::queue::{self, Entry};
use roshid_protocol::TillStatus;
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::database::{Database, require_known_schema};
use crate::enrollment::{Enrollment, insert_till_row};
use crate::error::Result;
use crate::ingest::{detect_rollback, insert_new_records};
use crate::queue_entries::{DAMAGED_CODE, build_damaged_error, build_entry};
use crate::records::StoredRecord;
use crate::salvage::{RawDatabase, Row, insert_rows};
use crate::shifts::set_open_shift;
use crate::store::Store;
use crate::sync_log::{mark_missing, set_edit_cursor};
use crate::transaction::WriteTransaction;

/// Tables that are this till's alone, and that no record can rebuild: each one's name, then its name in schemas 1 and 2.
const LOCAL_TABLES: [[&str; 2]; 4] = [
    ["pin_attempts", "pin_tries"],
    ["count_draft_lines", "counting"],
    ["acknowledged_issues", "acknowledged"],
    ["printed_records", "printed"],
];

/// What can still be read of a till's own state from one of its database files.
#[derive(Default)]
pub struct SalvagedState {
    pub enrollment: Option<Enrollment>,
    /// The shop's tills, as the server last listed them.
    pub tills: Vec<TillStatus>,
    /// Whether the till had finished its first pull of edits. `None` if its row is lost.
    pub had_all_edits: Option<bool>,
    clock_offset: i64,
    local_tables: Vec<(&'static str, Vec<Row>)>,
}

/// An entry of a queue that was read from another file.
#[derive(Debug, Clone)]
pub struct SalvagedEntry {
    pub uuid: Uuid,
    pub kind: String,
    pub amount: Money,
    pub is_resent: bool,
    /// Why the server refused it, if it is waiting for a person.
    pub failure: Option<DeliveryError>,
}

/// What the recovered files say of whether the server has a record.
#[derive(Debug, Clone)]
pub enum DeliveryState {
    /// It is sent again only if a pull does not find it.
    Logged,
    Queued(SalvagedEntry),
    /// It was never logged, and a resolution has taken its place.
    Resolved,
    Unknown,
}

pub struct RecoveredRecord {
    pub digest: Digest,
    /// `None` if the record is known to have existed, and no good copy was found.
    pub bytes: Option<Vec<u8>>,
    pub delivery: DeliveryState,
}

/// The digests by which a recovery's preview compares files with an open store.
pub struct DigestInventory {
    /// Sales that are not void.
    pub sales: HashSet<Digest>,
    pub quarantined: HashSet<Digest>,
}

impl SalvagedState {
    /// Fails only if a newer version wrote the file.
    pub fn read(database: &mut RawDatabase) -> Result<Self> {
        for migration in database.read_whole_table("_sqlx_migrations").unwrap_or_default() {
            migration.get_integer(0).map(require_known_schema).transpose()?;
        }
        let row = database.read_whole_table("till").unwrap_or_default().pop();
        let read_table = |names: [&'static str; 2]| {
            let mut rows = Vec::new();
            for name in names {
                database.visit_table(name, |row| rows.push(row));
            }
            (names[0], rows)
        };
        Ok(Self {
            enrollment: row.as_ref().and_then(Enrollment::from_salvaged_row),
            tills: row.as_ref().and_then(|row| serde_json::from_str(row.get_text(19)?).ok()).unwrap_or_default(),
            had_all_edits: row.as_ref().map(|row| row.get_integer(14).is_none()),
            clock_offset: row.and_then(|row| row.get_integer(17)).unwrap_or(0),
            local_tables: LOCAL_TABLES.map(read_table).into(),
        })
    }

    /// Creates a database with this state and no records. It starts a new receipt series when it is opened.
    pub async fn create_database(&self, path: &Path, enrollment: &Enrollment) -> Result<()> {
        let initialize = async |connection: &mut SqliteConnection| {
            insert_till_row(connection, enrollment).await?;
            let update = sqlx::query("UPDATE till SET fingerprint = '', tills = ?, clock_offset = ?");
            update.bind(serde_json::to_string(&self.tills)?).bind(self.clock_offset).execute(&mut *connection).await?;
            for (table, rows) in &self.local_tables {
                insert_rows(connection, table, rows).await?;
            }
            Ok(())
        };
        Database::create(path, initialize).await
    }
}

/// The queue in a till's file, by digest, and whether all of it was readable.
pub fn salvage_queue(database: &mut RawDatabase) -> (HashMap<Digest, SalvagedEntry>, bool) {
    let read_entry = |row: &Row| {
        let has_failed = matches!(row.get_text(8)?, "failed" | "superseded");
        let failure = row.get_text(14).filter(|_| has_failed).map(|code| DeliveryError {
            subject: row.get_text(16).map(Into::into),
            ..DeliveryError::new(code, row.get_text(15).unwrap_or_default())
        });
        let entry = SalvagedEntry {
            uuid: Uuid::from_slice(row.get_blob(1)?).ok()?,
            kind: row.get_text(4)?.into(),
            amount: Money(row.get_integer(5)?),
            is_resent: row.get_integer(7)? != 0,
            failure,
        };
        Some((Digest::try_from(row.get_blob(2)?).ok()?, entry))
    };
    let mut entries = HashMap::new();
    let is_complete = database.visit_table("outbox", |row| entries.extend(read_entry(&row)));
    (entries, is_complete)
}

/// Adds the digests that a till's file had seen in the server's log. Returns whether all of them were readable.
pub fn salvage_log(database: &mut RawDatabase, digests: &mut HashSet<Digest>) -> bool {
    database.visit_table("log", |row| digests.extend(row.get_blob(2).and_then(|digest| Digest::try_from(digest).ok())))
}

/// Adds the records that the store does not have, in one transaction. Returns how many those were.
pub async fn merge_records(store: &Store, records: Vec<RecoveredRecord>) -> Result<usize> {
    let (mut deliveries, mut parsed) = (HashMap::new(), Vec::new());
    for RecoveredRecord { digest, bytes, delivery } in records {
        let uuid = if let DeliveryState::Queued(entry) = &delivery { entry.uuid } else { Uuid::nil() };
        parsed.push(match bytes {
            Some(bytes) => StoredRecord::from_bytes(0, bytes),
            None => StoredRecord::new_placeholder(0, uuid, digest),
        });
        deliveries.insert(digest, delivery);
    }
    let mut transaction = WriteTransaction::begin(store).await?;
    let new_records = insert_new_records(&mut transaction, parsed).await?.new_records;
    queue_recovered_records(&mut transaction, &new_records, &deliveries).await?;
    detect_rollback(&mut transaction, &new_records).await?;
    transaction.commit().await?;
    Ok(new_records.len())
}

async fn queue_recovered_records(
    transaction: &mut WriteTransaction<'_>,
    new_records: &[StoredRecord],
    deliveries: &HashMap<Digest, DeliveryState>,
) -> Result<()> {
    let (mut entries, mut failures, mut logged_seqs) = (Vec::new(), Vec::new(), Vec::new());
    for stored in new_records {
        let is_own = stored.record.as_ref().is_ok_and(|record| record.till == transaction.till_state.id);
        match deliveries.get(&stored.digest).unwrap_or(&DeliveryState::Unknown) {
            DeliveryState::Queued(entry) if stored.is_placeholder() => {
                entries.push(Entry {
                    kind: entry.kind.clone(),
                    amount: entry.amount.0,
                    resent: entry.is_resent,
                    ..build_entry(stored)
                });
                let earlier_error = entry.failure.clone().filter(|error| error.code == DAMAGED_CODE);
                failures.push((stored.seq, earlier_error.unwrap_or_else(|| build_damaged_error(None))));
            }
            DeliveryState::Queued(entry) => {
                entries.push(Entry { resent: entry.is_resent, ..build_entry(stored) });
                let server_error = entry.failure.clone().filter(|error| error.code != DAMAGED_CODE);
                failures.extend(server_error.map(|error| (stored.seq, error)));
            }
            DeliveryState::Unknown if is_own => entries.push(build_entry(stored)),
            DeliveryState::Logged | DeliveryState::Unknown => logged_seqs.push(stored.seq),
            DeliveryState::Resolved => {}
        }
    }
    queue::push_entries(transaction, &entries).await?;
    // Any of them may have reached the server, so no later edit may replace one.
    queue::mark_transmitted(transaction, &entries.iter().map(|entry| entry.item).collect::<Vec<_>>()).await?;
    for (item, error) in failures {
        queue::fail_entry(transaction, item, &error).await?;
    }
    mark_missing(transaction, logged_seqs).await
}

/// Call once every record is merged. Unless `has_all_edits`, a shop that shows no staff stays locked until a pull.
pub async fn finish_merge(store: &Store, has_all_edits: bool) -> Result<()> {
    let mut transaction = WriteTransaction::begin(store).await?;
    if transaction.shop.is_ready() && (has_all_edits || !transaction.shop.staff.is_empty()) {
        set_edit_cursor(&mut transaction, None).await?;
    }
    if transaction.till_state.shift.is_none() {
        let select = "SELECT shift FROM (
                        SELECT shift FROM entries WHERE kind = 'shift_open' AND till = ? ORDER BY at DESC, record DESC LIMIT 1
                      ) AS latest WHERE NOT EXISTS (SELECT 1 FROM entries WHERE shift = latest.shift AND kind = 'shift_close')";
        let select = sqlx::query_scalar(select).bind(transaction.till_state.id.0);
        let open_shift = select.fetch_optional(transaction.connection()).await?;
        set_open_shift(&mut transaction, open_shift).await?;
    }
    transaction.commit().await
}

/// The shop's sales that are not void.
pub async fn count_sales(store: &Store) -> Result<u64> {
    let select = sqlx::query_scalar("SELECT count(*) FROM entries WHERE kind = 'sale' AND NOT void");
    Ok(select.fetch_one(&store.database.readers).await?)
}

pub async fn get_digest_inventory(store: &Store) -> Result<DigestInventory> {
    let sales = "SELECT digest FROM entries CROSS JOIN records ON seq = record WHERE kind = 'sale' AND NOT void";
    let quarantined = "SELECT digest FROM quarantine WHERE digest NOT IN (SELECT digest FROM voided_records)";
    Ok(DigestInventory {
        sales: list_digests(store, sales).await?,
        quarantined: list_digests(store, quarantined).await?,
    })
}

async fn list_digests(store: &Store, select: &'static str) -> Result<HashSet<Digest>> {
    let rows: Vec<Vec<u8>> = sqlx::query_scalar(select).fetch_all(&store.database.readers).await?;
    Ok(rows.iter().flat_map(|digest| Digest::try_from(&digest[..])).collect())
}
