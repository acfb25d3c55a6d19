//! The catalogue as a spreadsheet, which the import reads back.

use std::collections::HashSet;

use roshid_domain::records::{Pack, Product};
use roshid_domain::{ProductId, barcode};
use roshid_spreadsheets::{Grid, ProductRow, build_product_grid};
use roshid_store::entities::list_entities;
use roshid_store::stock::get_all_levels;
use roshid_store::{ReadTransaction, Result};

use crate::files::{Download, SheetFormat};
use crate::till::Till;

pub async fn export_products(till: &Till, format: SheetFormat) -> Result<Download> {
    let mut transaction = till.begin_manager_read().await?;
    let grid = read_product_grid(&mut transaction).await?;
    format.write_grid("products", grid, &transaction.settings().currency)
}

/// How a file names a pack's base product.
pub(super) fn get_file_reference(product: &Product) -> String {
    if product.sku.is_empty() { product.get_full_names().0 } else { product.sku.clone() }
}

/// A file holds each SKU once, so an archived product gives up one that has since been reused.
fn clear_reused_skus(products: &mut [(ProductId, Product)]) {
    let active = products.iter().filter(|(_, product)| !product.archived);
    let mut used_skus: HashSet<String> = active.map(|(_, product)| barcode::normalize_sku(&product.sku)).collect();
    for (_, product) in products {
        if product.archived && !used_skus.insert(barcode::normalize_sku(&product.sku)) {
            product.sku.clear();
        }
    }
}

pub(crate) async fn read_product_grid(transaction: &mut ReadTransaction<'_>) -> Result<Grid> {
    let mut products = list_entities::<Product>(transaction).await?;
    let levels = get_all_levels(transaction).await?;
    products.retain(|(_, product)| product.merged_into.is_none());
    clear_reused_skus(&mut products);
    let describe_pack = |pack: Pack| {
        let base_index = products.binary_search_by_key(&pack.of, |(id, _)| *id).ok()?;
        Some((get_file_reference(&products[base_index].1), pack.size))
    };
    let packs: Vec<_> = products.iter().map(|(_, product)| product.pack.and_then(describe_pack)).collect();
    let rows = products.into_iter().zip(packs).map(|((id, product), pack)| ProductRow {
        row: 0,
        name: Some(product.name),
        name_bn: Some(product.name_bn),
        variant: Some(product.variant),
        sku: Some(product.sku),
        category: Some(product.category),
        barcodes: Some(product.barcodes),
        aliases: Some(product.aliases),
        unit: Some(product.unit),
        price: Some(product.price),
        cost: Some(product.cost),
        tax_rate: Some(product.tax_rate),
        stock: levels.get(&id).copied(),
        low_stock: Some(product.low_stock),
        pack: Some(pack),
        favourite: Some(product.favourite),
        archived: Some(product.archived),
    });
    Ok(build_product_grid(&rows.collect::<Vec<_>>()))
}
