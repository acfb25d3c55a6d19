//! Finding and listing products.

use roshid_domain::records::Product;
use roshid_domain::{Money, ProductId, Quantity, barcode, text};
use serde::{Deserialize, Serialize};
use sqlx::{QueryBuilder, SqliteConnection};
use ts_rs::TS;

use crate::entities::{get_entity, parse_entity};
use crate::error::{Error, Result};
use crate::search_cache::SearchSource;
use crate::sqlite::encode_id_list;
use crate::transaction::ReadTransaction;

const SEARCH_SELECT: &str = "SELECT json_group_array(id), group_concat(search, char(10)), group_concat(favourite, '')
                             FROM products NOT INDEXED WHERE NOT archived";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CostVisibility {
    Shown,
    Hidden,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProductView {
    pub id: ProductId,
    /// A cashier gets no cost.
    #[serde(flatten)]
    pub product: Product,
    /// In this product's own units; `null` if it was never counted or received.
    pub stock: Option<Quantity>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProductStatusFilter {
    #[default]
    All,
    Favourite,
    /// At or below its low-stock level, or out of stock: the list to reorder from.
    LowStock,
    NoCost,
    /// Added at the counter, and not yet looked over.
    Provisional,
    Archived,
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields = nullable)]
pub struct ProductFilter {
    /// Matches come best first. Otherwise the order is by name.
    pub text: Option<String>,
    pub category: Option<String>,
    pub status: Option<ProductStatusFilter>,
    /// Only these.
    pub ids: Option<Vec<ProductId>>,
}

/// The price and the cost of a product that has a price.
pub struct ProductPrice {
    pub id: ProductId,
    pub price: Money,
    pub cost: Option<Money>,
}

fn to_product_ids(ids: Vec<i64>) -> Vec<ProductId> {
    ids.into_iter().map(ProductId).collect()
}

/// The products that a SKU or barcode names. Archived ones count only if no other has the code.
pub async fn find_by_code(connection: &mut SqliteConnection, code: &str) -> Result<Vec<(ProductId, Product)>> {
    let select = "SELECT id, state FROM entities WHERE kind = 'product' AND id IN (
                    SELECT product FROM product_codes WHERE (code = ? AND is_sku = 1) OR (code IN (?, ?) AND is_sku = 0))";
    let select = sqlx::query_as(select).bind(barcode::normalize_sku(code));
    let select = select.bind(barcode::normalize_barcode(code)).bind(barcode::expand_upc_e(code));
    let rows: Vec<(i64, String)> = select.fetch_all(&mut *connection).await?;
    let mut products: Vec<(ProductId, Product)> =
        rows.iter().map(|(id, state)| Ok((ProductId(*id), parse_entity(state)?))).collect::<Result<_>>()?;
    if products.iter().any(|(_, product)| !product.archived) {
        products.retain(|(_, product)| !product.archived);
    } else if products.iter().any(|(_, product)| product.merged_into.is_some()) {
        let select =
            "SELECT DISTINCT coalesce(merged_into, id) FROM products WHERE id IN (SELECT value FROM json_each(?))";
        let select = sqlx::query_scalar(select).bind(encode_id_list(products.drain(..).map(|(id, _)| id)));
        for survivor in to_product_ids(select.fetch_all(&mut *connection).await?) {
            products.push((survivor, get_entity(connection, survivor).await?));
        }
    }
    Ok(products)
}

/// Best first. A SKU or barcode outranks any name.
pub async fn search_product_ids(
    transaction: &mut ReadTransaction<'_>,
    query: &str,
    limit: usize,
) -> Result<Vec<ProductId>> {
    let by_code = find_by_code(transaction, query).await?.into_iter().filter(|(_, product)| !product.archived);
    let mut ids: Vec<ProductId> = by_code.map(|(id, _)| id).collect();
    let source = SearchSource { select: SEARCH_SELECT, version: transaction.till_state.products_version };
    let mut by_name =
        to_product_ids(transaction.store.product_index.search_ids(transaction, source, query, limit).await?);
    by_name.retain(|id| !ids.contains(id));
    ids.extend(by_name);
    ids.truncate(limit);
    Ok(ids)
}

