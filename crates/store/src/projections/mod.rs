//! Projections: tables derived from the records by one function, whoever made the records and in whatever order they
//! arrived. Each has its `apply`, `revert` and `clear` in a file of its own.

mod aggregates;
mod batches;
mod dues;
mod entities;
mod entity_indexes;
mod entries;
pub mod product_aggregates;
mod projection;
mod stock;
mod tender_references;

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use rayon::prelude::*;
use roshid_domain::records::{OriginalRecord, Record, RecordParseError};
use roshid_outbox::rows::insert_rows;
use sqlx::SqliteConnection;
use uuid::Uuid;

pub(crate) use self::projection::RecordSource;
use self::projection::{Batch, ProjectedRecord, ProjectedTable, Projection, clear_tables};
use crate::error::Result;
use crate::event::Event;
use crate::records::{self, RecordRow, StoredRecord};

/// Increment it when projections are derived differently, or a new kind or format can be read: they are then rebuilt.
pub(crate) const VERSION: i64 = 2;
/// Records held in memory at once during a rebuild.
const REBUILD_CHUNK_SIZE: i64 = 10_000;
/// The tables that this module maintains itself.
const OWN_TABLES: &[ProjectedTable] =
    &[ProjectedTable::new("voided_records"), ProjectedTable { name: "unreadable_records", compared_rows: "0" }];

macro_rules! declare_projections {
    ($($projection:ty,)*) => {
        pub(crate) const TABLES: &[&[ProjectedTable]] = &[OWN_TABLES, $(<$projection>::TABLES,)*];

        async fn apply_batch(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
            $(<$projection>::apply(connection, batch).await?;)*
            Ok(())
        }

        async fn revert_record(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, next_seq: i64) -> Result<()> {
            $(<$projection>::revert(connection, voided, next_seq).await?;)*
            Ok(())
        }

        async fn clear_projections(connection: &mut SqliteConnection) -> Result<()> {
            $(<$projection>::clear(connection).await?;)*
            clear_tables(connection, OWN_TABLES).await
        }
    };
}

// `ProductAggregates` reads `Entries`, so it comes after it.
declare_projections! {
    entities::Entities,
    entries::Entries,
    dues::Dues,
    aggregates::Aggregates,
    stock::Stock,
    batches::Batches,
    tender_references::TenderReferences,
    product_aggregates::ProductAggregates,
}

/// Applies rows of the records table that follow all those applied before, in ascending order. Returns the topics that
/// changed.
pub(crate) async fn apply_records(
    connection: &mut SqliteConnection,
    records: &[StoredRecord],
    source: RecordSource,
) -> Result<BTreeSet<Event>> {
    let mut events = BTreeSet::new();
    let (Some(first), Some(last)) = (records.first(), records.last()) else { return Ok(events) };
    for original in records.iter().flat_map(|stored| &stored.record).flat_map(Record::get_originals) {
        void_record(connection, original, first.seq).await?;
        events.extend([Event::Session, Event::Catalogue, Event::Books]);
    }
    let voided = match source {
        RecordSource::Local => HashSet::new(),
        RecordSource::Remote => list_voided_records(connection).await?,
    };
    let mut batch = Batch {
        source,
        first_seq: first.seq,
        last_seq: last.seq,
        facts: Vec::new(),
        edits: Vec::new(),
        void_facts: Vec::new(),
    };
    let mut unreadable_rows = Vec::new();
    for stored in records {
        let record = match &stored.record {
            Ok(record) => record,
            Err(error) => {
                unreadable_rows.push((stored.seq, *error == RecordParseError::UnsupportedVersion));
                continue;
            }
        };
        events.insert(Event::from_kind(record.kind()));
        let is_void = !voided.is_empty() && voided.contains(&(stored.digest.0.to_vec(), stored.uuid));
        if record.kind().is_edit() {
            batch.edits.extend((!is_void).then_some(record));
        } else {
            let facts = if is_void { &mut batch.void_facts } else { &mut batch.facts };
            facts.push(ProjectedRecord { seq: stored.seq, record, effects: record.get_effects() });
        }
    }
    insert_rows(connection, ("INSERT INTO unreadable_records", ""), &unreadable_rows, |mut row, (seq, is_newer)| {
        row.push_bind(seq).push_bind(is_newer);
    })
    .await?;
    apply_batch(connection, &batch).await?;
    Ok(events)
}

async fn list_voided_records(connection: &mut SqliteConnection) -> Result<HashSet<(Vec<u8>, Uuid)>> {
    let rows = sqlx::query_as("SELECT digest, uuid FROM voided_records").fetch_all(connection).await?;
    Ok(rows.into_iter().collect())
}

/// Reverts `original` if it is before `next_seq` and so has been applied, and keeps it from being applied later.
///
/// A record that is itself void keeps its own originals void. Otherwise the projections would depend on the order in
/// which a chain of resolutions arrived.
async fn void_record(connection: &mut SqliteConnection, original: &OriginalRecord, next_seq: i64) -> Result<()> {
    let insert = sqlx::query("INSERT OR IGNORE INTO voided_records VALUES (?, ?)");
    let insert = insert.bind(&original.digest.0[..]).bind(original.uuid);
    if insert.execute(&mut *connection).await?.rows_affected() == 0 {
        return Ok(());
    }
    let applied_row = records::find_original_row(connection, original).await?.filter(|row| row.seq < next_seq);
    if let Some(StoredRecord { seq, record: Ok(record), .. }) = applied_row.map(RecordRow::into_stored).transpose()? {
        let voided = ProjectedRecord { seq, record: &record, effects: record.get_effects() };
        revert_record(connection, &voided, next_seq).await?;
    }
    Ok(())
}

/// Derives every projection again from the records.
pub(crate) async fn rebuild_all(connection: &mut SqliteConnection) -> Result<()> {
    clear_projections(connection).await?;
    sqlx::query("UPDATE till SET projection_version = ?").bind(VERSION).execute(&mut *connection).await?;
    apply_all_records(connection, REBUILD_CHUNK_SIZE, Duration::ZERO).await
}

/// Applies every record to empty projections, `chunk_size` at a time, sleeping for `pause` after each chunk.
pub(crate) async fn apply_all_records(
    connection: &mut SqliteConnection,
    chunk_size: i64,
    pause: Duration,
) -> Result<()> {
    let mut after_seq = 0;
    loop {
        let rows = records::list_rows_after(connection, after_seq, chunk_size).await?;
        let Some(last) = rows.last() else { return Ok(()) };
        after_seq = last.seq;
        let records: Vec<StoredRecord> = rows.into_par_iter().map(RecordRow::into_stored).collect::<Result<_>>()?;
        apply_records(connection, &records, RecordSource::Remote).await?;
        tokio::time::sleep(pause).await;
    }
}
