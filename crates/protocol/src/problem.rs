//! Error responses.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, IntoStaticStr)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[schema(as = Code)]
pub enum ProblemCode {
    SignedOut,
    ShopRequired,
    WrongShop,
    SubscriptionFrozen,
    TillRevoked,
    /// The shop now uses another server, whose address is the subject.
    ShopMoved,
    PlanLimit,
    Unsupported,
    OwnerRequired,
    Invalid,
    OutOfStock,
    KeyReused,
    KeyRequired,
    InFlight,
    /// The server's log does not hold this cursor: it was restored.
    CursorUnknown,
    WrongPassword,
    WrongPairingCode,
    PairingUnavailable,
    Throttled,
    BadRequest,
    TooLarge,
    NotFound,
    MethodNotAllowed,
    Unavailable,
    /// A code from a newer server.
    #[serde(other)]
    Other,
}

/// Every error, as `application/problem+json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    pub code: ProblemCode,
    #[serde(default)]
    pub status: u16,
    #[serde(default)]
    pub detail: String,
    /// The record that is refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uuid: Option<Uuid>,
    /// What the error is about: for `OUT_OF_STOCK`, the product's name on the sale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}
