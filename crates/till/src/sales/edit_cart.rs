//! Changing what is in the cart, and parking it. Whatever lowers its total leaves an audit entry.

use roshid_domain::pricing::{self, Totals};
use roshid_domain::records::{AuditAction, Discount, Line, Product, Settings};
use roshid_domain::text::{self, MAX_NOTE_CHARS};
use roshid_domain::{CustomerId, ErrorCode, Money, Quantity, Rate};
use roshid_store::carts::CartTransaction;
use roshid_store::customers::get_customer_view;
use roshid_store::entities::get_entity;
use roshid_store::{ReadTransaction, Result, WriteTransaction};
use serde::Deserialize;
use ts_rs::TS;
use uuid::Uuid;

use super::cart::{Cart, load_current_cart};
use super::cart_view::{CartView, load_parked_carts, save_cart};
use crate::audit::record_audit;
use crate::authorization::{ApprovalAction, User};
use crate::forms::parse_optional_money;
use crate::returns::{ReturnForm, build_refund};
use crate::till::Till;

/// More than anyone can keep track of; it also bounds the list.
const MAX_PARKED_CARTS: usize = 100;

/// Numbers are as typed. A discount is `10%` or an amount; blank removes it.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum LineChange {
    Quantity(String),
    /// Whole units more or fewer. A line that reaches zero is removed.
    Step(i32),
    /// This much money's worth.
    Amount(String),
    Price(String),
    Discount(String),
    Note(String),
    Remove,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum CartChange {
    /// `10%` or an amount; blank removes it.
    Discount(String),
    /// "Make it 500": the order discount that gives this total.
    Total(String),
    Customer(Option<CustomerId>),
    Note(String),
    /// Puts a return on this ticket, or takes it off.
    Exchange(Option<ReturnForm>),
    Clear,
    Park,
    /// Brings a parked cart back. The one on the screen is parked in its place.
    Recall(Uuid),
}

/// What to record if a change lowers the total.
struct PendingAudit {
    action: AuditAction,
    subject: String,
    previous_total: Money,
}

fn parse_discount(settings: &Settings, input: &str, max_amount: Money) -> Result<Option<Discount>> {
    if input.trim().ends_with('%') {
        return Ok(Some(Rate::parse(input)?).filter(|rate| !rate.is_zero()).map(Discount::Percent));
    }
    let amount = parse_optional_money(settings, input)?.filter(|amount| !amount.is_zero());
    ErrorCode::DiscountTooLarge
        .ensure(amount.is_none_or(|amount| amount <= max_amount), "the discount is more than the price")?;
    Ok(amount.map(Discount::Amount))
}

/// `cart_uuid` guards against a change meant for a cart that has been paid since.
pub async fn change_line(till: &Till, cart_uuid: Uuid, index: usize, change: LineChange) -> Result<CartView> {
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, user) = till.begin_write().await?;
    let mut cart = load_current_cart(&mut transaction, &mut carts).await?;
    let is_present = cart.uuid == cart_uuid && index < cart.lines.len();
    ErrorCode::CartGone
        .ensure_with(is_present, || format!("line {index} of cart {cart_uuid} is no longer on the screen"))?;
    let previous_total = Totals::from_lines(&cart.lines, transaction.settings().is_tax_added()).total;
    let subject = cart.lines[index].name.clone();
    let action = apply_line_change(&mut transaction, &mut cart.lines[index], change).await?;
    if action == AuditAction::LineRemoved {
        cart.lines.remove(index);
    }
    cart.last = cart.lines.len().checked_sub(1).map(|last| last.min(index));
    if cart.lines.is_empty() {
        cart.discount = None;
        cart.agreed_discount = Rate::ZERO;
    }
    commit_cart_change(transaction, user, carts, cart, Some(PendingAudit { action, subject, previous_total })).await
}

/// Returns the action to audit. For `LineRemoved`, the caller removes the line.
async fn apply_line_change(
    transaction: &mut ReadTransaction<'_>,
    line: &mut Line,
    change: LineChange,
) -> Result<AuditAction> {
    let set_quantity = |line: &mut Line, quantity: Quantity| -> Result<AuditAction> {
        line.quantity = quantity.validate_sale_quantity()?;
        line.fixed = None;
        Ok(AuditAction::QuantityLowered)
    };
    match change {
        LineChange::Quantity(input) => set_quantity(line, Quantity::parse(&input)?),
        LineChange::Step(units) => {
            let quantity = line.quantity + Quantity::ONE.multiply_ratio(units.into(), 1);
            if quantity > Quantity::ZERO { set_quantity(line, quantity) } else { Ok(AuditAction::LineRemoved) }
        }
        LineChange::Amount(input) => {
            let amount = transaction.settings().currency.parse(&input)?;
            line.quantity = pricing::calculate_quantity_for_amount(amount, line.price)?;
            line.fixed = Some(amount);
            Ok(AuditAction::QuantityLowered)
        }
        LineChange::Price(input) => {
            let price = transaction.settings().currency.parse(&input)?;
            let has_list_price = get_entity::<Product>(transaction, line.product).await?.price.is_some();
            let list_price = line.list_price.unwrap_or(line.price);
            line.list_price = (has_list_price && list_price != price).then_some(list_price);
            line.price = price;
            line.fixed = None;
            Ok(AuditAction::PriceOverridden)
        }
        LineChange::Discount(input) => {
            line.discount = parse_discount(transaction.settings(), &input, line.get_gross_amount())?;
            Ok(AuditAction::Discounted)
        }
        LineChange::Note(note) => {
            line.note = note.trim().into();
            // A note lowers no total, so this is never recorded.
            Ok(AuditAction::Discounted)
        }
        LineChange::Remove => Ok(AuditAction::LineRemoved),
    }
}

