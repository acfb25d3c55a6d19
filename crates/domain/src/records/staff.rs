//! A staff member.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;
use utoipa::ToSchema;

use super::edit::Entity;
use crate::error::Result;
use crate::ids::StaffId;
use crate::text;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, ToSchema, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    #[default]
    Cashier,
    Manager,
    Owner,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Staff {
    pub name: String,
    pub role: Role,
    /// Argon2id, as a PHC string.
    pub pin_hash: String,
    pub archived: bool,
}

impl Entity for Staff {
    type Id = StaffId;
    const KIND_NAME: &'static str = "staff";
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        text::validate_names([&self.name, &self.pin_hash])
    }
}
