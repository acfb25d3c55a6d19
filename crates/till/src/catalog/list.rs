//! Finding products: by code, by name, as tiles, and as a manager's filtered list.

use roshid_domain::{ProductId, Quantity};
use roshid_reports::MAX_PAGE_SIZE;
use roshid_store::Result;
use roshid_store::products::{self, CostVisibility, list_product_views, search_product_ids};
pub use roshid_store::products::{ProductFilter, ProductStatusFilter, ProductView};
use serde::Serialize;
use ts_rs::TS;

use crate::till::Till;

/// More results than fit on the screen are not worth ranking.
pub const MAX_SEARCH_RESULTS: usize = 20;
/// Tiles are for a shop's everyday goods. The rest are found by typing.
const MAX_TILES: u32 = 120;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProductTiles {
    pub categories: Vec<String>,
    pub products: Vec<ProductView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProductList {
    pub products: Vec<ListedProduct>,
    /// How many match in all.
    pub count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ListedProduct {
    #[serde(flatten)]
    pub view: ProductView,
    /// If it is low: how much brings it to twice its low-stock level.
    pub reorder: Option<Quantity>,
}

/// Best first. A SKU or barcode outranks any name.
pub async fn search_products(till: &Till, query: &str) -> Result<Vec<ProductView>> {
    let (mut transaction, user) = till.begin_read().await?;
    let ids = search_product_ids(&mut transaction, query, MAX_SEARCH_RESULTS).await?;
    list_product_views(&mut transaction, &ids, user.get_cost_visibility()).await
}

pub async fn find_products_by_code(till: &Till, code: &str) -> Result<Vec<ProductView>> {
    let (mut transaction, user) = till.begin_read().await?;
    let ids: Vec<ProductId> =
        products::find_by_code(&mut transaction, code).await?.into_iter().map(|(id, _)| id).collect();
    list_product_views(&mut transaction, &ids, user.get_cost_visibility()).await
}

/// Builds the search index now, so that no keystroke has to.
pub async fn build_search_index(till: &Till) -> Result<()> {
    let (mut transaction, _) = till.begin_read_unauthenticated().await?;
    search_product_ids(&mut transaction, "", 0).await.map(drop)
}

/// A category's products by name. With no `category`: the favourites or, until there are any, the first products.
pub async fn list_product_tiles(till: &Till, category: Option<&str>) -> Result<ProductTiles> {
    let (mut transaction, user) = till.begin_read().await?;
    let ids = products::list_tile_ids(&mut transaction, category, MAX_TILES).await?;
    Ok(ProductTiles {
        categories: products::list_categories(&mut transaction).await?,
        products: list_product_views(&mut transaction, &ids, user.get_cost_visibility()).await?,
    })
}

pub async fn get_product(till: &Till, id: ProductId) -> Result<ProductView> {
    let (mut transaction, user) = till.begin_read().await?;
    products::get_product_view(&mut transaction, id, user.get_cost_visibility()).await
}

pub async fn list_products(till: &Till, filter: &ProductFilter, offset: usize, limit: u32) -> Result<ProductList> {
    let mut transaction = till.begin_manager_read().await?;
    let ids = products::list_matching_ids(&mut transaction, filter).await?;
    let page_ids: Vec<ProductId> = ids.iter().skip(offset).take(limit.min(MAX_PAGE_SIZE) as usize).copied().collect();
    let views = list_product_views(&mut transaction, &page_ids, CostVisibility::Shown).await?;
    let products = views.into_iter().map(|view| ListedProduct { reorder: calculate_reorder_quantity(&view), view });
    Ok(ProductList { products: products.collect(), count: ids.len() })
}

fn calculate_reorder_quantity(view: &ProductView) -> Option<Quantity> {
    let (stock, low_stock) = view.stock.zip(view.product.low_stock)?;
    (stock <= low_stock).then(|| low_stock + low_stock - stock)
}

pub async fn list_categories(till: &Till) -> Result<Vec<String>> {
    let (mut transaction, _) = till.begin_read().await?;
    products::list_categories(&mut transaction).await
}
