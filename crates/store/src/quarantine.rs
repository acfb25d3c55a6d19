//! Records of which there is no good copy. A placeholder keeps each one's identity, so that it can be listed,
//! dismissed, or replaced by a good copy that arrives later.

use std::collections::HashMap;

use roshid_outbox::queue;
use sqlx::SqliteConnection;

use crate::error::Result;
use crate::event::Event;
use crate::numbering::start_new_series;
use crate::projections;
use crate::queue_entries::{build_damaged_error, build_entry};
use crate::records::{RecordRow, StoredRecord};
use crate::sqlite::{encode_hex_list, encode_id_list};
use crate::transaction::WriteTransaction;

/// Latest first.
pub async fn list_quarantined_seqs(connection: &mut SqliteConnection, limit: i64) -> Result<Vec<i64>> {
    Ok(sqlx::query_scalar("SELECT record FROM quarantine ORDER BY record DESC LIMIT ?")
        .bind(limit)
        .fetch_all(connection)
        .await?)
}

pub(crate) async fn quarantine_records(transaction: &mut WriteTransaction<'_>, seqs: &[i64]) -> Result<()> {
    if seqs.is_empty() {
        return Ok(());
    }
    for &seq in seqs {
        let select = "SELECT printf('%s-%06d', series, counter) FROM entries WHERE record = ? AND series IS NOT NULL";
        let receipt_number = sqlx::query_scalar(select).bind(seq).fetch_optional(transaction.connection()).await?;
        queue::fail_entry(transaction, seq, &build_damaged_error(receipt_number)).await?;
        queue::reinstate_superseded(transaction, seq).await?;
        // The queue and the log have the digest too, and are less likely to have changed with the bytes.
        let move_bytes = "UPDATE records SET digest = coalesce(
                            (SELECT digest FROM outbox WHERE item = ?1), (SELECT digest FROM log WHERE record = ?1), digest
                          ) WHERE seq = ?1;
                          REPLACE INTO quarantine SELECT digest, seq, bytes FROM records WHERE seq = ?1;
                          UPDATE records SET bytes = x'' WHERE seq = ?1";
        sqlx::query(move_bytes).bind(seq).execute(transaction.connection()).await?;
    }
    // An edit that the server has keeps its effect, which came from good bytes: an old price must not come back.
    let select = "SELECT 1 FROM records WHERE seq IN (SELECT value FROM json_each(?))
                  AND (entity IS NULL OR seq IN (SELECT item FROM outbox))";
    let select = sqlx::query(select).bind(encode_id_list(seqs.iter().copied()));
    if select.fetch_optional(transaction.connection()).await?.is_some() {
        projections::rebuild_all(transaction).await?;
        // The last receipt number may have left the projections with its sale.
        start_new_series(transaction).await?;
        requeue_unresolved_records(transaction).await?;
    }
    transaction.emit_after_commit(Event::ALL);
    Ok(())
}

/// A record that left the queue against a resolution counts again if that resolution is lost, and must be sent.
async fn requeue_unresolved_records(transaction: &mut WriteTransaction<'_>) -> Result<()> {
    let select = "SELECT seq, uuid, digest, bytes FROM records WHERE seq IN (
                    SELECT seq FROM records EXCEPT SELECT record FROM log EXCEPT SELECT item FROM outbox
                    EXCEPT SELECT record FROM missing_records EXCEPT SELECT record FROM quarantine
                  ) AND digest NOT IN (SELECT digest FROM voided_records)";
    let rows: Vec<RecordRow> = sqlx::query_as(select).fetch_all(transaction.connection()).await?;
    let entries = rows.into_iter().map(|row| Ok(build_entry(&row.into_stored()?))).collect::<Result<Vec<_>>>()?;
    Ok(queue::push_entries(transaction, &entries).await?)
}

/// Call with records that were just inserted: placeholders enter quarantine, and good copies replace theirs.
pub(crate) async fn update_quarantine(
    transaction: &mut WriteTransaction<'_>,
    new_records: &[StoredRecord],
) -> Result<()> {
    if transaction.till_state.has_quarantine {
        replace_placeholders(transaction, new_records).await?;
    }
    for placeholder in new_records.iter().filter(|stored| stored.is_placeholder()) {
        let insert = sqlx::query("INSERT OR IGNORE INTO quarantine VALUES (?, ?, x'')");
        insert.bind(&placeholder.digest.0[..]).bind(placeholder.seq).execute(transaction.connection()).await?;
    }
    Ok(())
}

async fn replace_placeholders(transaction: &mut WriteTransaction<'_>, new_records: &[StoredRecord]) -> Result<()> {
    let good_copies = new_records.iter().filter(|stored| !stored.is_placeholder());
    let new_seqs: HashMap<&[u8], i64> = good_copies.map(|stored| (&stored.digest.0[..], stored.seq)).collect();
    let delete =
        "DELETE FROM quarantine WHERE digest IN (SELECT unhex(value) FROM json_each(?)) RETURNING digest, record";
    let delete = sqlx::query_as(delete).bind(encode_hex_list(new_seqs.keys()));
    let released: Vec<(Vec<u8>, i64)> = delete.fetch_all(transaction.connection()).await?;
    let moves: HashMap<i64, i64> =
        released.iter().filter_map(|(digest, old_seq)| Some((*old_seq, *new_seqs.get(&digest[..])?))).collect();
    if moves.is_empty() {
        return Ok(());
    }
    for (&old_seq, &new_seq) in &moves {
        queue::retry_entry(transaction, old_seq).await?;
        queue::renumber_entry(transaction, old_seq, new_seq).await?;
    }
    let redirect = "DELETE FROM records WHERE seq IN (SELECT CAST(key AS INTEGER) FROM json_each(?1));
                    DELETE FROM unreadable_records WHERE record IN (SELECT CAST(key AS INTEGER) FROM json_each(?1));
                    UPDATE log SET record = ?1 ->> ('$.' || record)
                    WHERE record IN (SELECT CAST(key AS INTEGER) FROM json_each(?1))";
    sqlx::query(redirect).bind(serde_json::to_string(&moves)?).execute(transaction.connection()).await?;
    transaction.emit_after_commit([Event::Queue]);
    Ok(())
}
