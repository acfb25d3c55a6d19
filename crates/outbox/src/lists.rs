//! Queries that present the queue as three lists: waiting, blocked and failed.

use sqlx::{FromRow, SqliteConnection};
use uuid::Uuid;

/// An entry is reported as stuck after this many errors during which other entries were delivered.
const STUCK_ERROR_COUNT: i64 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum EntryList {
    Waiting,
    Blocked,
    Failed,
}

/// The error that stopped the last drain.
#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct LastError {
    /// Whether a user must intervene before delivery can resume.
    pub is_blocking: bool,
    pub code: String,
    pub detail: String,
    pub next_attempt_at: Option<i64>,
}

/// The totals of the entries that share a list, an error code and a kind.
#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct EntryGroup {
    pub list: EntryList,
    pub code: Option<String>,
    pub kind: String,
    pub entry_count: u32,
    pub amount: i64,
    pub stuck_count: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct ListedEntry {
    pub item: i64,
    pub key: Uuid,
    pub kind: String,
    pub amount: i64,
    pub list: EntryList,
    pub code: Option<String>,
    pub detail: Option<String>,
    pub subject: Option<String>,
    pub attempts: u32,
    pub stuck: bool,
    pub resent: bool,
}

#[derive(Debug, Clone, Default)]
pub struct EntryFilter {
    pub list: Option<EntryList>,
    pub code: Option<String>,
    pub key: Option<Uuid>,
    /// Only entries after this item.
    pub after: i64,
    pub limit: Option<u32>,
}

/// Prefixes `$select` with the table expression `listed`, in which the last drain's error applies to each entry that
/// has no error of its own.
macro_rules! query_listed_entries {
    ($select:literal) => {
        concat!(
            "WITH listed AS (
               SELECT item, key, kind, amount, subject, attempts, resent,
                      error_count >= ?1 AND state != 'failed' AS stuck,
                      CASE WHEN state IN ('failed', 'blocked') THEN state
                           WHEN is_blocking THEN 'blocked' ELSE 'waiting' END AS list,
                      iif(is_blocking AND state != 'failed', last_error.code,
                          coalesce(outbox.code, last_error.code)) AS code,
                      iif(is_blocking AND state != 'failed', last_error.detail,
                          coalesce(outbox.detail, last_error.detail)) AS detail
               FROM outbox LEFT JOIN outbox_last_error AS last_error WHERE state != 'superseded') ",
            $select
        )
    };
}

pub async fn get_last_error(db: &mut SqliteConnection) -> sqlx::Result<Option<LastError>> {
    sqlx::query_as("SELECT is_blocking, code, detail, next_attempt_at FROM outbox_last_error").fetch_optional(db).await
}

pub async fn list_groups(db: &mut SqliteConnection) -> sqlx::Result<Vec<EntryGroup>> {
    let groups = query_listed_entries!(
        "SELECT list, code, kind, count(*) AS entry_count, sum(amount) AS amount, sum(stuck) AS stuck_count
         FROM listed GROUP BY 1, 2, 3"
    );
    sqlx::query_as(groups).bind(STUCK_ERROR_COUNT).fetch_all(db).await
}

/// Oldest first.
pub async fn list_entries(db: &mut SqliteConnection, filter: &EntryFilter) -> sqlx::Result<Vec<ListedEntry>> {
    let entries = query_listed_entries!(
        "SELECT * FROM listed WHERE item > ?2 AND (?3 IS NULL OR list = ?3) AND (?4 IS NULL OR code = ?4)
         AND (?5 IS NULL OR key = ?5) ORDER BY item LIMIT ?6"
    );
    let query = sqlx::query_as(entries).bind(STUCK_ERROR_COUNT).bind(filter.after).bind(filter.list).bind(&filter.code);
    query.bind(filter.key).bind(filter.limit.map_or(-1, i64::from)).fetch_all(db).await
}

pub async fn is_empty(db: &mut SqliteConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar("SELECT NOT EXISTS (SELECT 1 FROM outbox)").fetch_one(db).await
}
