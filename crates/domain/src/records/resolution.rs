//! A person's decision on a failed record.
//!
//! It is in the envelope of the replacement or the dismissal, so both are stored atomically. If a crash or a restore
//! kept only one, the sale would be lost or counted twice.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::validation::{MAX_LIST_LENGTH, is_default, validate_time};
use crate::error::{ErrorCode, Result};
use crate::ids::{Digest, StaffId};
use crate::text::{self, MAX_NOTE_CHARS};

/// Both are needed, since two records share a uuid when a key was reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[schema(as = Original)]
pub struct OriginalRecord {
    pub uuid: Uuid,
    pub digest: Digest,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Resolution {
    /// The failed record, then any that it had itself resolved. Each is voided, whenever it arrives.
    pub originals: Vec<OriginalRecord>,
    pub reason: String,
    /// When it was decided, and by whom. A replacement keeps its original's time and cashier.
    pub at: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<StaffId>,
}

impl Resolution {
    pub(super) fn validate(&self) -> Result<()> {
        ErrorCode::Invalid.ensure(!self.originals.is_empty(), "originals must not be empty")?;
        text::validate_count(self.originals.len(), MAX_LIST_LENGTH, "originals")?;
        ErrorCode::ReasonRequired.ensure(!self.reason.trim().is_empty(), "reason must not be empty")?;
        validate_time(Some(self.at))?;
        text::validate_length(&self.reason, MAX_NOTE_CHARS)
    }
}
