//! Recognising a third-party export by its headers, and mapping its columns.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fields::Field;
use crate::header::Header;

/// A third-party program whose exports are imported without editing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Loyverse,
    Square,
    Shopify,
    WooCommerce,
}

/// The headers of the column that links a variant to its parent, in Loyverse and Shopify.
pub(crate) const HANDLE_KEYS: &[&str] = &["handle", "urlhandle"];

impl Source {
    pub(crate) fn detect(header: &Header) -> Option<Self> {
        let has_column = |keys: &[&str]| header.find_column(keys).is_some();
        if has_column(HANDLE_KEYS) && has_column(&["title", "variantprice"]) || has_column(&["acceptsemailmarketing"]) {
            Some(Self::Shopify)
        } else if has_column(HANDLE_KEYS) && has_column(&["soldbyweight", "trackstock"])
            || has_column(&["pointsbalance"])
        {
            Some(Self::Loyverse)
        } else if has_column(&["token"]) && has_column(&["itemname", "variationname"])
            || has_column(&["squarecustomerid"])
        {
            Some(Self::Square)
        } else {
            (has_column(&["type"]) && has_column(&["regularprice"]) && has_column(&["published", "parent"]))
                .then_some(Self::WooCommerce)
        }
    }

    /// Overrides the generic mapping in `columns`. If there are several stores, the first one's columns are used.
    pub(crate) fn match_columns(self, header: &Header, columns: &mut [Option<Field>]) {
        let list_by_prefix =
            |prefix: &'static str| (0..header.keys.len()).filter(move |&index| header.keys[index].starts_with(prefix));
        let mut assign = |field: Field, indexes: Vec<usize>| {
            // A renamed price column keeps its generic mapping.
            if field == Field::Price && indexes.is_empty() {
                return;
            }
            columns.iter_mut().filter(|column| **column == Some(field)).for_each(|column| *column = None);
            indexes.into_iter().for_each(|column| columns[column] = Some(field));
        };
        let find_by_name = |keys: &[&str]| Vec::from_iter(header.find_column(keys));
        let find_by_prefix = |prefix| list_by_prefix(prefix).take(1).collect();
        let list_by_affixes =
            |prefix, suffix| list_by_prefix(prefix).filter(|&index| header.keys[index].ends_with(suffix)).collect();
        if matches!(self, Self::Loyverse | Self::Square) {
            assign(Field::Price, list_by_prefix("defaultprice").chain(list_by_prefix("price")).collect());
            assign(Field::TaxRate, list_by_prefix("tax").filter(|&index| header.names[index].contains('%')).collect());
        }
        match self {
            Self::Loyverse => {
                assign(Field::Variant, list_by_affixes("option", "value"));
                assign(Field::Stock, find_by_prefix("instock"));
                assign(Field::LowStock, find_by_prefix("lowstock"));
            }
            Self::Square => {
                assign(Field::Stock, find_by_prefix("currentquantity"));
                assign(Field::LowStock, find_by_prefix("stockalertcount"));
            }
            Self::Shopify => {
                assign(Field::Variant, list_by_affixes("option", "value"));
                assign(Field::Price, find_by_name(&["variantprice", "price"]));
                assign(Field::Category, find_by_name(&["type", "producttype", "productcategory"]));
                assign(Field::Archived, find_by_name(&["status"]));
            }
            Self::WooCommerce => {
                assign(Field::Variant, list_by_affixes("attribute", "values"));
                assign(Field::Price, find_by_name(&["regularprice"]));
                // "In stock?" is a boolean, not a quantity.
                assign(Field::Stock, find_by_name(&["stock"]));
            }
        }
    }
}
