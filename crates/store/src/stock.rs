//! Reading stock levels, and dating new changes so that a wrong clock cannot reorder them around a count.

use std::collections::HashMap;

use roshid_domain::records::Line;
use roshid_domain::{Millis, ProductId, Quantity};
use sqlx::SqliteConnection;

use crate::error::Result;
use crate::sqlite::encode_id_list;
use crate::transaction::ReadTransaction;

/// A change that is dated further ahead than this was dated by a wrong clock, not by ordinary skew between tills.
const MAX_CLOCK_SKEW: Millis = 60_000;
/// A prime, by which the time is reduced to an offset that differs from one movement to the next.
const OFFSET_MODULUS: Millis = 1_000_003;

/// When a count of one product takes effect.
#[derive(Debug, Default)]
pub struct CountTiming {
    /// Later than now, if a change that this till has seen is.
    pub stock_at: Option<Millis>,
    pub supersedes: Vec<Millis>,
}

fn parse_levels(json: &str) -> Result<HashMap<ProductId, Quantity>> {
    let rows: Vec<(i64, Quantity)> = serde_json::from_str(json)?;
    Ok(rows.into_iter().map(|(id, level)| (ProductId(id), level)).collect())
}

/// The levels of those of `base_ids` whose stock is tracked.
pub async fn get_levels(
    connection: &mut SqliteConnection,
    base_ids: &[ProductId],
) -> Result<HashMap<ProductId, Quantity>> {
    let select = "SELECT json_group_array(json_array(id, stock)) FROM stocked_products
                  WHERE id IN (SELECT value FROM json_each(?)) AND stock IS NOT NULL";
    let json: String =
        sqlx::query_scalar(select).bind(encode_id_list(base_ids.iter().copied())).fetch_one(connection).await?;
    parse_levels(&json)
}

/// The level of every product whose stock is tracked, and that is not a pack.
pub async fn get_all_levels(connection: &mut SqliteConnection) -> Result<HashMap<ProductId, Quantity>> {
    let select =
        "SELECT json_group_array(json_array(id, stock)) FROM stocked_products WHERE stock IS NOT NULL AND base = id";
    parse_levels(&sqlx::query_scalar::<_, String>(select).fetch_one(connection).await?)
}

/// For those of `products` whose latest count is dated now or later, a time after that count.
pub async fn get_movement_times(
    transaction: &mut ReadTransaction<'_>,
    products: &[ProductId],
) -> Result<HashMap<ProductId, Millis>> {
    let now = transaction.now;
    if now > transaction.till_state.last_counted_at {
        return Ok(HashMap::new());
    }
    let select = "SELECT product, counted_at FROM stock WHERE product IN (SELECT value FROM json_each(?1)) AND counted_at >= ?2
                  UNION ALL SELECT product, at FROM count_draft_lines WHERE product IN (SELECT value FROM json_each(?1)) AND at >= ?2
                  ORDER BY 2";
    let select = sqlx::query_as(select).bind(encode_id_list(products.iter().copied())).bind(now);
    let counts: Vec<(i64, Millis)> = select.fetch_all(transaction.connection()).await?;
    let times = counts.into_iter().map(|(product, counted_at)| {
        // A later count supersedes changes by their times, so those that follow a future count must not share one.
        let offset = if counted_at > now + MAX_CLOCK_SKEW { now % OFFSET_MODULUS } else { 0 };
        (ProductId(product), counted_at + 1 + offset)
    });
    Ok(times.collect())
}

/// Sets each line's `stock_at` from `get_movement_times`.
pub async fn assign_stock_times(transaction: &mut ReadTransaction<'_>, lines: Vec<&mut Line>) -> Result<()> {
    let products: Vec<ProductId> = lines.iter().map(|line| line.get_base_quantity().0).collect();
    let times = get_movement_times(transaction, &products).await?;
    for (line, product) in lines.into_iter().zip(products) {
        line.stock_at = times.get(&product).copied();
    }
    Ok(())
}

/// A count must come after every change that this till has seen. Products for which now is late enough are left out.
pub async fn get_count_timings(
    transaction: &mut ReadTransaction<'_>,
    products: &[ProductId],
) -> Result<HashMap<ProductId, CountTiming>> {
    let now = transaction.now;
    let select = "SELECT DISTINCT product, at, coalesce(recorded_at, at) FROM stock_moves
                  WHERE product IN (SELECT value FROM json_each(?)) AND at >= ? ORDER BY 1, 2";
    let select = sqlx::query_as(select).bind(encode_id_list(products.iter().copied())).bind(now);
    let changes: Vec<(i64, Millis, Millis)> = select.fetch_all(transaction.connection()).await?;
    let mut timings = HashMap::<ProductId, CountTiming>::new();
    for (product, at, recorded_at) in changes {
        let timing = timings.entry(ProductId(product)).or_default();
        if at > now + MAX_CLOCK_SKEW {
            timing.supersedes.push(recorded_at);
        } else {
            timing.stock_at = Some(at + 1);
        }
    }
    Ok(timings)
}
