//! Moving part of a sale from one tender to another.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::effects::{DueChange, EffectContext, Effects, Exception, ExceptionKind, RecordBody, TenderMovement};
use super::receipt_number::ReceiptNumber;
use super::tender::{CREDIT, Tender};
use super::validation::is_default;
use crate::error::{ErrorCode, Result};
use crate::ids::{CustomerId, StaffId};
use crate::units::Money;

/// Corrects a sale that was recorded with the wrong tender.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TenderCorrection {
    /// The first uuid of the sale.
    pub sale: Uuid,
    #[schema(value_type = String)]
    pub sale_number: ReceiptNumber,
    /// The sale's shift, since that is the drawer whose figure was wrong.
    pub shift: Uuid,
    pub from: String,
    pub to: Tender,
    #[serde(default, skip_serializing_if = "is_default")]
    pub customer: Option<CustomerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approved_by: Option<StaffId>,
}

impl RecordBody for TenderCorrection {
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        self.to.validate()?;
        Tender::new(&self.from, self.to.amount).validate()?;
        ErrorCode::Invalid.ensure(self.from != self.to.method, "from and to name the same tender")?;
        let involves_credit = self.from == CREDIT || self.to.method == CREDIT;
        ErrorCode::CustomerRequired
            .ensure(!involves_credit || self.customer.is_some(), "a credit tender requires a customer")
    }

    fn get_effects(&self, _: EffectContext) -> Effects<'_> {
        let tender_movements =
            vec![TenderMovement::new(&self.from, -self.to.amount), TenderMovement::from_tender(&self.to, 1)];
        let due_change = self.customer.map(|id| DueChange::from_credit(id, &tender_movements, &self.sale_number));
        Effects {
            amount: self.to.amount,
            shift: Some(self.shift),
            original_sale: Some(self.sale),
            receipt: None,
            tender_movements,
            drawer_float: Money::ZERO,
            due_change,
            stock_changes: Vec::new(),
            redatings: Vec::new(),
            batches: Vec::new(),
            exception: Some(Exception { kind: ExceptionKind::TenderCorrection, amount: self.to.amount }),
            outgoing: None,
            route_key: None,
            contains_costs: false,
        }
    }
}
