//! The enumerations by which effects are classified. Their names are stored, in records and in projections.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;
use utoipa::ToSchema;

use crate::ids::{CustomerId, SupplierId};

/// Someone with an account: a customer who owes the shop, or a supplier whom the shop owes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Customer(CustomerId),
    Supplier(SupplierId),
}

impl From<Party> for i64 {
    fn from(party: Party) -> Self {
        match party {
            Party::Customer(id) => id.0,
            Party::Supplier(id) => id.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PaymentPurpose {
    /// Money lowers the due. Beyond the due, it is an advance.
    Repayment,
    /// Money goes the other way and raises the due, as when an advance is handed back.
    PayBack,
    /// A due carried over from before the shop used Roshid. Negative for an advance.
    OpeningBalance,
    WriteOff,
}

impl PaymentPurpose {
    pub fn moves_money(self) -> bool {
        matches!(self, Self::Repayment | Self::PayBack)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CashReason {
    Expense,
    /// The owner takes money out, or puts it in.
    Owner,
    Supplier,
    /// Change brought in, or takings carried to the bank.
    Bank,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AuditAction {
    LineRemoved,
    QuantityLowered,
    CartCleared,
    PriceOverridden,
    Discounted,
    CreditLimitPassed,
    Reprinted,
    DrawerOpened,
    PinReset,
}
