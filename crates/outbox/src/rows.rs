//! Multi-row statements, for the queue and its host. Each statement is a round trip to the connection's thread.

use sqlx::query_builder::Separated;
use sqlx::{QueryBuilder, Sqlite, SqliteConnection};

const ROWS_PER_STATEMENT: usize = 500;
/// A prepared statement's size grows with its row count, so a longer one is cached only if it has `ROWS_PER_STATEMENT`
/// rows.
const MAX_CACHED_ROW_COUNT: usize = 16;

/// Runs `head VALUES (…), (…) tail` over all of `rows`.
pub async fn insert_rows<T: Sync>(
    db: &mut SqliteConnection,
    (head, tail): (&'static str, &'static str),
    rows: &[T],
    bind: impl Fn(Separated<'_, Sqlite, &'static str>, &T) + Send + Sync,
) -> sqlx::Result<()> {
    for chunk in rows.chunks(ROWS_PER_STATEMENT) {
        let mut statement = QueryBuilder::new(head);
        statement.push(" ").push_values(chunk, &bind).push(" ").push(tail);
        let is_cached = chunk.len() <= MAX_CACHED_ROW_COUNT || chunk.len() == ROWS_PER_STATEMENT;
        statement.build().persistent(is_cached).execute(&mut *db).await?;
    }
    Ok(())
}

/// Encodes `values` as one SQL parameter, for `json_each`.
pub(crate) fn to_json_array<T: serde::Serialize>(values: &[T]) -> String {
    serde_json::to_string(values).unwrap_or_default()
}
