//! Reading the merged state of products, customers, suppliers, staff and settings.

use std::collections::HashMap;

use roshid_domain::records::{Edit, Entity};
use roshid_domain::text;
use sqlx::SqliteConnection;

use crate::error::{Error, Result};
use crate::sqlite::encode_id_list;

/// Those of `ids` that exist.
pub async fn get_states<E: Entity>(
    connection: &mut SqliteConnection,
    ids: &[E::Id],
) -> Result<HashMap<E::Id, Edit<E>>> {
    let select =
        sqlx::query_scalar("SELECT state FROM entities WHERE kind = ? AND id IN (SELECT value FROM json_each(?))");
    let rows: Vec<String> =
        select.bind(E::KIND_NAME).bind(encode_id_list(ids.iter().copied())).fetch_all(connection).await?;
    let mut states = HashMap::with_capacity(rows.len());
    for json in rows {
        let state: Edit<E> = serde_json::from_str(&json)?;
        states.insert(state.id, state);
    }
    Ok(states)
}

/// An empty state if `id` does not exist.
pub async fn get_state<E: Entity>(connection: &mut SqliteConnection, id: E::Id) -> Result<Edit<E>> {
    Ok(get_states(connection, &[id]).await?.remove(&id).unwrap_or_else(|| Edit::new_empty(id)))
}

/// Those of `ids` that exist.
pub async fn get_entities<E: Entity>(connection: &mut SqliteConnection, ids: &[E::Id]) -> Result<HashMap<E::Id, E>> {
    get_states::<E>(connection, ids).await?.into_iter().map(|(id, state)| Ok((id, state.to_entity()?))).collect()
}

pub async fn find_entity<E: Entity>(connection: &mut SqliteConnection, id: E::Id) -> Result<Option<E>> {
    Ok(get_entities(connection, &[id]).await?.remove(&id))
}

pub async fn get_entity<E: Entity>(connection: &mut SqliteConnection, id: E::Id) -> Result<E> {
    find_entity(connection, id).await?.ok_or_else(|| Error::new_not_found(E::KIND_NAME, id))
}

/// In order of id.
pub async fn list_states<E: Entity>(connection: &mut SqliteConnection) -> Result<Vec<Edit<E>>> {
    let select = sqlx::query_scalar("SELECT state FROM entities WHERE kind = ? ORDER BY id");
    let rows: Vec<String> = select.bind(E::KIND_NAME).fetch_all(connection).await?;
    rows.iter().map(|json| Ok(serde_json::from_str(json)?)).collect()
}

/// In order of id.
pub async fn list_entities<E: Entity>(connection: &mut SqliteConnection) -> Result<Vec<(E::Id, E)>> {
    list_states::<E>(connection).await?.iter().map(|state| Ok((state.id, state.to_entity()?))).collect()
}

/// Parses the `state` column.
pub(crate) fn parse_entity<E: Entity>(json: &str) -> Result<E> {
    Ok(serde_json::from_str::<Edit<E>>(json)?.to_entity()?)
}

/// The key by which products are sorted, and matched when they have no SKU.
pub fn normalize_product_name(name: &str, variant: &str) -> String {
    text::normalize_text(&format!("{name} {variant}"))
}

/// A phone number's last ten digits, which leaves out any country or trunk prefix.
pub fn normalize_phone(phone: &str) -> String {
    let digits: String = text::to_latin_digits(phone).chars().filter(char::is_ascii_digit).collect();
    digits[digits.len().saturating_sub(10)..].to_owned()
}
