//! Changes to the queue that the host makes inside its own transactions.
//!
//! No function removes an entry that the server may have received.

use sqlx::SqliteConnection;

use crate::classify::{DeliveryError, EntryIdentity};
use crate::rows::{self, to_json_array};

#[derive(Debug, Clone)]
pub struct Entry {
    /// The host's id for the entry's bytes. Entries are sent in this order.
    pub item: i64,
    pub identity: EntryIdentity,
    pub size: usize,
    pub kind: String,
    /// A host-defined value that `lists::list_groups` sums.
    pub amount: i64,
    /// Entries with the same route key are edits of one entity, and may be collapsed.
    pub route_key: Option<String>,
    /// The server had acknowledged this entry, and has lost it.
    pub resent: bool,
}

/// Inserts `entries`. An entry that is already queued is unchanged, except that `resent` may become true.
pub async fn push_entries(db: &mut SqliteConnection, entries: &[Entry]) -> sqlx::Result<()> {
    let head = "INSERT INTO outbox (item, key, digest, size, kind, amount, route_key, resent)";
    let tail = "ON CONFLICT DO UPDATE SET resent = max(resent, excluded.resent)";
    rows::insert_rows(db, (head, tail), entries, |mut row, entry| {
        row.push_bind(entry.item).push_bind(entry.identity.key).push_bind(&entry.identity.digest[..]);
        row.push_bind(entry.size as i64).push_bind(&entry.kind).push_bind(entry.amount);
        row.push_bind(&entry.route_key).push_bind(entry.resent);
    })
    .await
}

/// Removes the entries with `route_keys` that were never transmitted, and returns their items. The host must push
/// entries that include their changes, in the same transaction.
pub async fn collapse_entries(db: &mut SqliteConnection, route_keys: &[String]) -> sqlx::Result<Vec<i64>> {
    sqlx::query_scalar(
        "DELETE FROM outbox WHERE route_key IN (SELECT value FROM json_each(?))
         AND state = 'waiting' AND transmission_count = 0 AND NOT resent RETURNING item",
    )
    .bind(to_json_array(route_keys))
    .fetch_all(db)
    .await
}

/// Records that the server received `items` by another route, so that they are never collapsed.
pub async fn mark_transmitted(db: &mut SqliteConnection, items: &[i64]) -> sqlx::Result<()> {
    let sql =
        "UPDATE outbox SET transmission_count = transmission_count + 1 WHERE item IN (SELECT value FROM json_each(?))";
    sqlx::query(sql).bind(to_json_array(items)).execute(db).await.map(drop)
}

/// Moves a failed entry back to the waiting list, with the same key. Returns false if `item` is not failed.
pub async fn retry_entry(db: &mut SqliteConnection, item: i64) -> sqlx::Result<bool> {
    let sql = "UPDATE outbox SET state = 'waiting', error_count = 0, not_before = 0,
                                 code = NULL, detail = NULL, subject = NULL
               WHERE item = ? AND state = 'failed'";
    Ok(sqlx::query(sql).bind(item).execute(db).await?.rows_affected() > 0)
}

/// Moves `item` to the failed list, for a `cause` that the host detected or copied from another queue.
pub async fn fail_entry(db: &mut SqliteConnection, item: i64, cause: &DeliveryError) -> sqlx::Result<()> {
    let sql = "UPDATE outbox SET state = 'failed', code = ?, detail = ?, subject = ?
               WHERE item = ? AND state != 'superseded'";
    sqlx::query(sql).bind(&cause.code).bind(&cause.detail).bind(&cause.subject).bind(item).execute(db).await.map(drop)
}

/// Moves the entries that `successor` supersedes back to the failed list.
pub async fn reinstate_superseded(db: &mut SqliteConnection, successor: i64) -> sqlx::Result<()> {
    let sql = "UPDATE outbox SET state = 'failed', superseded_by = NULL WHERE superseded_by = ?";
    sqlx::query(sql).bind(successor).execute(db).await.map(drop)
}

/// Updates the queue after the host has moved an entry's bytes from `old_item` to `new_item`.
pub async fn renumber_entry(db: &mut SqliteConnection, old_item: i64, new_item: i64) -> sqlx::Result<()> {
    let sql =
        "UPDATE outbox SET item = ?2 WHERE item = ?1; UPDATE outbox SET superseded_by = ?2 WHERE superseded_by = ?1";
    sqlx::query(sql).bind(old_item).bind(new_item).execute(db).await.map(drop)
}

/// Marks the failed entry `item` for removal when `successor` is acknowledged. Returns false if `item` is not failed.
pub async fn supersede_entry(db: &mut SqliteConnection, item: i64, successor: i64) -> sqlx::Result<bool> {
    // `item` will never be acknowledged, so the entries that it supersedes now depend on `successor` too.
    let sql = "UPDATE outbox SET state = 'superseded', superseded_by = ?1 WHERE item IN (
                 SELECT affected.item FROM outbox AS failed
                 JOIN outbox AS affected ON affected.item = ?2 OR affected.superseded_by = ?2
                 WHERE failed.item = ?2 AND failed.state = 'failed')";
    Ok(sqlx::query(sql).bind(successor).bind(item).execute(db).await?.rows_affected() > 0)
}

/// Lists every waiting entry as blocked by `cause`, until a drain clears or replaces that error.
pub async fn block_queue(db: &mut SqliteConnection, cause: &DeliveryError) -> sqlx::Result<()> {
    set_last_error(db, true, cause).await
}

/// Clears the error that stopped the last drain.
pub async fn unblock_queue(db: &mut SqliteConnection) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM outbox_last_error WHERE id = 1").execute(db).await.map(drop)
}

pub(crate) async fn set_last_error(
    db: &mut SqliteConnection,
    is_blocking: bool,
    cause: &DeliveryError,
) -> sqlx::Result<()> {
    let query = sqlx::query("REPLACE INTO outbox_last_error (id, is_blocking, code, detail) VALUES (1, ?, ?, ?)");
    query.bind(is_blocking).bind(&cause.code).bind(&cause.detail).execute(db).await.map(drop)
}