/// In the order of `ids`.
pub async fn list_product_views(
    connection: &mut SqliteConnection,
    ids: &[ProductId],
    costs: CostVisibility,
) -> Result<Vec<ProductView>> {
    let select = "SELECT entities.id, state, (SELECT stock FROM stocked_products WHERE id = requested.value)
                  FROM json_each(?) AS requested CROSS JOIN entities ON kind = 'product' AND entities.id = requested.value";
    let rows: Vec<(i64, String, Option<i64>)> =
        sqlx::query_as(select).bind(encode_id_list(ids.iter().copied())).fetch_all(connection).await?;
    let views = rows.into_iter().map(|(id, state, base_stock)| {
        let mut product: Product = parse_entity(&state)?;
        product.cost = product.cost.filter(|_| costs == CostVisibility::Shown);
        let pack_size = product.pack.map_or(Quantity::ONE, |pack| pack.size);
        let stock = base_stock.map(|stock| Quantity(stock).multiply_ratio(Quantity::ONE.0, pack_size.0));
        Ok(ProductView { id: ProductId(id), stock, product })
    });
    views.collect()
}

pub async fn get_product_view(
    connection: &mut SqliteConnection,
    id: ProductId,
    costs: CostVisibility,
) -> Result<ProductView> {
    list_product_views(connection, &[id], costs).await?.pop().ok_or_else(|| Error::new_not_found("product", id))
}

/// Every product that matches `filter`, in its order.
pub async fn list_matching_ids(
    transaction: &mut ReadTransaction<'_>,
    filter: &ProductFilter,
) -> Result<Vec<ProductId>> {
    let status = filter.status.unwrap_or_default();
    let query = filter.text.as_deref().unwrap_or_default().trim();
    let is_ranked = !query.is_empty() && status != ProductStatusFilter::Archived;
    let mut select = QueryBuilder::new("SELECT json_group_array(id) FROM (SELECT products.id FROM ");
    if is_ranked {
        let ranked_ids = search_product_ids(transaction, query, usize::MAX).await?;
        if status == ProductStatusFilter::All && filter.category.is_none() && filter.ids.is_none() {
            return Ok(ranked_ids);
        }
        select.push("json_each(").push_bind(encode_id_list(ranked_ids)).push(") AS ranked CROSS JOIN ");
    }
    // Each condition is spelled so that SQLite uses the partial index that serves it.
    select.push(match status {
        ProductStatusFilter::All if filter.category.is_some() => "products WHERE NOT archived",
        ProductStatusFilter::All => "products WHERE archived = 0",
        ProductStatusFilter::Favourite => "products WHERE favourite AND NOT archived",
        ProductStatusFilter::LowStock => {
            "stocked_products AS products WHERE NOT archived AND base = products.id AND stock <= coalesce(low_stock, 0)"
        }
        ProductStatusFilter::NoCost => "products WHERE NOT archived AND cost IS NULL",
        ProductStatusFilter::Provisional => "products WHERE provisional AND NOT archived",
        ProductStatusFilter::Archived => "products WHERE archived = 1 AND merged_into IS NULL",
    });
    if status == ProductStatusFilter::Archived {
        select.push(" AND instr(search, ").push_bind(text::normalize_text(query)).push(") > 0");
    }
    if let Some(category) = &filter.category {
        select.push(if category.is_empty() { " AND category = " } else { " AND category != '' AND category = " });
        select.push_bind(category);
    }
    if let Some(ids) = &filter.ids {
        select.push(" AND products.id IN (SELECT value FROM json_each(");
        select.push_bind(encode_id_list(ids.iter().copied())).push("))");
    }
    select.push(if is_ranked { " AND products.id = ranked.value)" } else { " ORDER BY name)" });
    let json: String = select.build_query_scalar().fetch_one(transaction.connection()).await?;
    Ok(to_product_ids(serde_json::from_str(&json)?))
}

