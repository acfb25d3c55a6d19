//! What the screens show of the current cart and of the parked ones.

use roshid_domain::pricing::Totals;
use roshid_domain::records::{Discount, Line};
use roshid_domain::{CustomerId, Millis, Money, ProductId, Quantity};
use roshid_store::carts::CartTransaction;
use roshid_store::customers::{CustomerView, get_customer_view};
use roshid_store::records::has_record;
use roshid_store::{ReadTransaction, Result, stock};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use super::cart::{Cart, load_current_cart};
use crate::authorization::User;
use crate::receipt_views::LineView;
use crate::returns::build_refund;
use crate::till::Till;

/// How many lines of a parked cart its list entry shows.
const PARKED_PREVIEW_LINE_COUNT: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CartView {
    /// The uuid that its sale will have.
    pub uuid: Uuid,
    pub lines: Vec<LineView>,
    /// The line to highlight.
    pub last: Option<usize>,
    pub discount: Option<Discount>,
    pub totals: Totals,
    pub customer: Option<CustomerView>,
    pub note: String,
    /// In an exchange, what the returned goods are worth.
    pub returning: Option<Money>,
    /// The total less that. Negative if money goes back to the customer.
    pub due: Money,
    pub parked: u32,
    /// A shift is open. If none is, the sale opens one.
    pub in_shift: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ParkedCart {
    pub uuid: Uuid,
    pub at: Millis,
    pub note: String,
    pub customer: Option<String>,
    /// The first few lines, and how many there are.
    pub first_lines: Vec<LineView>,
    pub lines: usize,
    pub total: Money,
}

pub async fn get_cart(till: &Till) -> Result<CartView> {
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, _) = till.begin_read().await?;
    let mut cart = load_current_cart(&mut transaction, &mut carts).await?;
    let totals = cart.calculate_totals(transaction.settings())?;
    build_cart_view(&mut transaction, &mut carts, cart, totals).await
}

pub async fn list_parked_carts(till: &Till) -> Result<Vec<ParkedCart>> {
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, _) = till.begin_read().await?;
    let parked_carts = load_parked_carts(&mut transaction, &mut carts).await?;
    carts.commit().await?;
    Ok(parked_carts)
}

/// Prices `cart`, and saves it as the current one. The caller commits `carts`, after any write transaction.
pub(super) async fn save_cart(
    transaction: &mut ReadTransaction<'_>,
    user: &mut User<'_>,
    carts: &mut CartTransaction,
    mut cart: Cart,
) -> Result<CartView> {
    let totals = cart.price_and_authorize(transaction.settings(), user)?;
    carts.save_current(cart.uuid, &cart).await?;
    build_cart_view(transaction, carts, cart, totals).await
}

async fn build_cart_view(
    transaction: &mut ReadTransaction<'_>,
    carts: &mut CartTransaction,
    cart: Cart,
    totals: Totals,
) -> Result<CartView> {
    // A return that has become impossible shows as worth nothing, and says why when the cart is paid.
    let returning = match &cart.returning {
        Some(form) => Some(build_refund(transaction, form, None).await.map_or(Money::ZERO, |refund| refund.total)),
        None => None,
    };
    Ok(CartView {
        uuid: cart.uuid,
        lines: build_line_views(transaction, &cart.lines).await?,
        last: cart.last,
        discount: cart.discount,
        due: totals.total - returning.unwrap_or_default(),
        totals,
        customer: find_customer(transaction, cart.customer).await,
        note: cart.note,
        returning,
        parked: carts.count_parked().await?,
        in_shift: transaction.till_state.shift.is_some(),
    })
}

async fn build_line_views(transaction: &mut ReadTransaction<'_>, lines: &[Line]) -> Result<Vec<LineView>> {
    let base_ids: Vec<ProductId> = lines.iter().map(|line| line.get_base_quantity().0).collect();
    let mut levels = stock::get_levels(transaction, &base_ids).await?;
    let views = lines.iter().map(|line| {
        let (product, quantity) = line.get_base_quantity();
        let mut view = LineView::from(line);
        if let Some(level) = levels.get_mut(&product) {
            *level += -quantity;
            view.exceeds_stock = *level < Quantity::ZERO;
        }
        view
    });
    Ok(views.collect())
}

async fn find_customer(transaction: &mut ReadTransaction<'_>, id: Option<CustomerId>) -> Option<CustomerView> {
    get_customer_view(transaction, id?).await.ok()
}

/// Latest first. It removes any that have been paid, as one from a backup may have been.
pub(crate) async fn load_parked_carts(
    transaction: &mut ReadTransaction<'_>,
    carts: &mut CartTransaction,
) -> Result<Vec<ParkedCart>> {
    let mut parked_carts = Vec::new();
    for (at, Cart { uuid, lines, note, customer, .. }) in carts.list_parked().await? {
        if has_record(transaction, uuid).await? {
            carts.remove_parked::<Cart>(uuid).await?;
            continue;
        }
        let customer = find_customer(transaction, customer).await.map(|view| view.customer.name);
        parked_carts.push(ParkedCart {
            uuid,
            at,
            note,
            customer,
            first_lines: lines.iter().take(PARKED_PREVIEW_LINE_COUNT).map(LineView::from).collect(),
            lines: lines.len(),
            total: Totals::from_lines(&lines, transaction.settings().is_tax_added()).total,
        });
    }
    Ok(parked_carts)
}
