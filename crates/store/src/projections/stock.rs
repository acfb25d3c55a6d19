//! Each stock change, and each product's level under domain's stock rule.

use std::collections::{BTreeMap, BTreeSet};

use roshid_domain::stock::{StockCause, StockChange, StockLevel};
use roshid_domain::{Millis, ProductId, Quantity};
use roshid_outbox::rows::insert_rows;
use serde::Serialize;
use sqlx::SqliteConnection;

use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection, RecordSource};
use crate::error::Result;
use crate::sqlite::encode_id_list;

type Levels = BTreeMap<ProductId, StockLevel>;

/// The columns `product, at, record, line, quantity, counted, tracks` of `stock_moves`.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct MoveRow(i64, Millis, i64, usize, Quantity, bool, bool);

pub(super) struct Stock;

impl Projection for Stock {
    const TABLES: &'static [ProjectedTable] =
        &[ProjectedTable::new("stock_moves"), ProjectedTable::new("stock_redatings"), ProjectedTable::new("stock")];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        let (mut changes, mut rows) = (Vec::new(), Vec::new());
        for fact in &batch.facts {
            for (line, &change @ StockChange { product, at, quantity, cause }) in
                fact.effects.stock_changes.iter().enumerate()
            {
                changes.push(change);
                rows.push(MoveRow(
                    product.0,
                    at,
                    fact.seq,
                    line,
                    quantity,
                    cause == StockCause::Counted,
                    cause != StockCause::Moved,
                ));
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        rows.sort_unstable();
        let levels = calculate_levels(connection, &changes).await?;
        write_rows(connection, &rows, &levels).await?;
        apply_redatings(connection, batch).await
    }

    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, _: i64) -> Result<()> {
        let products = encode_id_list(voided.effects.stock_changes.iter().map(|change| change.product));
        let delete = "DELETE FROM stock_redatings WHERE record = ?1;
                      DELETE FROM stock_moves WHERE product IN (SELECT value FROM json_each(?2)) AND record = ?1";
        sqlx::query(delete).bind(voided.seq).bind(&products).execute(&mut *connection).await?;
        recompute_levels(connection, &products).await
    }
}

/// The levels of the products in `changes`, which are not stored yet, once those are applied.
async fn calculate_levels(connection: &mut SqliteConnection, changes: &[StockChange]) -> Result<Levels> {
    let products: BTreeSet<ProductId> = changes.iter().map(|change| change.product).collect();
    let mut levels = read_levels(connection, &encode_id_list(products)).await?;
    let stored_products: BTreeSet<ProductId> = levels.keys().copied().collect();
    let mut recounted = apply_counts(&mut levels, changes);
    recounted.retain(|product| stored_products.contains(product));
    if !recounted.is_empty() {
        let count_times = recounted.iter().filter_map(|product| Some((product.0, levels.get(product)?.counted_at)));
        let stored_movements = read_changes(connection, &count_times.collect::<Vec<_>>()).await?;
        apply_movements(&mut levels, &stored_movements);
    }
    apply_movements(&mut levels, changes);
    Ok(levels)
}

/// Returns the products whose latest count has changed. Counts are applied first, so that no movement is applied twice.
fn apply_counts(levels: &mut Levels, changes: &[StockChange]) -> BTreeSet<ProductId> {
    let mut recounted = BTreeSet::new();
    for count in changes.iter().filter(|change| change.cause == StockCause::Counted) {
        if levels.entry(count.product).or_default().apply_change(count.cause, count.at, count.quantity) {
            recounted.insert(count.product);
        }
    }
    recounted
}

fn apply_movements(levels: &mut Levels, changes: &[StockChange]) {
    for movement in changes.iter().filter(|change| change.cause != StockCause::Counted) {
        levels.entry(movement.product).or_default().apply_change(movement.cause, movement.at, movement.quantity);
    }
}

/// `products` is a JSON array of ids.
async fn read_levels(connection: &mut SqliteConnection, products: &str) -> Result<Levels> {
    let select = "SELECT json_group_array(json_array(product, quantity, tracked, counted_at, counted))
                  FROM json_each(?) CROSS JOIN stock ON product = value";
    let json: String = sqlx::query_scalar(select).bind(products).fetch_one(connection).await?;
    let rows: Vec<(i64, Quantity, u8, Millis, Quantity)> = serde_json::from_str(&json)?;
    let levels = rows.into_iter().map(|(product, quantity, tracked, counted_at, counted)| {
        (ProductId(product), StockLevel { quantity, is_tracked: tracked != 0, counted_at, counted })
    });
    Ok(levels.collect())
}

