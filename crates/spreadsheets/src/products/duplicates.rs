//! Detecting rows that would match the same product.

use std::collections::HashMap;

use roshid_domain::barcode::normalize_sku;
use roshid_domain::records::MAX_LIST_LENGTH;
use roshid_domain::text::truncate_for_display;

use super::product_row::ProductRow;
use crate::fields::Field;
use crate::review::ProblemCode;
use crate::row::Row;

/// Third-party programs allow duplicates, so in their exports the later row is made unique instead of rejected.
pub(super) struct DuplicateDetector {
    first_row_by_sku: HashMap<String, u32>,
    /// The rows without a SKU, by lower-case name and variant.
    rows_by_name: HashMap<(String, String), Occurrences>,
}

struct Occurrences {
    first_row: u32,
    row_count: u32,
}

impl DuplicateDetector {
    pub fn with_capacity(row_count: usize) -> Self {
        Self { first_row_by_sku: HashMap::with_capacity(row_count), rows_by_name: HashMap::new() }
    }

    pub fn check_product(&mut self, row: &mut Row<'_, '_>, product: &mut ProductRow) {
        self.check_sku(row, product);
        // A shop may have two products with one name, and its own export must be importable.
        if product.sku.is_none() && !row.table.is_own_export {
            self.check_name(row, product);
        }
    }

    /// In a third-party export, a repeated SKU is moved to the barcodes.
    fn check_sku(&mut self, row: &mut Row<'_, '_>, product: &mut ProductRow) {
        let Some(sku) = &product.sku else { return };
        let first_row = *self.first_row_by_sku.entry(normalize_sku(sku)).or_insert(product.row);
        if first_row == product.row {
            return;
        }
        if row.table.source.is_some() {
            let barcodes = product.barcodes.get_or_insert_default();
            if !barcodes.contains(sku) && barcodes.len() < MAX_LIST_LENGTH {
                barcodes.push(sku.clone());
            }
            product.sku = None;
        } else {
            let sku = truncate_for_display(sku);
            let detail = format!("the SKU {sku:?} is in row {first_row} too; change one, or leave one out");
            row.report_field_problem(Field::Sku, ProblemCode::RepeatedSku, detail);
        }
    }

    /// In a third-party export, a repeated name gets a numbered variant.
    fn check_name(&mut self, row: &mut Row<'_, '_>, product: &mut ProductRow) {
        let Some(name) = &product.name else { return };
        let variant = product.variant.as_deref().unwrap_or_default();
        let entry = self.rows_by_name.entry((name.to_lowercase(), variant.to_lowercase()));
        let Occurrences { first_row, row_count } =
            entry.or_insert(Occurrences { first_row: product.row, row_count: 0 });
        *row_count += 1;
        if *row_count == 1 {
            return;
        }
        if row.table.source.is_some() {
            let numbered_variant = format!("{} #{row_count}", truncate_for_display(variant));
            product.variant = Some(numbered_variant.trim_start().to_owned());
        } else {
            let name = truncate_for_display(name);
            let detail = format!("{name:?} is in row {first_row} too; rename one, give each a SKU, or leave one out");
            row.report_field_problem(Field::Name, ProblemCode::RepeatedName, detail);
        }
    }
}