/// A category's products by name. With no `category`: the favourites or, until there are any, the first products.
pub async fn list_tile_ids(
    connection: &mut SqliteConnection,
    category: Option<&str>,
    limit: u32,
) -> Result<Vec<ProductId>> {
    let select = match category {
        Some(_) => {
            "SELECT id FROM products WHERE category = ?1 AND category != '' AND NOT archived ORDER BY name LIMIT ?2"
        }
        None => "SELECT id FROM products WHERE favourite AND NOT archived ORDER BY name LIMIT ?2",
    };
    let mut ids: Vec<i64> = sqlx::query_scalar(select).bind(category).bind(limit).fetch_all(&mut *connection).await?;
    if ids.is_empty() && category.is_none() {
        let select = sqlx::query_scalar("SELECT id FROM products WHERE archived = 0 ORDER BY name LIMIT ?");
        ids = select.bind(limit).fetch_all(connection).await?;
    }
    Ok(to_product_ids(ids))
}

pub async fn list_categories(connection: &mut SqliteConnection) -> Result<Vec<String>> {
    // A skip scan: it seeks from each category to the next, rather than reading every product.
    let select = "WITH RECURSIVE categories (name) AS (SELECT '' UNION ALL
                    SELECT (SELECT min(category) FROM products WHERE category > categories.name AND category != '' AND NOT archived)
                    FROM categories WHERE name IS NOT NULL)
                  SELECT name FROM categories WHERE name != '' LIMIT 1000";
    Ok(sqlx::query_scalar(select).fetch_all(connection).await?)
}

/// Those of `ids` that have a price, in that order.
pub async fn list_prices(connection: &mut SqliteConnection, ids: &[ProductId]) -> Result<Vec<ProductPrice>> {
    let select = "SELECT json_group_array(json_array(products.id, price, cost)) FROM json_each(?) AS requested
                  CROSS JOIN products ON products.id = requested.value WHERE price IS NOT NULL";
    let json: String =
        sqlx::query_scalar(select).bind(encode_id_list(ids.iter().copied())).fetch_one(connection).await?;
    let rows: Vec<(i64, Money, Option<Money>)> = serde_json::from_str(&json)?;
    Ok(rows.into_iter().map(|(id, price, cost)| ProductPrice { id: ProductId(id), price, cost }).collect())
}

/// The packs that share the stock of any of `base_ids`.
pub async fn list_pack_ids(connection: &mut SqliteConnection, base_ids: &[ProductId]) -> Result<Vec<ProductId>> {
    let select =
        sqlx::query_scalar("SELECT id FROM products WHERE base != id AND base IN (SELECT value FROM json_each(?))");
    Ok(to_product_ids(select.bind(encode_id_list(base_ids.iter().copied())).fetch_all(connection).await?))
}

/// The duplicates that were merged into any of `survivor_ids`.
pub async fn list_merged_ids(connection: &mut SqliteConnection, survivor_ids: &[ProductId]) -> Result<Vec<ProductId>> {
    let select = sqlx::query_scalar("SELECT id FROM products WHERE merged_into IN (SELECT value FROM json_each(?))");
    Ok(to_product_ids(select.bind(encode_id_list(survivor_ids.iter().copied())).fetch_all(connection).await?))
}

/// Whether a product other than `id`, and not archived, has `sku`.
pub async fn is_sku_taken(connection: &mut SqliteConnection, id: ProductId, sku: &str) -> Result<bool> {
    let select = "SELECT 1 FROM product_codes JOIN products ON id = product WHERE code = ? AND is_sku = 1 AND id != ? AND NOT archived";
    Ok(sqlx::query(select).bind(barcode::normalize_sku(sku)).bind(id.0).fetch_optional(connection).await?.is_some())
}
