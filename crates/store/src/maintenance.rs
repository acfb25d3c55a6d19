//! Opening a store, and work on the database as a whole.

use std::cmp::Ordering;
use std::path::Path;
use std::sync::Arc;

use roshid_domain::Millis;
use roshid_domain::clock::{ClockState, MAX_CREDIBLE_GAP, POSSIBLE_TIMES, TOLERANCE, TimeSource};
use roshid_outbox::Environment;
use tokio::sync::broadcast;

use crate::enrollment::update_enrollment_copy;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::numbering::detect_database_copy;
use crate::projections::{self, product_aggregates};
use crate::store::Store;
use crate::transaction::{ReadTransaction, WriteTransaction};

/// How many of the latest records give a till that has no clock anchor its lower bound.
const RECENT_RECORD_COUNT: i64 = 50;

/// Opens and migrates the database. Call `initialize_store` before any other use.
pub async fn open_store(
    path: &Path,
    environment: Arc<dyn Environment>,
    events: broadcast::Sender<Event>,
) -> Result<Store> {
    Store::connect(path, environment, events).await
}

/// Fails with `RecordDamaged` if the projections must be rebuilt and a record needs repair first. It can be repeated.
pub async fn initialize_store(store: &Store) -> Result<()> {
    let version: i64 =
        sqlx::query_scalar("SELECT projection_version FROM till").fetch_one(&store.database.writer).await?;
    match version.cmp(&projections::VERSION) {
        Ordering::Less => rebuild_projections(store).await?,
        Ordering::Equal => {}
        Ordering::Greater => return Err(Error::new_database_too_new()),
    }
    detect_database_copy(store).await?;
    initialize_clock(store).await?;
    update_enrollment_copy(store).await
}

/// Derives the projections again from the records, in one transaction.
pub async fn rebuild_projections(store: &Store) -> Result<()> {
    let mut transaction = store.database.writer.begin_with("BEGIN IMMEDIATE").await?;
    projections::rebuild_all(&mut transaction).await?;
    transaction.commit().await?;
    Event::ALL.into_iter().for_each(|event| store.emit_event(event));
    Ok(())
}

/// The projections as text, in a form that is the same on every till that has the same records.
pub async fn dump_projections(store: &Store) -> Result<Vec<String>> {
    let mut transaction = store.database.writer.begin_with("BEGIN IMMEDIATE").await?;
    product_aggregates::compact_aggregates(&mut transaction).await?;
    let select = "SELECT json_array('entity', kind, id, state) FROM entities
        UNION ALL SELECT json_array('product', id, name, search, category, base, price, cost, archived, merged_into) FROM products
        UNION ALL SELECT json_array('code', code, is_sku, product) FROM product_codes
        UNION ALL SELECT json_array('customer', id, search, credit_limit, archived, merged_into) FROM customers
        UNION ALL SELECT json_array('entry', hex(digest), kind, at, hex(shift), party, series, counter, amount, due_change, void)
          FROM entries JOIN records ON seq = record
        UNION ALL SELECT json_array('due', party, due) FROM dues WHERE due != 0
        UNION ALL SELECT json_array('stock', product, quantity, tracked, counted_at) FROM stock
        UNION ALL SELECT json_array('batch', product, at, batch, expiry, quantity) FROM batches
        UNION ALL SELECT json_array('aggregate', dimension, period, id, name, count, quantity, amount, tax, discount, cost, costed)
          FROM aggregates WHERE (count, quantity, amount, tax, discount, cost, costed) != (0, 0, 0, 0, 0, 0, 0)
        UNION ALL SELECT json_array('products', period, hex(packed)) FROM product_aggregates WHERE length(packed) > 0
        ORDER BY 1";
    let lines = sqlx::query_scalar(select).fetch_all(&mut *transaction).await?;
    transaction.rollback().await?;
    Ok(lines)
}

/// Copies the write-ahead log into the database, without blocking any command. For idle moments.
pub async fn checkpoint_wal(store: &Store) -> Result<()> {
    sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(&store.database.readers).await?;
    Ok(())
}

/// Reads through the open connection, so it works after the files have been deleted.
pub async fn copy_database(store: &Store, output_path: &Path) -> Result<()> {
    sqlx::query("VACUUM INTO ?").bind(output_path.to_string_lossy()).execute(&store.database.writer).await?;
    Ok(std::fs::File::options().write(true).open(output_path)?.sync_all()?)
}

/// Stores the current time, so that a clock which is wrong at the next start is detected.
pub async fn update_clock(store: &Store) -> Result<()> {
    if ReadTransaction::begin(store).await?.has_clock_changed() {
        WriteTransaction::begin(store).await?.commit().await?;
    }
    Ok(())
}

/// A database that is new to this computer has no anchor. Its latest records serve if the clock is before them, or long
/// after.
async fn initialize_clock(store: &Store) -> Result<()> {
    let mut transaction = ReadTransaction::begin(store).await?;
    if ClockState::from(transaction.till_state.clock).anchor_time == 0 {
        let select = "SELECT at FROM (SELECT at FROM entries ORDER BY record DESC LIMIT ?) WHERE at < ? ORDER BY at";
        let select = sqlx::query_scalar(select).bind(RECENT_RECORD_COUNT).bind(POSSIBLE_TIMES.end);
        let times: Vec<Millis> = select.fetch_all(transaction.connection()).await?;
        let now = transaction.now;
        // A few records may have been dated by a wrong clock, so a working clock is compared with the median.
        let lower_bound = if transaction.clock.is_suspect { times.last() } else { times.get(times.len() / 2) };
        let time_ahead_of_clock = lower_bound.filter(|time| **time > now + TOLERANCE);
        let time_far_behind_clock =
            times.last().filter(|time| POSSIBLE_TIMES.contains(time) && **time + MAX_CREDIBLE_GAP < now);
        if let Some(&anchor_time) = time_ahead_of_clock.or(time_far_behind_clock) {
            let update = sqlx::query("UPDATE till SET clock_anchor = ?, clock_uptime = ?").bind(anchor_time);
            update.bind(transaction.clock_reading.uptime).execute(&store.database.writer).await?;
        }
    }
    drop(transaction);
    update_clock(store).await
}

/// On the main computer: takes in the time that a paired till reports.
pub async fn observe_paired_till_time(store: &Store, time: Millis) -> Result<()> {
    let mut preview = ReadTransaction::begin(store).await?;
    preview.observe_time(time, TimeSource::PairedTill);
    if !preview.has_clock_changed() {
        return Ok(());
    }
    drop(preview);
    let mut transaction = WriteTransaction::begin(store).await?;
    transaction.observe_time(time, TimeSource::PairedTill);
    transaction.commit().await
}