pub async fn change_cart(till: &Till, change: CartChange) -> Result<CartView> {
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, mut user) = till.begin_write().await?;
    let mut cart = load_current_cart(&mut transaction, &mut carts).await?;
    let tax_added = transaction.settings().is_tax_added();
    let previous = Totals::from_lines(&cart.lines, tax_added);
    let mut action = None;
    match change {
        CartChange::Discount(input) => {
            cart.discount = parse_discount(transaction.settings(), &input, previous.subtotal)?;
            action = Some(AuditAction::Discounted);
        }
        CartChange::Total(input) => {
            let target = transaction.settings().currency.parse(&input)?;
            let discount = pricing::calculate_discount_for_total(&cart.lines, target, tax_added)?;
            cart.discount = (!discount.is_zero()).then_some(Discount::Amount(discount));
            action = Some(AuditAction::Discounted);
        }
        CartChange::Customer(Some(id)) => cart.customer = Some(get_customer_view(&mut transaction, id).await?.id),
        CartChange::Customer(None) => cart.customer = None,
        CartChange::Note(note) => {
            text::validate_length(&note, MAX_NOTE_CHARS)?;
            cart.note = note.trim().into();
        }
        CartChange::Exchange(Some(form)) => {
            let refund = build_refund(&mut transaction, &form, None).await?;
            user.require_approval(ApprovalAction::Exchange, Some(refund.total))?;
            cart.approved_by = user.approver.or(cart.approved_by);
            cart.customer = cart.customer.or(refund.customer.map(|customer| customer.id));
            cart.returning = Some(form);
        }
        CartChange::Exchange(None) => cart.returning = None,
        CartChange::Clear => {
            cart = Cart::new(till.generate_uuid());
            action = Some(AuditAction::CartCleared);
        }
        CartChange::Park => {
            park_unless_empty(&mut transaction, &mut carts, &cart).await?;
            cart = Cart::new(till.generate_uuid());
        }
        CartChange::Recall(uuid) => {
            let recalled = carts.remove_parked(uuid).await?;
            let recalled =
                recalled.ok_or_else(|| ErrorCode::CartGone.with_detail(format!("cart {uuid} is no longer parked")))?;
            park_unless_empty(&mut transaction, &mut carts, &cart).await?;
            cart = recalled;
        }
    }
    let audit = action.map(|action| PendingAudit { action, subject: String::new(), previous_total: previous.total });
    commit_cart_change(transaction, user, carts, cart, audit).await
}

async fn park_unless_empty(
    transaction: &mut ReadTransaction<'_>,
    carts: &mut CartTransaction,
    cart: &Cart,
) -> Result<()> {
    if !cart.is_empty() {
        text::validate_count(load_parked_carts(transaction, carts).await?.len() + 1, MAX_PARKED_CARTS, "parked carts")?;
        carts.park_current(transaction.now).await?;
    }
    Ok(())
}

async fn commit_cart_change(
    mut transaction: WriteTransaction<'_>,
    mut user: User<'_>,
    mut carts: CartTransaction,
    mut cart: Cart,
    audit: Option<PendingAudit>,
) -> Result<CartView> {
    if let Some(PendingAudit { action, subject, previous_total }) = audit {
        let reduction = previous_total - cart.calculate_totals(transaction.settings())?.total;
        if reduction > Money::ZERO && matches!(action, AuditAction::Discounted | AuditAction::PriceOverridden) {
            // What a manager approved holds while more is scanned, but does not cover a further discount.
            cart.agreed_discount = Rate::ZERO;
        }
        cart.price_and_authorize(transaction.settings(), &mut user)?;
        if reduction > Money::ZERO || action == AuditAction::PriceOverridden {
            record_audit(&mut transaction, &user, action, &subject, reduction);
        }
    }
    let view = save_cart(&mut transaction, &mut user, &mut carts, cart).await?;
    transaction.commit().await?;
    carts.commit().await?;
    Ok(view)
}
