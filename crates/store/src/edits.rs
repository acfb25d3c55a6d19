//! Changing entities, as edit records that name only the fields that differ.

use std::collections::HashMap;

use rayon::prelude::*;
use roshid_domain::records::{Body, Edit, Entity, Envelope};
use roshid_outbox::queue;

use crate::entities::get_state;
use crate::error::Result;
use crate::records::RecordRow;
use crate::sqlite::encode_id_list;
use crate::transaction::{MIN_RECORDS_PER_THREAD, WriteTransaction};

/// A large change is written this many records at a time, so that the same few megabytes serve for all of it.
const CHUNK_SIZE: usize = 2000;

pub struct EntityUpdate<E: Entity> {
    pub state: Edit<E>,
    pub target: E,
}

/// Applies `change` to the entity `id`, or to a default one if there is none. Returns the result.
pub async fn update_entity<E: Entity>(
    transaction: &mut WriteTransaction<'_>,
    id: E::Id,
    change: impl FnOnce(&mut E),
) -> Result<E>
where
    Edit<E>: Into<Body>,
{
    try_update_entity(transaction, id, |entity| {
        change(entity);
        Ok(())
    })
    .await
}

/// Like `update_entity`, for a `change` that can fail.
pub async fn try_update_entity<E: Entity>(
    transaction: &mut WriteTransaction<'_>,
    id: E::Id,
    change: impl FnOnce(&mut E) -> Result<()>,
) -> Result<E>
where
    Edit<E>: Into<Body>,
{
    let state = get_state::<E>(transaction, id).await?;
    let mut target = state.to_entity()?;
    change(&mut target)?;
    update_entities(transaction, vec![EntityUpdate { state, target: target.clone() }]).await?;
    Ok(target)
}

/// Returns how many entities changed. Earlier edits that cannot have reached the server collapse into the new ones.
pub async fn update_entities<E: Entity>(
    transaction: &mut WriteTransaction<'_>,
    updates: Vec<EntityUpdate<E>>,
) -> Result<usize>
where
    Edit<E>: Into<Body>,
{
    let (mut updates, mut changed_count, now) = (updates.into_iter().peekable(), 0, transaction.now);
    while updates.peek().is_some() {
        let chunk: Vec<_> = updates.by_ref().take(CHUNK_SIZE).collect();
        let diffs = chunk
            .par_iter()
            .with_min_len(MIN_RECORDS_PER_THREAD)
            .map(|update| update.state.diff_to(&update.target, now));
        let edits: Vec<Option<Edit<E>>> = diffs.collect::<roshid_domain::Result<_>>()?;
        let mut route_keys = Vec::new();
        for (EntityUpdate { state, .. }, edit) in chunk.iter().zip(&edits) {
            if edit.is_some() && !state.fields.is_empty() {
                route_keys.push(state.get_route_key().to_string());
            }
        }
        let unsent_edits = remove_unsent_edits::<E>(transaction, &route_keys).await?;
        for mut edit in edits.into_iter().flatten() {
            unsent_edits.get(&edit.id).into_iter().flatten().for_each(|unsent| edit.merge(unsent));
            transaction.add_body(transaction.store.generate_uuid(), edit);
            changed_count += 1;
        }
        if updates.peek().is_some() {
            transaction.write_pending_records().await?;
        }
    }
    Ok(changed_count)
}

async fn remove_unsent_edits<E: Entity>(
    transaction: &mut WriteTransaction<'_>,
    route_keys: &[String],
) -> Result<HashMap<E::Id, Vec<Edit<E>>>> {
    let mut unsent_edits: HashMap<_, Vec<_>> = HashMap::new();
    if route_keys.is_empty() {
        return Ok(unsent_edits);
    }
    let seqs = queue::collapse_entries(transaction, route_keys).await?;
    let delete = "DELETE FROM records WHERE seq IN (SELECT value FROM json_each(?)) RETURNING seq, uuid, digest, bytes";
    let rows: Vec<RecordRow> =
        sqlx::query_as(delete).bind(encode_id_list(seqs)).fetch_all(transaction.connection()).await?;
    for row in rows {
        let edit: Edit<E> = serde_json::from_str(Envelope::parse(&row.into_bytes()?)?.body.get())?;
        unsent_edits.entry(edit.id).or_default().push(edit);
    }
    Ok(unsent_edits)
}

/// Restates that `id` is neither merged nor archived. If another till has meanwhile merged the same two entities the
/// other way round, the later merge then wins entirely, and they cannot both be archived.
pub async fn mark_merge_survivor<E: Entity>(transaction: &mut WriteTransaction<'_>, id: E::Id) -> Result<()>
where
    Edit<E>: Into<Body>,
{
    let state = get_state::<E>(transaction, id).await?;
    let fields = [("merged_into", serde_json::Value::Null), ("archived", false.into())]
        .map(|(name, value)| (name.to_owned(), state.build_next_version(name, value, transaction.now)));
    transaction.add_body(transaction.store.generate_uuid(), Edit::<E> { id, fields: fields.into() });
    Ok(())
}
