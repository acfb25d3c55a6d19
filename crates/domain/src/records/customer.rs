//! A customer. Their due is not a field: it is the sum of their records.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::edit::Entity;
use crate::error::Result;
use crate::ids::CustomerId;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::Money;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Customer {
    pub name: String,
    pub nickname: String,
    pub phone: String,
    pub address: String,
    pub tax_id: String,
    /// Credit beyond it needs a manager. `null` means no limit.
    pub credit_limit: Option<Money>,
    pub archived: bool,
    /// The customer that this duplicate was merged into.
    pub merged_into: Option<CustomerId>,
}

impl Entity for Customer {
    type Id = CustomerId;
    const KIND_NAME: &'static str = "customer";
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        self.credit_limit.map(Money::validate_range).transpose()?;
        text::validate_names([&self.name, &self.nickname, &self.phone, &self.tax_id])?;
        text::validate_length(&self.address, MAX_NOTE_CHARS)
    }
}
