//! Signing in, pairing and inviting.

use std::collections::BTreeMap;

use roshid_domain::{ShopId, TillId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

/// How a till identifies itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = Applicant)]
pub struct TillRegistration {
    pub id: TillId,
    pub name: String,
    /// The letter that it has in each shop it knows. A server that has forgotten the till gives it back if it is free.
    #[serde(default)]
    pub codes: BTreeMap<ShopId, String>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = SignIn)]
pub struct SignInRequest {
    pub login: String,
    pub password: String,
    pub till: TillRegistration,
    /// Asks the server to create this shop for the account. The shop's tills then upload its records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attach: Option<ShopSummary>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ShopSummary {
    pub id: ShopId,
    pub name: String,
    /// ISO 4217.
    pub currency: String,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Pair)]
pub struct PairRequest {
    pub code: String,
    pub till: TillRegistration,
}

/// The response to signing in or pairing.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Grant)]
pub struct AuthResponse {
    pub token: String,
    pub shop: ShopSummary,
    /// The till's letter on receipts.
    pub code: String,
    /// Whether the owner's account authorised this till.
    pub owner: bool,
    pub now: i64,
    /// The server's clock is suspect, so `now` must not be adopted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clock_suspect: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
#[schema(as = Invite)]
pub struct InviteRequest {
    /// Whether the till that joins may change staff and settings, and relay other tills' records.
    pub owner: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS, ToSchema)]
pub struct Invitation {
    pub code: String,
    /// How long the code lasts.
    pub seconds: u32,
}
