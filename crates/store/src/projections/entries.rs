//! One row for each fact, by which facts are listed and found. A void one keeps its row and its receipt number.

use roshid_outbox::rows::insert_rows;
use sqlx::SqliteConnection;

use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection};
use crate::aggregate::to_day_number;
use crate::error::Result;

pub(super) struct Entries;

impl Projection for Entries {
    const TABLES: &'static [ProjectedTable] = &[ProjectedTable::new("entries")];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        insert_entries(connection, &batch.facts, false).await?;
        insert_entries(connection, &batch.void_facts, true).await
    }

    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, _: i64) -> Result<()> {
        sqlx::query("UPDATE entries SET void = 1 WHERE record = ?").bind(voided.seq).execute(connection).await?;
        Ok(())
    }
}

async fn insert_entries(connection: &mut SqliteConnection, facts: &[ProjectedRecord<'_>], is_void: bool) -> Result<()> {
    insert_rows(connection, ("INSERT INTO entries", ""), facts, |mut row, ProjectedRecord { seq, record, effects }| {
        let number = effects.receipt.as_ref().map(|receipt| receipt.number);
        row.push_bind(seq).push_bind(record.kind().as_str());
        row.push_bind(record.till.0).push_bind(record.staff.map(i64::from));
        row.push_bind(record.at).push_bind(to_day_number(record.date));
        row.push_bind(effects.shift).push_bind(effects.original_sale);
        row.push_bind(effects.due_change.map(|change| i64::from(change.party)));
        row.push_bind(number.map(|number| number.get_series_prefix())).push_bind(number.map(|number| number.counter));
        row.push_bind(effects.amount.0).push_bind(effects.get_due_amount().0).push_bind(is_void);
    })
    .await?;
    Ok(())
}
