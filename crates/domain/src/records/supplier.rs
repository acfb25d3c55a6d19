//! A supplier.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::edit::Entity;
use crate::error::Result;
use crate::ids::SupplierId;
use crate::text::{self, MAX_NOTE_CHARS};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Supplier {
    pub name: String,
    pub phone: String,
    pub address: String,
    pub archived: bool,
}

impl Entity for Supplier {
    type Id = SupplierId;
    const KIND_NAME: &'static str = "supplier";
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        text::validate_names([&self.name, &self.phone])?;
        text::validate_length(&self.address, MAX_NOTE_CHARS)
    }
}
