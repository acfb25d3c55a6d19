//! The references of card and mobile payments, so that a repeated one can be pointed out.

use roshid_domain::barcode::normalize_sku;
use roshid_outbox::rows::insert_rows;
use sqlx::SqliteConnection;

use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection};
use crate::error::Result;

pub(super) struct TenderReferences;

impl Projection for TenderReferences {
    const TABLES: &'static [ProjectedTable] = &[ProjectedTable::new("tender_references")];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        let mut rows = Vec::new();
        for fact in &batch.facts {
            let movements = fact.effects.tender_movements.iter().filter(|movement| !movement.reference.is_empty());
            rows.extend(movements.map(|movement| (fact.seq, movement)));
        }
        insert_rows(connection, ("INSERT OR IGNORE INTO tender_references", ""), &rows, |mut row, (seq, movement)| {
            row.push_bind(normalize_sku(movement.reference)).push_bind(movement.method).push_bind(seq);
        })
        .await?;
        Ok(())
    }

    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, _: i64) -> Result<()> {
        sqlx::query("DELETE FROM tender_references WHERE record = ?").bind(voided.seq).execute(connection).await?;
        Ok(())
    }
}
