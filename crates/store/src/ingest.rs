//! Taking in records from elsewhere: from the server's log, or from another copy of the database.

use std::collections::HashMap;

use roshid_domain::Digest;
use roshid_domain::records::{Body, Record};
use roshid_outbox::queue;
use sqlx::SqliteConnection;

use crate::error::Result;
use crate::numbering::start_new_series;
use crate::projections::{self, RecordSource};
use crate::quarantine::update_quarantine;
use crate::queue_entries::build_resend_entry;
use crate::records::{self, StoredRecord};
use crate::shifts::set_open_shift;
use crate::sqlite::encode_hex_list;
use crate::transaction::WriteTransaction;

#[derive(Default)]
pub struct IngestResult {
    /// The `seq` of each record given, in that order.
    pub seqs: Vec<i64>,
    /// Those that the till did not have.
    pub new_records: Vec<StoredRecord>,
}

/// Stores and projects those of `records` that the till does not have. Call `detect_rollback` with them afterwards.
pub async fn insert_new_records(
    transaction: &mut WriteTransaction<'_>,
    records: Vec<StoredRecord>,
) -> Result<IngestResult> {
    let mut result = IngestResult::default();
    if records.is_empty() {
        return Ok(result);
    }
    let mut known_seqs = find_known_seqs(transaction, &records).await?;
    if !known_seqs.is_empty() {
        queue::mark_transmitted(transaction, &known_seqs.values().copied().collect::<Vec<_>>()).await?;
    }
    for stored in records {
        let seq = *known_seqs.entry(stored.digest).or_insert_with(|| {
            transaction.till_state.last_seq += 1;
            result.new_records.push(StoredRecord { seq: transaction.till_state.last_seq, ..stored });
            transaction.till_state.last_seq
        });
        result.seqs.push(seq);
    }
    records::insert_records(transaction, &result.new_records).await?;
    update_quarantine(transaction, &result.new_records).await?;
    let events = projections::apply_records(transaction, &result.new_records, RecordSource::Remote).await?;
    transaction.emit_after_commit(events);
    Ok(result)
}

/// By digest, the stored records that share a uuid with one of `records`, or a digest with one of its placeholders.
async fn find_known_seqs(connection: &mut SqliteConnection, records: &[StoredRecord]) -> Result<HashMap<Digest, i64>> {
    let uuids = encode_hex_list(records.iter().map(|stored| stored.uuid.as_bytes()));
    let select =
        "SELECT digest, seq FROM json_each(?) CROSS JOIN records ON uuid = unhex(value) WHERE length(bytes) > 0";
    let mut rows: Vec<(Vec<u8>, i64)> = sqlx::query_as(select).bind(uuids).fetch_all(&mut *connection).await?;
    if records.iter().any(StoredRecord::is_placeholder) {
        // A placeholder may have no uuid to be found by. They are rare, so no index serves this.
        let digests =
            encode_hex_list(records.iter().filter(|stored| stored.is_placeholder()).map(|stored| &stored.digest.0));
        let select = "SELECT digest, seq FROM records WHERE digest IN (SELECT unhex(value) FROM json_each(?))";
        rows.extend(sqlx::query_as(select).bind(digests).fetch_all(connection).await?);
    }
    rows.into_iter().map(|(digest, seq)| Ok((Digest::try_from(&digest[..])?, seq))).collect()
}

/// Records that this till made but did not have mean that it was restored or copied. This brings its receipt series,
/// its shift and its queue into line with them.
pub async fn detect_rollback(transaction: &mut WriteTransaction<'_>, new_records: &[StoredRecord]) -> Result<()> {
    for stored in new_records {
        let Ok(record) = &stored.record else { continue };
        let state = &transaction.till_state;
        if record.get_receipt_number().is_some_and(|number| number.till == state.code && number.series == state.series)
        {
            start_new_series(transaction).await?;
        }
        if matches!(&record.body, Body::ShiftClose(close) if transaction.till_state.shift == Some(close.shift)) {
            set_open_shift(transaction, None).await?;
        }
        apply_remote_resolution(transaction, stored).await?;
    }
    Ok(())
}

/// Has the failed records that `resolving` names leave the queue when `resolving` is acknowledged.
pub async fn apply_remote_resolution(transaction: &mut WriteTransaction<'_>, resolving: &StoredRecord) -> Result<()> {
    for original in resolving.record.iter().flat_map(Record::get_originals) {
        if let Some(row) = records::find_original_row(transaction, original).await?
            && queue::supersede_entry(transaction, row.seq, resolving.seq).await?
        {
            queue::push_entries(transaction, &[build_resend_entry(resolving)]).await?;
        }
    }
    Ok(())
}
