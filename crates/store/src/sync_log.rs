//! The server's log as this till has seen it: its cursor, the ids that it has acknowledgements for, and the records that
//! the server has lost.

use std::collections::BTreeMap;

use roshid_domain::{Digest, Millis};
use roshid_outbox::rows::insert_rows;
use roshid_outbox::{Delivery, queue};
use roshid_protocol::{Cursor, TillStatus};
use sqlx::{FromRow, SqliteConnection};

use crate::error::Result;
use crate::event::Event;
use crate::queue_entries::build_resend_entry;
use crate::records::RecordRow;
use crate::sqlite::encode_id_list;
use crate::store::Store;
use crate::transaction::WriteTransaction;

/// Records read at once when a restored server is refilled.
const REQUEUE_CHUNK_SIZE: i64 = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PullPosition {
    pub cursor: Cursor,
    /// How far a new till has pulled the edits; `None` once it has them all.
    pub edit_cursor: Option<i64>,
    /// The server has given one id to two records, so it was restored.
    pub has_log_conflict: bool,
}

impl PullPosition {
    /// The id after which the next page starts.
    pub fn get_after_id(&self) -> i64 {
        self.edit_cursor.unwrap_or(self.cursor.id)
    }
}

/// What the server last reported.
#[derive(Debug)]
pub struct ServerState {
    pub last_contact: Option<Millis>,
    pub last_log_id: i64,
    pub tills: Vec<TillStatus>,
    /// It has sent records that this version cannot read.
    pub has_newer_records: bool,
}

#[derive(Debug, FromRow)]
pub struct LoggedRecord {
    #[sqlx(rename = "id")]
    pub log_id: i64,
    #[sqlx(rename = "record")]
    pub seq: i64,
    pub digest: Vec<u8>,
}

pub async fn get_pull_position(connection: &mut SqliteConnection) -> Result<PullPosition> {
    let select = sqlx::query_as("SELECT cursor_id, cursor_hash, edits_after, has_log_conflict FROM till");
    let (id, hash, edit_cursor, has_log_conflict): (i64, Vec<u8>, _, _) = select.fetch_one(connection).await?;
    Ok(PullPosition { cursor: Cursor { id, hash: hash[..].try_into()? }, edit_cursor, has_log_conflict })
}

pub async fn get_server_state(connection: &mut SqliteConnection) -> Result<ServerState> {
    let select = "SELECT last_contact, last_log_id, tills,
                  EXISTS (SELECT 1 FROM unreadable_records WHERE newer) FROM till";
    let (last_contact, last_log_id, tills, has_newer_records): (_, _, String, _) =
        sqlx::query_as(select).fetch_one(connection).await?;
    Ok(ServerState { last_contact, last_log_id, tills: serde_json::from_str(&tills)?, has_newer_records })
}

/// The digests of up to `limit` ids after `after_id` that this till has already.
pub async fn list_known_digests(
    connection: &mut SqliteConnection,
    after_id: i64,
    limit: usize,
) -> Result<BTreeMap<i64, Digest>> {
    let select = "SELECT json_group_array(json_array(id, hex(digest))) FROM (SELECT * FROM log WHERE id > ? ORDER BY id LIMIT ?)";
    let json: String = sqlx::query_scalar(select).bind(after_id).bind(limit as i64).fetch_one(connection).await?;
    Ok(serde_json::from_str::<Vec<(i64, Digest)>>(&json)?.into_iter().collect())
}

/// Those of the records `seqs` that the server has logged.
pub async fn list_logged_records(connection: &mut SqliteConnection, seqs: &[i64]) -> Result<Vec<LoggedRecord>> {
    let select = sqlx::query_as("SELECT id, record, digest FROM log WHERE record IN (SELECT value FROM json_each(?))");
    Ok(select.bind(encode_id_list(seqs.iter().copied())).fetch_all(connection).await?)
}

/// It takes a connection so that the outbox can call it in its own transaction. An id that the log already has for
/// another record sets `has_log_conflict`, by a trigger.
pub async fn insert_deliveries(connection: &mut SqliteConnection, deliveries: &[Delivery]) -> sqlx::Result<()> {
    insert_rows(connection, ("INSERT INTO log", "ON CONFLICT DO NOTHING"), deliveries, |mut row, delivery| {
        row.push_bind(delivery.id).push_bind(delivery.item).push_bind(&delivery.digest[..]);
    })
    .await
}

pub async fn set_cursor(transaction: &mut WriteTransaction<'_>, cursor: Cursor) -> Result<()> {
    let update = sqlx::query("UPDATE till SET cursor_id = ?, cursor_hash = ?").bind(cursor.id).bind(&cursor.hash.0[..]);
    update.execute(transaction.connection()).await?;
    Ok(())
}

