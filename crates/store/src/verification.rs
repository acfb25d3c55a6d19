//! Checking pages, records and projections, and writing the repairs that need no server.
//!
//! No digest covers the projections, so a changed byte there is found only by deriving them again.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sqlx::{AssertSqlSafe, SqliteConnection};

use crate::aggregate::DayRange;
use crate::database::{check_database, run_migrations};
use crate::disk_health::record_damage;
use crate::error::Result;
use crate::files::{get_parent, ignore_not_found, write_durably};
use crate::lock::{FileLock, LockMode};
use crate::maintenance::rebuild_projections;
use crate::projections::{self, product_aggregates};
use crate::quarantine::quarantine_records;
use crate::records::{self, RecordRow, StoredRecord};
use crate::sqlite::{build_connect_options, build_pool, encode_id_list};
use crate::store::Store;
use crate::transaction::WriteTransaction;

/// Records whose digests one step of a scan checks: about a megabyte.
const SCAN_CHUNK_SIZE: i64 = 1000;
/// Small, so that a background scan never takes a core for long.
const PROJECTION_CHUNK_SIZE: i64 = 500;

pub struct RecordScan {
    pub record_count: u64,
    pub damaged_rows: Vec<RecordRow>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct RepairCounts {
    pub repaired_count: u64,
    pub quarantined_count: u64,
}

/// Fails with `DatabaseDamaged` if any page or index is. Only a recovery repairs that.
pub async fn verify_pages(store: &Store, pause: Duration) -> Result<()> {
    store.require_files()?;
    check_database(&store.path, pause).await
}

/// Checks every record against its digest. It sleeps for `pause` between chunks.
pub async fn scan_records(store: &Store, pause: Duration) -> Result<RecordScan> {
    let mut scan = RecordScan { record_count: 0, damaged_rows: Vec::new() };
    let mut after_seq = 0;
    loop {
        let rows = records::list_rows_after(&mut *store.acquire_reader().await?, after_seq, SCAN_CHUNK_SIZE).await?;
        let Some(last) = rows.last() else { return Ok(scan) };
        after_seq = last.seq;
        scan.record_count += rows.len() as u64;
        scan.damaged_rows.extend(rows.into_iter().filter(RecordRow::is_damaged));
        tokio::time::sleep(pause).await;
    }
}

/// Replaces each of the records `seqs` with its entry in `good_copies`, or quarantines it if it has none.
pub async fn repair_records(
    store: &Store,
    seqs: &[i64],
    good_copies: &HashMap<i64, StoredRecord>,
) -> Result<RepairCounts> {
    let mut transaction = WriteTransaction::begin(store).await?;
    let (mut repaired_count, mut unrepaired_seqs) = (0, Vec::new());
    // They are read again, since another process may have repaired them meanwhile.
    for row in records::list_rows(&mut transaction, seqs).await?.into_iter().filter(RecordRow::is_damaged) {
        let Some(copy) = good_copies.get(&row.seq) else {
            unrepaired_seqs.push(row.seq);
            continue;
        };
        let update = sqlx::query("UPDATE records SET bytes = ?, digest = ? WHERE seq = ?").bind(&copy.bytes);
        update.bind(&copy.digest.0[..]).bind(row.seq).execute(transaction.connection()).await?;
        repaired_count += 1;
    }
    quarantine_records(&mut transaction, &unrepaired_seqs).await?;
    transaction.commit().await?;
    Ok(RepairCounts { repaired_count, quarantined_count: unrepaired_seqs.len() as u64 })
}

/// A queue entry repeats its record's key and digest, and is never acknowledged if either has changed. Returns how many
/// entries were repaired.
pub async fn repair_queue_entries(store: &Store) -> Result<u64> {
    let select =
        "SELECT item FROM outbox JOIN records ON seq = item WHERE (key, outbox.digest) != (uuid, records.digest)";
    let items: Vec<i64> = sqlx::query_scalar(select).fetch_all(&store.database.readers).await?;
    if items.is_empty() {
        return Ok(0);
    }
    let update = "UPDATE outbox SET (key, digest) = (SELECT uuid, digest FROM records WHERE seq = item)
                  WHERE item IN (SELECT value FROM json_each(?))";
    Ok(sqlx::query(update).bind(encode_id_list(items)).execute(&store.database.writer).await?.rows_affected())
}

/// Derives the projections in a scratch file, which blocks no sale, and rebuilds the real ones if the two differ.
/// Returns whether they did. It sleeps for `pause` between chunks.
pub async fn verify_projections(store: &Store, pause: Duration) -> Result<bool> {
    // The scratch file must never be what fills the disk.
    if fs4::available_space(get_parent(&store.path))? < 2 * fs::metadata(&store.path)?.len() {
        tracing::warn!("there is too little free space to verify the projections");
        return Ok(false);
    }
    let Some(table) = find_differing_table(store, pause).await? else { return Ok(false) };
    tracing::error!(table, "a projection differs from the records, so all are rebuilt");
    rebuild_projections(store).await?;
    record_damage(store, 1).await?;
    Ok(true)
}

async fn find_differing_table(store: &Store, pause: Duration) -> Result<Option<&'static str>> {
    let _lock = FileLock::acquire(&store.path.with_extension("scratch-lock"), LockMode::Exclusive).await?;
    let scratch_path = store.path.with_extension("scratch");
    write_durably(&scratch_path, b"")?;
    let options = build_connect_options(&scratch_path).synchronous(SqliteSynchronous::Off).pragma("temp_store", "FILE");
    let scratch = build_pool(options.journal_mode(SqliteJournalMode::Memory), 1);
    let comparing = async {
        run_migrations(&scratch).await?;
        let mut connection = scratch.acquire().await?;
        // A table that the scratch file lacks is found in the attached one.
        let attach = "DROP TABLE records; ATTACH ? AS live; BEGIN; INSERT INTO till SELECT * FROM live.till";
        sqlx::query(attach).bind(store.path.to_string_lossy()).execute(&mut *connection).await?;
        compare_projections(&mut connection, pause).await
    };
    let result = comparing.await;
    scratch.close().await;
    ignore_not_found(fs::remove_file(scratch_path))?;
    result
}

