//! Finds the incoming records whose keys are in the log already, and repairs damaged rows from them.

use std::collections::HashMap;

use roshid_domain::{Digest, ShopId};
use roshid_protocol::Acknowledgement;
use sea_query::{Expr, ExprTrait, Query};
use uuid::Uuid;

use super::diagnosis::{Diagnosis, SearchBudget};
use super::incoming::IncomingRecord;
use super::quarantine::apply_diagnosis;
use super::stored::StoredDigest;
use crate::database::DatabaseConnection;
use crate::error::Result;
use crate::shop::Shop;

#[derive(sqlx::FromRow)]
struct LoggedKey {
    id: i64,
    uuid: Uuid,
    #[sqlx(try_from = "StoredDigest")]
    digest: Digest,
    byte_count: i64,
}

/// The original acknowledgements for those of `keys` that are in the locked shop's log. A batch of new records costs
/// one lookup.
pub async fn find_acknowledgements(
    connection: &mut DatabaseConnection,
    shop: &mut Shop,
    records: &[IncomingRecord],
    keys: &[Uuid],
) -> Result<HashMap<Uuid, Acknowledgement>> {
    let mut select = Query::select();
    select
        .columns(["id", "uuid", "digest"])
        .expr_as(Expr::cust("CAST(LENGTH(bytes) AS BIGINT)"), "byte_count")
        .from("records")
        // "+ 0" keeps a planner from scanning the shop's whole log by the primary key.
        .and_where(Expr::cust("shop + 0").eq(shop.id.0));
    let rows: Vec<LoggedKey> = connection.select_by_keys(&select, "uuid", keys).await?;
    let mut acknowledgements = HashMap::with_capacity(keys.len());
    for &LoggedKey { id, uuid, digest, .. } in &rows {
        acknowledgements.insert(uuid, Acknowledgement { id, uuid, digest });
    }
    if rows.is_empty() {
        return Ok(acknowledgements);
    }
    let mut budget = SearchBudget::new();
    for (row, incoming) in list_mismatched_rows(connection, shop.id, &rows, records).await? {
        let diagnosis = Diagnosis::new(connection, shop.id, row.id, Some(&incoming.bytes), &mut budget).await?;
        apply_diagnosis(connection, shop, &diagnosis).await?;
        acknowledgements.insert(row.uuid, Acknowledgement { id: row.id, uuid: row.uuid, digest: diagnosis.digest });
    }
    Ok(acknowledgements)
}

/// The rows that agree with their incoming record in only one of digest and bytes, or whose bytes are empty.
async fn list_mismatched_rows<'a>(
    connection: &mut DatabaseConnection,
    shop: ShopId,
    rows: &'a [LoggedKey],
    records: &'a [IncomingRecord],
) -> Result<Vec<(&'a LoggedKey, &'a IncomingRecord)>> {
    let rows: HashMap<Uuid, &LoggedKey> = rows.iter().map(|row| (row.uuid, row)).collect();
    let mut pairs: Vec<_> =
        records.iter().filter_map(|incoming| Some((*rows.get(&incoming.key?)?, incoming))).collect();
    // One pair for each row, preferring the incoming record with the row's digest.
    pairs.sort_by_key(|(row, incoming)| (row.id, row.digest != incoming.digest));
    pairs.dedup_by_key(|(row, _)| row.id);

    // Only rows of their incoming record's length are read, so this reads no more bytes than the request holds.
    let comparable = pairs.iter().filter(|(row, incoming)| usize::try_from(row.byte_count) == Ok(incoming.bytes.len()));
    let ids: Vec<i64> = comparable.map(|(row, _)| row.id).collect();
    let mut select = Query::select();
    select.columns(["id", "bytes"]).from("records").and_where(Expr::col("shop").eq(shop.0));
    let stored: Vec<(i64, Vec<u8>)> = connection.select_by_keys(&select, "id", &ids).await?;
    let stored: HashMap<i64, Vec<u8>> = stored.into_iter().collect();
    pairs.retain(|(row, incoming)| {
        let has_same_bytes = stored.get(&row.id).is_some_and(|bytes| *bytes == incoming.bytes);
        row.byte_count == 0 || has_same_bytes != (row.digest == incoming.digest)
    });
    Ok(pairs)
}