/// For each pair of a product and a time, the product's stored changes after that time.
async fn read_changes(connection: &mut SqliteConnection, start_times: &[(i64, Millis)]) -> Result<Vec<StockChange>> {
    let select = "SELECT json_group_array(json_array(product, at, quantity, counted, tracks))
                  FROM json_each(?) CROSS JOIN stock_moves ON product = value ->> 0 AND at > value ->> 1";
    let json: String =
        sqlx::query_scalar(select).bind(serde_json::to_string(start_times)?).fetch_one(connection).await?;
    let rows: Vec<(i64, Millis, Quantity, u8, u8)> = serde_json::from_str(&json)?;
    let changes = rows.into_iter().map(|(product, at, quantity, counted, tracks)| {
        let cause = match (counted, tracks) {
            (0, 0) => StockCause::Moved,
            (0, _) => StockCause::Received,
            _ => StockCause::Counted,
        };
        StockChange { product: ProductId(product), at, quantity, cause }
    });
    Ok(changes.collect())
}

/// Both tables are written by one query, since each query costs a sale a round trip to SQLite's thread.
async fn write_rows(connection: &mut SqliteConnection, moves: &[MoveRow], levels: &Levels) -> Result<()> {
    let level_rows: Vec<_> = levels
        .iter()
        .map(|(product, level)| (product.0, level.quantity, level.is_tracked, level.counted_at, level.counted))
        .collect();
    let write = "INSERT INTO stock_moves (product, at, record, line, quantity, counted, tracks)
                 SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6 FROM jsonb_each(?1);
                 REPLACE INTO stock SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each(?2)";
    let write = sqlx::query(write).bind(serde_json::to_string(moves)?).bind(serde_json::to_string(&level_rows)?);
    write.execute(connection).await?;
    Ok(())
}

/// A count and the movement that it supersedes may arrive in either order.
async fn apply_redatings(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
    let mut redatings = Vec::new();
    for fact in &batch.facts {
        redatings.extend(fact.effects.redatings.iter().map(|redating| (fact.seq, redating)));
    }
    if batch.source == RecordSource::Local && redatings.is_empty() {
        return Ok(());
    }
    insert_rows(connection, ("INSERT OR IGNORE INTO stock_redatings", ""), &redatings, |mut row, (seq, redating)| {
        row.push_bind(redating.product.0).push_bind(redating.recorded_at);
        row.push_bind(seq).push_bind(redating.effective_at);
    })
    .await?;
    let select = "SELECT DISTINCT product FROM stock_redatings CROSS JOIN stock_moves AS move USING (product)
                  WHERE move.at = stock_redatings.recorded_at AND move.recorded_at IS NULL";
    let mut products: Vec<i64> = sqlx::query_scalar(select).fetch_all(&mut *connection).await?;
    products.extend(redatings.iter().map(|(_, redating)| redating.product.0));
    if products.is_empty() { Ok(()) } else { recompute_levels(connection, &encode_id_list(products)).await }
}

/// Dates the changes of `products`, a JSON array of ids, by the stored redatings, and derives their levels again.
async fn recompute_levels(connection: &mut SqliteConnection, products: &str) -> Result<()> {
    let redate = "UPDATE stock_moves AS move SET (at, recorded_at) = (
                    SELECT coalesce(min(effective_at), move.recorded_at, move.at), min(redating.recorded_at)
                    FROM stock_redatings AS redating
                    WHERE redating.product = move.product AND redating.recorded_at = coalesce(move.recorded_at, move.at)
                  ) WHERE product IN (SELECT value FROM json_each(?1))
                    AND (recorded_at IS NOT NULL OR (product, at) IN (SELECT product, recorded_at FROM stock_redatings));
                  DELETE FROM stock WHERE product IN (SELECT value FROM json_each(?1)) RETURNING product";
    let cleared: Vec<i64> = sqlx::query_scalar(redate).bind(products).fetch_all(&mut *connection).await?;
    let start_times: Vec<_> = cleared.into_iter().map(|product| (product, Millis::MIN)).collect();
    let changes = read_changes(connection, &start_times).await?;
    let mut levels = Levels::new();
    apply_counts(&mut levels, &changes);
    apply_movements(&mut levels, &changes);
    write_rows(connection, &[], &levels).await
}