async fn compare_projections(connection: &mut SqliteConnection, pause: Duration) -> Result<Option<&'static str>> {
    // An edit in quarantine keeps its effect until a good copy arrives, so the projections rightly differ.
    let quarantined_edit = "SELECT 1 FROM live.quarantine JOIN records ON seq = record WHERE entity IS NOT NULL";
    if sqlx::query(quarantined_edit).fetch_optional(&mut *connection).await?.is_some() {
        return Ok(None);
    }
    sqlx::query("UPDATE main.till SET compacted_seq = 0").execute(&mut *connection).await?;
    projections::apply_all_records(connection, PROJECTION_CHUNK_SIZE, pause).await?;
    for table in projections::TABLES.concat() {
        let [derived, live] = ["main", "live"]
            .map(|schema| format!("SELECT * FROM {schema}.{} WHERE {}", table.name, table.compared_rows));
        let differs = format!("SELECT EXISTS ({derived} EXCEPT {live}) OR EXISTS ({live} EXCEPT {derived})");
        if sqlx::query_scalar(AssertSqlSafe(differs)).fetch_one(&mut *connection).await? {
            return Ok(Some(table.name));
        }
        tokio::time::sleep(pause).await;
    }
    let derived = product_aggregates::sum_by_product(connection, DayRange::ALL).await?;
    sqlx::query("DROP TABLE main.product_aggregates; DROP TABLE main.till").execute(&mut *connection).await?;
    let is_same = product_aggregates::sum_by_product(connection, DayRange::ALL).await.is_ok_and(|live| live == derived);
    Ok((!is_same).then_some("product_aggregates"))
}
