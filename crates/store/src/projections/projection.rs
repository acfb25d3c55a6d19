//! What every projection implements, and the input that it receives.

use roshid_domain::records::{Effects, Record};
use sqlx::{AssertSqlSafe, SqliteConnection};

use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordSource {
    /// Made in this transaction, so no resolution or count can name it yet.
    Local,
    Remote,
}

pub(crate) struct ProjectedRecord<'a> {
    pub seq: i64,
    pub record: &'a Record,
    pub effects: Effects<'a>,
}

/// Records that follow all those applied before, in ascending order.
pub(crate) struct Batch<'a> {
    pub source: RecordSource,
    pub first_seq: i64,
    pub last_seq: i64,
    /// Those that are not void.
    pub facts: Vec<ProjectedRecord<'a>>,
    pub edits: Vec<&'a Record>,
    /// Facts whose resolution arrived before they did, or with them.
    pub void_facts: Vec<ProjectedRecord<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct ProjectedTable {
    pub name: &'static str,
    /// The condition for rows that must equal those of a rebuild. Reverting leaves rows of zeros that a rebuild does
    /// not make.
    pub compared_rows: &'static str,
}

impl ProjectedTable {
    pub const fn new(name: &'static str) -> Self {
        Self { name, compared_rows: "1" }
    }
}

pub(crate) trait Projection {
    const TABLES: &'static [ProjectedTable];

    fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> impl Future<Output = Result<()>> + Send;

    /// Undoes `apply` for one record. Only records before `next_seq` have been applied.
    fn revert(
        connection: &mut SqliteConnection,
        voided: &ProjectedRecord<'_>,
        next_seq: i64,
    ) -> impl Future<Output = Result<()>> + Send;

    fn clear(connection: &mut SqliteConnection) -> impl Future<Output = Result<()>> + Send {
        clear_tables(connection, Self::TABLES)
    }
}

pub(super) async fn clear_tables(connection: &mut SqliteConnection, tables: &[ProjectedTable]) -> Result<()> {
    for table in tables {
        sqlx::query(AssertSqlSafe(format!("DELETE FROM {}", table.name))).execute(&mut *connection).await?;
    }
    Ok(())
}
