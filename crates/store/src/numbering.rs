//! Receipt numbers: gapless within a series, and a new series whenever another copy of this till may exist.

use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use roshid_domain::Digest;
use roshid_domain::clock::ClockState;
use roshid_domain::records::ReceiptNumber;

use crate::error::Result;
use crate::store::Store;
use crate::transaction::{ReadTransaction, WriteTransaction};

/// Later series are drawn at random from these, since two copies of a till cannot agree on the next one offline.
const LATER_SERIES: Range<u32> = 1000..10_000;

pub fn peek_receipt_number(transaction: &ReadTransaction<'_>) -> ReceiptNumber {
    let state = &transaction.till_state;
    ReceiptNumber { till: state.code.clone(), series: state.series, counter: state.counter.saturating_add(1) }
}

pub fn allocate_receipt_number(transaction: &mut WriteTransaction<'_>) -> ReceiptNumber {
    let number = peek_receipt_number(transaction);
    transaction.till_state.counter = number.counter;
    number
}

pub async fn start_new_series(transaction: &mut WriteTransaction<'_>) -> Result<()> {
    let offset = transaction.store.environment.next_u64() % LATER_SERIES.len() as u64;
    let mut series = LATER_SERIES.start + offset as u32;
    let update_if_unused = "UPDATE till SET series = ?1
                            WHERE series != ?1 AND NOT EXISTS (SELECT 1 FROM entries WHERE series = till.code || ?1)";
    while sqlx::query(update_if_unused).bind(series).execute(transaction.connection()).await?.rows_affected() == 0 {
        series += 1;
    }
    transaction.till_state.series = series;
    transaction.till_state.counter = 0;
    tracing::info!(series, "receipts start a new series");
    Ok(())
}

pub(crate) async fn detect_database_copy(store: &Store) -> Result<()> {
    let fingerprint = compute_fingerprint(&store.path)?;
    let stored: Option<String> =
        sqlx::query_scalar("SELECT fingerprint FROM till").fetch_one(&store.database.writer).await?;
    if stored.as_ref() == Some(&fingerprint) {
        return Ok(());
    }
    let mut transaction = WriteTransaction::begin(store).await?;
    let update = sqlx::query("UPDATE till SET fingerprint = ?1 WHERE fingerprint IS NOT ?1").bind(&fingerprint);
    if update.execute(transaction.connection()).await?.rows_affected() > 0 && stored.is_some() {
        start_new_series(&mut transaction).await?;
        // The anchor's uptime may be another computer's.
        let offset = ClockState::from(transaction.till_state.clock).offset;
        transaction.clock = ClockState { offset, ..ClockState::default() };
    }
    transaction.commit().await
}

/// Empty where the system keeps none.
pub fn get_machine_id() -> String {
    machine_uid::get().unwrap_or_default()
}

/// Changes when the database is on another machine, or is a copy that has replaced the original.
fn compute_fingerprint(database_path: &Path) -> io::Result<String> {
    // The marker is never written to, so its change time moves only when a copy of the directory overwrites it.
    let marker_path = database_path.with_extension("mark");
    if !marker_path.exists() {
        File::create(&marker_path)?;
    }
    let marker = fs::metadata(&marker_path)?;
    #[cfg(unix)]
    let marker_time =
        (std::os::unix::fs::MetadataExt::ctime(&marker), std::os::unix::fs::MetadataExt::ctime_nsec(&marker));
    #[cfg(not(unix))]
    let marker_time = to_unix_nanos(marker.created());
    #[cfg(not(windows))]
    let file_identity = to_unix_nanos(fs::metadata(database_path)?.created());
    // Windows gives a file's creation time to one that takes its name soon after. Its index is its own.
    #[cfg(windows)]
    let file_identity = winapi_util::file::information(File::open(database_path)?)?.file_index();
    let identity = serde_json::to_vec(&(get_machine_id(), file_identity, marker_time))?;
    Ok(Digest::compute(&identity).to_string())
}

fn to_unix_nanos(time: io::Result<SystemTime>) -> Option<u128> {
    Some(time.ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos())
}