/// `None` records that the till has every edit.
pub async fn set_edit_cursor(transaction: &mut WriteTransaction<'_>, id: Option<i64>) -> Result<()> {
    sqlx::query("UPDATE till SET edits_after = ?").bind(id).execute(transaction.connection()).await?;
    Ok(())
}

/// Returns `has_log_conflict`.
pub async fn record_contact(transaction: &mut WriteTransaction<'_>, last_log_id: i64) -> Result<bool> {
    let update = sqlx::query_scalar("UPDATE till SET last_log_id = ?, last_contact = ? RETURNING has_log_conflict");
    Ok(update.bind(last_log_id).bind(transaction.clock.anchor_time).fetch_one(transaction.connection()).await?)
}

/// Marks every record that was seen in the log as missing, until a pull from the start finds it there again.
pub async fn reset_log(transaction: &mut WriteTransaction<'_>) -> Result<()> {
    let reset = "INSERT OR IGNORE INTO missing_records SELECT record FROM log; DELETE FROM log;
                 UPDATE till SET cursor_id = 0, cursor_hash = zeroblob(32), has_log_conflict = 0, edits_after = edits_after * 0";
    sqlx::query(reset).execute(transaction.connection()).await?;
    Ok(())
}

/// They are sent again unless a pull finds them in the log.
pub(crate) async fn mark_missing(transaction: &mut WriteTransaction<'_>, seqs: Vec<i64>) -> Result<()> {
    let insert = sqlx::query("INSERT OR IGNORE INTO missing_records SELECT value FROM json_each(?)");
    insert.bind(encode_id_list(seqs)).execute(transaction.connection()).await?;
    Ok(())
}

/// Queues what the server once logged and no longer has. Returns whether there was any.
pub async fn requeue_missing_records(transaction: &mut WriteTransaction<'_>) -> Result<bool> {
    if sqlx::query("SELECT 1 FROM missing_records LIMIT 1").fetch_optional(transaction.connection()).await?.is_none() {
        return Ok(false);
    }
    sqlx::query("DELETE FROM missing_records WHERE record IN (SELECT record FROM log)")
        .execute(transaction.connection())
        .await?;
    let mut has_queued = false;
    loop {
        let select = "SELECT seq, uuid, digest, bytes FROM missing_records CROSS JOIN records ON seq = record ORDER BY record LIMIT ?";
        let rows: Vec<RecordRow> =
            sqlx::query_as(select).bind(REQUEUE_CHUNK_SIZE).fetch_all(transaction.connection()).await?;
        let last_seq = rows.last().map_or(i64::MAX, |row| row.seq);
        has_queued |= requeue_rows(transaction, rows).await?;
        sqlx::query("DELETE FROM missing_records WHERE record <= ?")
            .bind(last_seq)
            .execute(transaction.connection())
            .await?;
        if last_seq == i64::MAX {
            return Ok(has_queued);
        }
    }
}

/// Queues this till's copies of the records that the server has under `log_ids`. Returns whether it had any.
pub async fn requeue_logged_records(transaction: &mut WriteTransaction<'_>, log_ids: Vec<i64>) -> Result<bool> {
    let select = "SELECT seq, uuid, records.digest, bytes FROM json_each(?) CROSS JOIN log ON log.id = value
                  CROSS JOIN records ON seq = record WHERE seq NOT IN (SELECT item FROM outbox)";
    let rows = sqlx::query_as(select).bind(encode_id_list(log_ids)).fetch_all(transaction.connection()).await?;
    requeue_rows(transaction, rows).await
}

/// Returns whether this till had a good copy of any.
async fn requeue_rows(transaction: &mut WriteTransaction<'_>, rows: Vec<RecordRow>) -> Result<bool> {
    let records = rows.into_iter().map(RecordRow::into_stored).collect::<Result<Vec<_>>>()?;
    let entries: Vec<_> = records.iter().filter(|stored| !stored.is_placeholder()).map(build_resend_entry).collect();
    queue::push_entries(transaction, &entries).await?;
    Ok(!entries.is_empty())
}

/// Stores the server's list of the shop's tills, in a statement of its own.
pub async fn save_tills(store: &Store, tills: &[TillStatus]) -> Result<()> {
    let update = sqlx::query("UPDATE till SET tills = ?1 WHERE tills != ?1").bind(serde_json::to_string(tills)?);
    if update.execute(&store.database.writer).await?.rows_affected() > 0 {
        store.emit_event(Event::Queue);
    }
    Ok(())
}

pub async fn clear_tills(transaction: &mut WriteTransaction<'_>) -> Result<()> {
    sqlx::query("UPDATE till SET tills = '[]'").execute(transaction.connection()).await?;
    Ok(())
}
