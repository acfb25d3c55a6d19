//! The status channel: what each till holds in its queue.

use std::ops::AddAssign;

use roshid_domain::{Money, TillId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[schema(as = Held)]
pub struct QueueTotals {
    pub records: u32,
    /// How many of those are sales, and their sum.
    pub sales: u32,
    pub amount: Money,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
pub struct QueueCounts {
    pub waiting: QueueTotals,
    pub blocked: QueueTotals,
    pub failed: QueueTotals,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, ToSchema)]
pub struct TillStatus {
    pub id: TillId,
    pub code: String,
    pub name: String,
    pub owner: bool,
    pub revoked: bool,
    /// `null` for a till that this server knows only from relayed records.
    pub last_contact: Option<i64>,
    pub queue: QueueCounts,
    /// It has made itself the main computer in this server's place.
    #[serde(default)]
    pub took_over: bool,
}

/// The body of `POST /pos/status`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StatusReport {
    #[serde(flatten)]
    pub queue: QueueCounts,
    /// The till has made itself the main computer in this server's place.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub took_over: bool,
    /// The till's time, unless its clock is suspect.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<i64>,
}

/// The response to `POST /pos/status`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ShopStatus {
    pub tills: Vec<TillStatus>,
    /// Log ids of records of which the server has no good copy. A till that has one sends it again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub damaged: Vec<i64>,
}

impl AddAssign for QueueTotals {
    fn add_assign(&mut self, other: Self) {
        self.records += other.records;
        self.sales += other.sales;
        self.amount += other.amount;
    }
}
