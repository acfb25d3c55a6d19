//! Why syncing has stopped.

use roshid_outbox::classify::DeliveryError;
use serde::Serialize;
use ts_rs::TS;

/// Why the link is not working.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SyncError {
    /// One of the codes listed under `QueueGroup`.
    pub code: String,
    /// For "Details".
    pub detail: String,
    /// For `SHOP_MOVED`, the new server's address.
    pub subject: Option<String>,
    /// Someone must act. Otherwise waiting may be enough.
    pub is_blocking: bool,
}

impl SyncError {
    pub(crate) fn new_transient(error: DeliveryError) -> Self {
        Self { code: error.code, detail: error.detail, subject: error.subject, is_blocking: false }
    }

    pub(crate) fn new_blocking(error: DeliveryError) -> Self {
        Self { is_blocking: true, ..Self::new_transient(error) }
    }
}

pub(crate) fn build_signed_out_error() -> DeliveryError {
    DeliveryError::new("SIGNED_OUT", "this till is signed out")
}
