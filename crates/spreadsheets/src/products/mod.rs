//! Importing and exporting products.

mod duplicates;
mod export;
mod import;
mod product_row;
mod source_rules;

pub use self::export::build_product_grid;
pub(crate) use self::import::parse_products;
pub use self::product_row::ProductRow;
