//! Each customer's and supplier's balance.

use roshid_outbox::rows::insert_rows;
use sqlx::SqliteConnection;

use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection};
use crate::error::Result;

pub(super) struct Dues;

impl Projection for Dues {
    const TABLES: &'static [ProjectedTable] = &[ProjectedTable { name: "dues", compared_rows: "due != 0" }];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        accumulate_dues(connection, &batch.facts, 1).await
    }

    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, _: i64) -> Result<()> {
        accumulate_dues(connection, std::slice::from_ref(voided), -1).await
    }
}

async fn accumulate_dues(connection: &mut SqliteConnection, facts: &[ProjectedRecord<'_>], sign: i64) -> Result<()> {
    let mut changes: Vec<_> = facts.iter().filter_map(|fact| fact.effects.due_change).collect();
    changes.retain(|change| !change.amount.is_zero());
    let upsert = ("INSERT INTO dues", "ON CONFLICT DO UPDATE SET due = due + excluded.due");
    insert_rows(connection, upsert, &changes, |mut row, change| {
        row.push_bind(i64::from(change.party)).push_bind(change.amount.0 * sign);
    })
    .await?;
    Ok(())
}
