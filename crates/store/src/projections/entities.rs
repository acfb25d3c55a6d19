//! Each entity's edits, merged into its state.

use std::collections::HashMap;

use roshid_domain::records::{Customer, Edit, Product, Record, Settings, Staff, Supplier};
use roshid_outbox::rows::insert_rows;
use sqlx::SqliteConnection;

use super::entity_indexes::{EntityChange, IndexedEntity};
use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection, clear_tables};
use crate::entities::get_states;
use crate::error::Result;
use crate::records::{RecordRow, StoredRecord};

pub(super) struct Entities;

impl Projection for Entities {
    const TABLES: &'static [ProjectedTable] = &[
        ProjectedTable::new("entities"),
        ProjectedTable::new("products"),
        ProjectedTable::new("product_codes"),
        ProjectedTable::new("customers"),
    ];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        merge_all_kinds(connection, &batch.edits, None).await
    }

    /// A merge cannot be undone, so the entity is derived again from its other edits.
    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, next_seq: i64) -> Result<()> {
        let Some(route_key) = &voided.effects.route_key else { return Ok(()) };
        let select = "SELECT seq, uuid, digest, bytes FROM records WHERE entity = ? AND seq < ?
                      AND (digest, uuid) NOT IN (SELECT digest, uuid FROM voided_records)";
        let rows: Vec<RecordRow> =
            sqlx::query_as(select).bind(route_key.id()).bind(next_seq).fetch_all(&mut *connection).await?;
        let stored: Vec<StoredRecord> = rows.into_iter().map(RecordRow::into_stored).collect::<Result<_>>()?;
        let other_edits: Vec<&Record> = stored.iter().flat_map(|stored| &stored.record).collect();
        merge_all_kinds(connection, &other_edits, Some(voided.record)).await
    }

    async fn clear(connection: &mut SqliteConnection) -> Result<()> {
        let invalidate_caches = "UPDATE till SET shop_version = shop_version + 1,
                                 products_version = products_version + 1, customers_version = customers_version + 1";
        sqlx::query(invalidate_caches).execute(&mut *connection).await?;
        clear_tables(connection, Self::TABLES).await
    }
}

async fn merge_all_kinds(
    connection: &mut SqliteConnection,
    records: &[&Record],
    voided: Option<&Record>,
) -> Result<()> {
    merge_edits::<Product>(connection, records, voided).await?;
    merge_edits::<Customer>(connection, records, voided).await?;
    merge_edits::<Supplier>(connection, records, voided).await?;
    merge_edits::<Staff>(connection, records, voided).await?;
    merge_edits::<Settings>(connection, records, voided).await
}

/// Merges those of `records` that edit an `E` into their entities. The entity of `voided` starts from an empty state.
async fn merge_edits<E: IndexedEntity>(
    connection: &mut SqliteConnection,
    records: &[&Record],
    voided: Option<&Record>,
) -> Result<()> {
    let edits: Vec<&Edit<E>> = records.iter().filter_map(|record| E::get_edit(&record.body)).collect();
    let reset_id = voided.and_then(|record| E::get_edit(&record.body)).map(|edit| edit.id);
    let mut ids: Vec<E::Id> = edits.iter().map(|edit| edit.id).chain(reset_id).collect();
    if ids.is_empty() {
        return Ok(());
    }
    ids.sort_unstable_by_key(|id| Into::<i64>::into(*id));
    ids.dedup();
    let mut states = get_states::<E>(connection, &ids).await?;
    let mut previous: HashMap<E::Id, E> =
        states.iter().map(|(id, state)| Ok((*id, state.to_entity()?))).collect::<Result<_>>()?;
    states.extend(reset_id.map(|id| (id, Edit::new_empty(id))));
    for edit in edits {
        states.entry(edit.id).or_insert_with(|| Edit::new_empty(edit.id)).merge(edit);
    }
    let (mut rows, mut changes) = (Vec::new(), Vec::new());
    for state in ids.iter().filter_map(|id| states.get(id)) {
        rows.push((state.id.into(), serde_json::to_string(state)?));
        changes.push(EntityChange { id: state.id, before: previous.remove(&state.id), after: state.to_entity()? });
    }
    insert_rows(connection, ("REPLACE INTO entities", ""), &rows, |mut row, (id, state): &(i64, String)| {
        row.push_bind(E::KIND_NAME).push_bind(id).push_bind(state);
    })
    .await?;
    E::update_indexes(connection, &changes).await?;
    if let Some(id) = reset_id.filter(|id| states.get(id).is_some_and(|state| state.fields.is_empty())) {
        let delete = "DELETE FROM entities WHERE kind = ?1 AND id = ?2;
                      DELETE FROM products WHERE ?1 = 'product' AND id = ?2;
                      DELETE FROM customers WHERE ?1 = 'customer' AND id = ?2";
        sqlx::query(delete).bind(E::KIND_NAME).bind(id.into()).execute(connection).await?;
    }
    Ok(())
}
