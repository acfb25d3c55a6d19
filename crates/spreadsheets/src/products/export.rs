//! Converting products to rows of a grid.

use super::product_row::{OPEN_PRICE_NAMES, ProductRow, UNIT_NAMES};
use crate::fields::Subject;
use crate::grid::{Cell, Grid};

/// The export of `products`, which can be imported without loss.
pub fn build_product_grid(products: &[ProductRow]) -> Grid {
    let rows = products.iter().map(build_cells).collect();
    Grid { title: "Products".into(), headers: Subject::Products.list_export_headers(), rows }
}

/// In the order of `Subject::list_export_headers`.
fn build_cells(product: &ProductRow) -> Vec<Cell> {
    let price = match product.price {
        None => Cell::Empty,
        Some(None) => Cell::from_text(Some(OPEN_PRICE_NAMES[0])),
        Some(Some(price)) => Cell::Money(price),
    };
    let (pack_base, pack_size) = product.pack.clone().flatten().unzip();
    let unit = UNIT_NAMES.iter().find(|(unit, _)| Some(*unit) == product.unit);
    vec![
        Cell::from_text(product.sku.as_deref()),
        Cell::from_text(product.name.as_deref()),
        Cell::from_text(product.name_bn.as_deref()),
        Cell::from_text(product.variant.as_deref()),
        Cell::from_list(product.barcodes.as_deref()),
        Cell::from_list(product.aliases.as_deref()),
        Cell::from_text(product.category.as_deref()),
        Cell::from_text(unit.map(|(_, names)| names[0])),
        price,
        product.cost.flatten().map_or(Cell::Empty, Cell::Money),
        product.tax_rate.flatten().map_or(Cell::Empty, Cell::Rate),
        product.stock.map_or(Cell::Empty, Cell::Quantity),
        product.low_stock.flatten().map_or(Cell::Empty, Cell::Quantity),
        pack_base.map_or(Cell::Empty, Cell::Text),
        pack_size.map_or(Cell::Empty, Cell::Quantity),
        Cell::from_flag(product.favourite),
        Cell::from_flag(product.archived),
    ]
}
