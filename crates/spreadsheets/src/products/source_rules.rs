//! The rows of third-party product exports: parents, variants, and values that are specific to one program.

use std::collections::HashMap;

use super::product_row::ProductRow;
use crate::fields::{self, Field};
use crate::mapped_table::MappedTable;
use crate::row::Row;
use crate::source::{HANDLE_KEYS, Source};
use crate::table::Line;

/// The row rules of one third-party export, with its parent rows indexed by the key that their variants use.
pub(crate) struct SourceRules<'a> {
    source: Source,
    parents: HashMap<String, &'a Line>,
    /// The column in which a variant names its parent.
    parent_column: Option<usize>,
    /// WooCommerce's row type.
    type_column: Option<usize>,
    /// The column that says whether stock is tracked.
    tracking_column: Option<usize>,
    /// Shopify's own taxonomy, for products with no type.
    taxonomy_column: Option<usize>,
}

impl<'a> SourceRules<'a> {
    pub fn new(source: Source, table: &MappedTable<'a>) -> Self {
        let header = &table.header;
        let parent_column = header.find_column(if source == Source::WooCommerce { &["parent"] } else { HANDLE_KEYS });
        let id_column = header.find_column(&["id"]);
        let mut parents = HashMap::new();
        for line in table.lines.iter().filter(|line| !table.get_field_text(line, Field::Name).is_empty()) {
            let keys = match source {
                Source::WooCommerce => {
                    vec![
                        format!("id:{}", table.get_text(line, id_column).trim_end_matches(".0")),
                        table.get_field_text(line, Field::Sku).to_owned(),
                    ]
                }
                Source::Loyverse | Source::Square | Source::Shopify => {
                    vec![table.get_text(line, parent_column).to_owned()]
                }
            };
            for key in keys.into_iter().filter(|key| !key.is_empty()) {
                parents.entry(key).or_insert(line);
            }
        }
        let tracking_column = header.find_column(&["trackstock", "variantinventorytracker", "inventorytracker"]);
        let type_column = header.find_column(&["type"]);
        let taxonomy_column = header.find_column(&["productcategory"]);
        Self { source, parents, parent_column, type_column, tracking_column, taxonomy_column }
    }

    /// Sets `row.parent`. Returns false if `row` is not a product: an image, a component, or a parent with no price.
    pub fn link_row(&self, row: &mut Row<'_, 'a>) -> bool {
        row.parent = self.parents.get(row.table.get_text(row.line, self.parent_column)).copied();
        let has_value = |field| {
            row.table.get_columns(field).iter().any(|&index| !row.table.get_text(row.line, Some(index)).is_empty())
        };
        match self.source {
            Source::Loyverse | Source::Square => {
                has_value(Field::Price) || has_value(Field::Name) || has_value(Field::Sku)
            }
            Source::Shopify => has_value(Field::Price) || has_value(Field::Sku),
            Source::WooCommerce => {
                (has_value(Field::Price) || row.table.get_columns(Field::Price).is_empty())
                    && !self.has_row_type(row, "variable")
            }
        }
    }

    fn has_row_type(&self, row: &Row<'_, '_>, row_type: &str) -> bool {
        row.table.get_text(row.line, self.type_column).split(',').any(|name| name.trim().eq_ignore_ascii_case(row_type))
    }

    /// Normalises the values of `product` that are specific to the source.
    pub fn adjust_product(&self, row: &Row<'_, 'a>, product: &mut ProductRow) {
        let table = row.table;
        let get_parent_text = |column| table.get_text(row.parent.unwrap_or(row.line), column);
        let is_untracked = match self.source {
            Source::Loyverse => get_parent_text(self.tracking_column).eq_ignore_ascii_case("n"),
            Source::Shopify => {
                self.tracking_column.is_some() && table.get_text(row.line, self.tracking_column).is_empty()
            }
            Source::Square | Source::WooCommerce => false,
        };
        if is_untracked {
            (product.stock, product.low_stock) = (None, None);
        }
        match self.source {
            Source::Loyverse => {}
            Source::Square => {
                product.variant.take_if(|variant| fields::normalize_header(variant) == "regular");
            }
            Source::Shopify => {
                product.variant.take_if(|variant| fields::normalize_header(variant) == "defaulttitle");
                if product.category.is_none() && !table.get_columns(Field::Category).is_empty() {
                    product.category = get_leaf_category(get_parent_text(self.taxonomy_column));
                }
            }
            // A variation's own name repeats its attributes; a simple product's attributes only describe it.
            Source::WooCommerce => match row.parent.filter(|_| self.has_row_type(row, "variation")) {
                Some(parent) if product.variant.is_some() => {
                    product.name = Some(truncate_name(table.get_field_text(parent, Field::Name)));
                }
                _ if self.has_row_type(row, "variation") => {}
                _ => product.variant = None,
            },
        }
        if matches!(self.source, Source::Square | Source::WooCommerce) {
            let is_list = self.source == Source::WooCommerce || table.has_header(Field::Category, "categories");
            product.category = product
                .category
                .take()
                .and_then(|categories| if is_list { get_first_category(&categories) } else { Some(categories) });
        }
    }
}

fn truncate_name(text: &str) -> String {
    text.chars().take(roshid_domain::text::MAX_NAME_CHARS).collect()
}

/// "Hoodies" from "Clothing > Hoodies, Sale". A comma within a name is written `\,`.
fn get_first_category(list: &str) -> Option<String> {
    let end = list.match_indices(',').map(|(index, _)| index).find(|&index| !list[..index].ends_with('\\'));
    get_leaf_category(&list[..end.unwrap_or(list.len())].replace("\\,", ","))
}

fn get_leaf_category(path: &str) -> Option<String> {
    let name = path.rsplit('>').next()?.trim();
    (!name.is_empty() && name != "Uncategorized").then(|| truncate_name(name))
}
