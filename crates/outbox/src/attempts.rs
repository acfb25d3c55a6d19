//! The drain's SQL: claiming entries before they are sent, and recording the outcome of each attempt.

use serde::{Deserialize, Serialize};
use sqlx::{SqliteConnection, SqlitePool};
use uuid::Uuid;

use crate::backoff::{MAX_DELAY, to_millis};
use crate::batch::{ClaimedEntry, count_fitting_entries};
use crate::classify::{DeliveryError, EntryIdentity};
use crate::host::Host;
use crate::rows::to_json_array;

/// A drain sends the entries of each pass in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Entries whose `error_count` is zero, in batches.
    Batched,
    /// The other entries, one per request, so that they cannot fail a batch.
    Isolated,
}

pub(crate) struct ClaimFilter {
    pub pass: Pass,
    pub after_item: i64,
    pub limit: usize,
    /// Excludes entries whose backoff delay has not ended at this time.
    pub due_at: Option<i64>,
}

/// Read from a JSON array, so the fields are in the order of the query's columns.
#[derive(Deserialize)]
struct ClaimedRow<'a> {
    item: i64,
    key: Uuid,
    digest_hex: &'a str,
    size: usize,
    kind: String,
    resent: u8,
    error_count: u32,
    attempt_count: u32,
}

impl From<ClaimedRow<'_>> for ClaimedEntry {
    fn from(row: ClaimedRow<'_>) -> Self {
        let ClaimedRow { item, key, digest_hex, size, kind, resent, error_count, attempt_count } = row;
        let identity = EntryIdentity { key, digest: const_hex::decode_to_array(digest_hex).unwrap_or_default() };
        Self { item, identity, kind, resent: resent != 0, error_count, attempt_count, was_transmitted: false, size }
    }
}

/// The new state of an entry that was not acknowledged.
#[derive(Serialize)]
pub(crate) struct StateUpdate<'a> {
    item: i64,
    state: &'static str,
    error_count: u32,
    not_before: i64,
    code: &'a str,
    detail: &'a str,
    subject: Option<&'a str>,
}

impl<'a> StateUpdate<'a> {
    pub fn new_failed(item: i64, cause: &'a DeliveryError) -> Self {
        let (code, detail, subject) = (&cause.code, &cause.detail, cause.subject.as_deref());
        Self { item, state: "failed", error_count: 0, not_before: 0, code, detail, subject }
    }

    pub fn new_blocked(item: i64, cause: &'a DeliveryError, not_before: i64) -> Self {
        Self { state: "blocked", not_before, ..Self::new_failed(item, cause) }
    }

    pub fn new_waiting(entry: &ClaimedEntry, cause: &'a DeliveryError, not_before: i64) -> Self {
        Self { state: "waiting", error_count: entry.error_count, not_before, ..Self::new_failed(entry.item, cause) }
    }
}

/// Selects at most one batch of entries, and durably marks them as attempted before any byte is sent.
pub(crate) async fn claim_entries<H: Host>(
    writer: &SqlitePool,
    filter: ClaimFilter,
) -> sqlx::Result<Vec<ClaimedEntry>> {
    let mut db = writer.begin_with("BEGIN IMMEDIATE").await?;
    // If `not_before` is more than `MAX_DELAY` ahead, the clock has moved backward, and the entry is due.
    let rows_json: String = sqlx::query_scalar(
        "SELECT json_group_array(json_array(item, hex(key), hex(digest), size, kind, resent, error_count, attempts + 1))
         FROM (SELECT * FROM outbox WHERE item > ?1 AND state IN ('waiting', 'blocked') AND (error_count > 0) = ?2
               AND (?3 IS NULL OR not_before NOT BETWEEN ?3 + 1 AND ?3 + ?4) ORDER BY item LIMIT ?5)",
    )
    .bind(filter.after_item)
    .bind(filter.pass == Pass::Isolated)
    .bind(filter.due_at)
    .bind(to_millis(MAX_DELAY))
    .bind(filter.limit as i64)
    .fetch_one(&mut *db)
    .await?;
    let rows: Vec<ClaimedRow> = serde_json::from_str(&rows_json).map_err(|error| sqlx::Error::Decode(error.into()))?;
    let mut entries: Vec<ClaimedEntry> = rows.into_iter().map(ClaimedEntry::from).collect();
    entries.truncate(count_fitting_entries::<H>(&entries));
    let items: Vec<i64> = entries.iter().map(|entry| entry.item).collect();
    // A blocked entry keeps its state while it is probed.
    let sql = "UPDATE outbox SET state = iif(state = 'waiting', 'sending', state), attempts = attempts + 1,
               transmission_count = transmission_count + 1 WHERE item IN (SELECT value FROM json_each(?))";
    sqlx::query(sql).bind(to_json_array(&items)).execute(&mut *db).await?;
    db.commit().await?;
    Ok(entries)
}

/// Returns every `sending` entry to `waiting`; its idempotency key makes sending it again safe. `unsent_items` were
/// claimed but not transmitted, so their `transmission_count` is restored.
pub(crate) async fn release_claims(db: &mut SqliteConnection, unsent_items: &[i64]) -> sqlx::Result<()> {
    let sql = "UPDATE outbox SET transmission_count = transmission_count - 1
               WHERE item IN (SELECT value FROM json_each(?));
               UPDATE outbox SET state = 'waiting' WHERE state = 'sending'";
    sqlx::query(sql).bind(to_json_array(unsent_items)).execute(db).await.map(drop)
}

/// Removes `items`, and the entries that they supersede.
pub(crate) async fn remove_acknowledged(db: &mut SqliteConnection, items: &[i64]) -> sqlx::Result<()> {
    let sql = "DELETE FROM outbox WHERE item IN (SELECT value FROM json_each(?1));
               DELETE FROM outbox WHERE superseded_by IN (SELECT value FROM json_each(?1))";
    sqlx::query(sql).bind(to_json_array(items)).execute(db).await.map(drop)
}

pub(crate) async fn update_states(db: &mut SqliteConnection, updates: &[StateUpdate<'_>]) -> sqlx::Result<()> {
    if updates.is_empty() {
        return Ok(());
    }
    let sql = "UPDATE outbox SET state = value ->> 'state', error_count = value ->> 'error_count',
                                 not_before = value ->> 'not_before', code = value ->> 'code',
                                 detail = value ->> 'detail', subject = value ->> 'subject'
               FROM json_each(?) WHERE item = value ->> 'item'";
    sqlx::query(sql).bind(to_json_array(updates)).execute(db).await.map(drop)
}

pub(crate) async fn get_last_item(writer: &SqlitePool) -> sqlx::Result<Option<i64>> {
    sqlx::query_scalar("SELECT max(item) FROM outbox").fetch_one(writer).await
}

pub(crate) async fn get_earliest_due_time(writer: &SqlitePool) -> sqlx::Result<Option<i64>> {
    let sql = "SELECT min(not_before) FROM outbox WHERE state IN ('waiting', 'blocked')";
    sqlx::query_scalar(sql).fetch_one(writer).await
}

/// Records when the drain that stopped with an error will be retried.
pub(crate) async fn set_next_attempt_time(writer: &SqlitePool, time: i64) -> sqlx::Result<()> {
    sqlx::query("UPDATE outbox_last_error SET next_attempt_at = ?").bind(time).execute(writer).await.map(drop)
}
