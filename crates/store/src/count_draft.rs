//! The stock count that is in progress on this till. It survives a restart.

use roshid_domain::records::StockLine;
use roshid_domain::{Millis, ProductId, Quantity};
use sqlx::SqliteConnection;

use crate::error::Result;
use crate::sqlite::encode_id_list;
use crate::stock::get_count_timings;
use crate::transaction::WriteTransaction;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CountMode {
    Add,
    Replace,
}

pub struct DraftLine {
    pub product: ProductId,
    pub counted: Quantity,
    /// The counted quantity less the stock level at that moment; `None` if the stock was not tracked.
    pub difference: Option<Quantity>,
}

/// Counts `quantity` of the base product `product`, as of now. Returns how many lines the draft then has.
pub async fn upsert_line(
    transaction: &mut WriteTransaction<'_>,
    product: ProductId,
    quantity: Quantity,
    mode: CountMode,
) -> Result<u32> {
    let timing = get_count_timings(transaction, &[product]).await?.remove(&product).unwrap_or_default();
    let upsert = "INSERT INTO count_draft_lines VALUES (?1, ?2, ?3, (SELECT stock FROM stocked_products WHERE id = ?1), ?5)
                  ON CONFLICT DO UPDATE SET quantity = ?2 + iif(?4, quantity, 0), at = ?3, expected = excluded.expected, supersedes = ?5";
    let upsert = sqlx::query(upsert).bind(product.0).bind(quantity.0).bind(timing.stock_at.unwrap_or(transaction.now));
    upsert
        .bind(mode == CountMode::Add)
        .bind(encode_id_list(timing.supersedes))
        .execute(transaction.connection())
        .await?;
    Ok(sqlx::query_scalar("SELECT count(*) FROM count_draft_lines").fetch_one(transaction.connection()).await?)
}

/// Last counted first.
pub async fn list_lines(connection: &mut SqliteConnection) -> Result<Vec<DraftLine>> {
    let select = "SELECT product, quantity, quantity - expected FROM count_draft_lines JOIN products ON id = product ORDER BY at DESC";
    let rows: Vec<(i64, i64, Option<i64>)> = sqlx::query_as(select).fetch_all(connection).await?;
    let lines = rows.into_iter().map(|(product, counted, difference)| DraftLine {
        product: ProductId(product),
        counted: Quantity(counted),
        difference: difference.map(Quantity),
    });
    Ok(lines.collect())
}

pub async fn delete_line(transaction: &mut WriteTransaction<'_>, product: ProductId) -> Result<()> {
    sqlx::query("DELETE FROM count_draft_lines WHERE product = ?")
        .bind(product.0)
        .execute(transaction.connection())
        .await?;
    Ok(())
}

/// Empties the draft, and returns the lines of its record. Duplicates merged into a product are counted with it, as zero.
pub async fn take_lines(transaction: &mut WriteTransaction<'_>) -> Result<Vec<StockLine>> {
    let take = "SELECT product, quantity, at, supersedes FROM count_draft_lines
                UNION ALL SELECT id, 0, at, '[]' FROM count_draft_lines JOIN products ON merged_into = product;
                DELETE FROM count_draft_lines";
    let rows: Vec<(i64, i64, Millis, String)> = sqlx::query_as(take).fetch_all(transaction.connection()).await?;
    let lines = rows.into_iter().map(|(product, quantity, at, supersedes)| StockLine {
        product: ProductId(product),
        quantity: Quantity(quantity),
        stock_at: Some(at),
        supersedes: serde_json::from_str(&supersedes).unwrap_or_default(),
        ..StockLine::default()
    });
    Ok(lines.collect())
}
