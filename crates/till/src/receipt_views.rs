//! What the screens show of a line and of a completed receipt, for sales and returns alike.

use roshid_domain::records::{Discount, Line, Record, Unit};
use roshid_domain::{Money, ProductId, Quantity};
use roshid_store::{Error, Result};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LineView {
    pub product: ProductId,
    pub name: String,
    pub name_bn: String,
    pub unit: Unit,
    pub quantity: Quantity,
    pub price: Money,
    /// The catalogue's price, if it was overridden.
    pub list_price: Option<Money>,
    pub discount: Option<Discount>,
    /// Before the line's discount, and after it.
    pub gross: Money,
    pub amount: Money,
    pub note: String,
    /// The cart holds more than this till believes is in stock. A warning only.
    pub exceeds_stock: bool,
}

impl From<&Line> for LineView {
    fn from(line: &Line) -> Self {
        Self {
            product: line.product,
            name: line.name.clone(),
            name_bn: line.name_bn.clone(),
            unit: line.unit,
            quantity: line.quantity,
            price: line.price,
            list_price: line.list_price,
            discount: line.discount,
            gross: line.get_gross_amount(),
            amount: line.amount,
            note: line.note.clone(),
            exceeds_stock: false,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CheckoutResult {
    pub uuid: Uuid,
    pub number: String,
    pub total: Money,
    /// Cash to hand back: change, or a refund.
    pub change: Money,
    /// What the customer owes now.
    pub new_due: Option<Money>,
    /// Cash moved, so the drawer should open.
    pub cash: bool,
}

impl CheckoutResult {
    /// `record` is a sale or a refund. `exchange_refund` is the refund on the same ticket, if there is one.
    pub(crate) fn from_records(record: &Record, exchange_refund: Option<&Record>) -> Result<Self> {
        let effects = record.get_effects();
        let receipt = effects.receipt.as_ref().ok_or_else(|| Error::new_not_found("receipt", record.uuid))?;
        let mut result = Self {
            uuid: record.uuid,
            number: receipt.number.to_string(),
            total: effects.amount,
            change: receipt.cash_returned,
            new_due: receipt.customer.map(|customer| customer.previous_due + effects.get_due_amount()),
            cash: effects.has_cash_movement(),
        };
        if let Some(refund_effects) = exchange_refund.map(Record::get_effects) {
            result.cash |= refund_effects.has_cash_movement();
            result.change += refund_effects.receipt.map_or(Money::ZERO, |refund| refund.cash_returned);
        }
        Ok(result)
    }
}
