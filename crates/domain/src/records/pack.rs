//! Units of measure, and packs of another product.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;
use utoipa::ToSchema;

use crate::error::Result;
use crate::ids::ProductId;
use crate::units::Quantity;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Unit {
    #[default]
    Piece,
    Kilogram,
    Pound,
    Litre,
    Metre,
}

/// Makes a product a box or strip of another, whose stock it shares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
pub struct Pack {
    pub of: ProductId,
    pub size: Quantity,
}

impl Pack {
    /// The product whose stock moves when `quantity` of the product `id` does, and by how much.
    pub(super) fn to_base_quantity(pack: Option<Self>, id: ProductId, quantity: Quantity) -> (ProductId, Quantity) {
        pack.map_or((id, quantity), |pack| (pack.of, quantity.multiply_by_quantity(pack.size)))
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.size.validate_sale_quantity().map(drop)
    }
}
