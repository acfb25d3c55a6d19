//! A product of the catalogue.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::edit::Entity;
use super::pack::{Pack, Unit};
use super::validation::{MAX_LIST_LENGTH, validate_amounts};
use crate::error::Result;
use crate::ids::ProductId;
use crate::text;
use crate::units::{Money, Quantity, Rate};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Product {
    pub name: String,
    pub name_bn: String,
    /// Distinguishes it from other products of the same name: a size, a colour, "Strip".
    pub variant: String,
    pub sku: String,
    pub barcodes: Vec<String>,
    /// Other names to find it by, such as a drug's generic name.
    pub aliases: Vec<String>,
    pub category: String,
    pub unit: Unit,
    /// `null` means that the cashier types the price.
    pub price: Option<Money>,
    pub cost: Option<Money>,
    /// `null` means the shop's usual rate; 0 means exempt.
    pub tax_rate: Option<Rate>,
    pub pack: Option<Pack>,
    /// Stock at or below this is low.
    pub low_stock: Option<Quantity>,
    pub favourite: bool,
    /// Added at the counter, and not yet reviewed.
    pub provisional: bool,
    pub archived: bool,
    /// The product that this duplicate was merged into.
    pub merged_into: Option<ProductId>,
}

impl Product {
    /// The product whose stock `quantity` of this one moves, and how much of it.
    pub fn to_base_quantity(&self, id: ProductId, quantity: Quantity) -> (ProductId, Quantity) {
        Pack::to_base_quantity(self.pack, id, quantity)
    }

    /// The English and Bengali names as a receipt shows them, with the variant.
    pub fn get_full_names(&self) -> (String, String) {
        let append_variant = |name: &str| match (name, self.variant.as_str()) {
            ("", _) | (_, "") => name.to_owned(),
            (name, variant) => format!("{name} ({variant})").chars().take(text::MAX_NAME_CHARS).collect(),
        };
        (append_variant(&self.name), append_variant(&self.name_bn))
    }
}

impl Entity for Product {
    type Id = ProductId;
    const KIND_NAME: &'static str = "product";
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        text::validate_names([&self.name, &self.name_bn, &self.variant, &self.sku, &self.category])?;
        for list in [&self.barcodes, &self.aliases] {
            text::validate_count(list.len(), MAX_LIST_LENGTH, "barcodes or aliases")?;
            text::validate_names(list)?;
        }
        validate_amounts(self.price.into_iter().chain(self.cost))?;
        self.tax_rate.map(Rate::validate_range).transpose()?;
        self.low_stock.map(Quantity::validate_stock_quantity).transpose()?;
        self.pack.as_ref().map_or(Ok(()), Pack::validate)
    }
}
