//! Delivered goods that have an expiry date.

use roshid_outbox::rows::insert_rows;
use sqlx::SqliteConnection;

use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection};
use crate::error::Result;

pub(super) struct Batches;

impl Projection for Batches {
    const TABLES: &'static [ProjectedTable] = &[ProjectedTable::new("batches")];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        let mut rows = Vec::new();
        for ProjectedRecord { seq, effects, .. } in &batch.facts {
            for received in &effects.batches {
                rows.extend(effects.stock_changes.get(received.line_index).map(|change| (*seq, received, change)));
            }
        }
        insert_rows(connection, ("INSERT INTO batches", ""), &rows, |mut row, (seq, received, change)| {
            row.push_bind(seq).push_bind(received.line_index as i64).push_bind(change.product.0).push_bind(change.at);
            row.push_bind(received.name).push_bind(received.expiry.to_string()).push_bind(received.quantity.0);
        })
        .await?;
        Ok(())
    }

    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, _: i64) -> Result<()> {
        sqlx::query("DELETE FROM batches WHERE record = ?").bind(voided.seq).execute(connection).await?;
        Ok(())
    }
}
