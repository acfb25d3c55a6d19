//! The cart as it is saved, its pricing, and the limit on a cashier's discounts.

use roshid_domain::pricing::{Totals, price_lines};
use roshid_domain::records::{Discount, Line, MAX_LINES, Settings};
use roshid_domain::{CustomerId, Money, Quantity, Rate, StaffId, text};
use roshid_store::carts::CartTransaction;
use roshid_store::records::has_record;
use roshid_store::{ReadTransaction, Result};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::authorization::{ApprovalAction, User};
use crate::returns::ReturnForm;

/// Its members' names are stored, and an unknown one is silently dropped, so they never change.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cart {
    pub uuid: Uuid,
    pub lines: Vec<Line>,
    pub discount: Option<Discount>,
    pub customer: Option<CustomerId>,
    pub note: String,
    /// Goods coming back on this ticket.
    pub returning: Option<ReturnForm>,
    /// The line that was added to or changed last.
    pub last: Option<usize>,
    /// The share off the list prices that a manager has agreed to.
    pub agreed_discount: Rate,
    pub approved_by: Option<StaffId>,
}

impl Cart {
    pub fn new(uuid: Uuid) -> Self {
        Self { uuid, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.returning.is_none()
    }

    pub fn push_line(&mut self, line: Line) -> Result<()> {
        text::validate_count(self.lines.len() + 1, MAX_LINES, "lines in one cart")?;
        self.last = Some(self.lines.len());
        self.lines.push(line);
        Ok(())
    }

    /// The same item scanned again raises its line's quantity, unless that line was weighed or altered.
    pub fn merge_line(&mut self, line: Line) -> Result<()> {
        let is_mergeable = |line: &Line| {
            let is_whole = line.quantity.0 % Quantity::ONE.0 == 0;
            is_whole && line.fixed.is_none() && line.discount.is_none() && line.note.is_empty()
        };
        let get_identity = |line: &Line| (line.product, line.price, line.tax_rate);
        let index =
            self.lines.iter().rposition(|other| get_identity(other) == get_identity(&line) && is_mergeable(other));
        let Some(index) = index.filter(|_| is_mergeable(&line)) else { return self.push_line(line) };
        self.lines[index].quantity += line.quantity;
        self.last = Some(index);
        Ok(())
    }

    /// Fills in each line's amounts.
    pub fn calculate_totals(&mut self, settings: &Settings) -> Result<Totals> {
        Ok(price_lines(&mut self.lines, self.discount, settings.is_tax_added())?)
    }

    /// Like `calculate_totals`, and requires approval if the discounts exceed what a cashier may give.
    pub fn price_and_authorize(&mut self, settings: &Settings, user: &mut User<'_>) -> Result<Totals> {
        let totals = self.calculate_totals(settings)?;
        self.lines.iter().try_for_each(Line::validate)?;
        let list_total: Money = self.lines.iter().map(Line::get_list_amount).sum();
        let discount: Money = self.lines.iter().map(Line::get_total_discount).sum();
        let allowed = list_total.multiply_ratio(self.agreed_discount.max(settings.cashier_discount).0, Rate::WHOLE.0);
        // Each line's rounding may add a minor unit.
        if discount > allowed + Money(self.lines.len() as i64) {
            user.require_approval(ApprovalAction::Discount, Some(discount))?;
            self.agreed_discount = Rate::WHOLE.multiply_ratio(discount.0, list_total.0) + Rate(1);
            self.approved_by = user.approver.or(self.approved_by);
        }
        Ok(totals)
    }
}

/// The cart on the screen, which may be a new one that is not saved yet.
pub(super) async fn load_current_cart(
    transaction: &mut ReadTransaction<'_>,
    carts: &mut CartTransaction,
) -> Result<Cart> {
    replace_if_paid(transaction, carts.find_current().await?).await
}

/// `saved`, or a new cart if there is none or it has been paid.
pub(super) async fn replace_if_paid(transaction: &mut ReadTransaction<'_>, saved: Option<Cart>) -> Result<Cart> {
    match saved {
        Some(cart) if !has_record(transaction, cart.uuid).await? => Ok(cart),
        _ => Ok(Cart::new(transaction.store.generate_uuid())),
    }
}
