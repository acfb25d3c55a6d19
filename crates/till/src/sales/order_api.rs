//! A whole sale in one call, for scripts. It goes through the same cart and checkout as the screen's.

use roshid_domain::records::{Kind, Line, MAX_LINES};
use roshid_domain::{ErrorCode, text};
use roshid_store::records::find_existing_record;
use roshid_store::{ReadTransaction, Result};
use serde::Deserialize;
use uuid::Uuid;

use super::cart::Cart;
use super::checkout::{TenderInput, commit_sale, get_earlier_result};
use crate::item_codes::{CodeMatch, QuantityInput, build_line_from_input, require_single_product, resolve_code};
use crate::receipt_views::CheckoutResult;
use crate::till::Till;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub uuid: Option<Uuid>,
    pub lines: Vec<OrderLine>,
    pub tenders: Vec<TenderInput>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrderLine {
    /// A SKU or a barcode.
    pub code: String,
    pub quantity: Option<String>,
    /// Overrides the catalogue's.
    pub price: Option<String>,
}

/// An order whose uuid was sold already gets the first result again, or an error if its lines differ.
pub async fn sell_order(till: &Till, order: &Order) -> Result<CheckoutResult> {
    text::validate_count(order.lines.len(), MAX_LINES, "lines in one sale")?;
    let (mut transaction, user) = till.begin_write().await?;
    if let Some(uuid) = order.uuid
        && let Some(sale) = find_existing_record(&mut transaction, uuid, Kind::Sale).await?
    {
        let sold_lines = sale.get_effects().receipt.map(|receipt| receipt.lines).unwrap_or_default();
        let mut is_same = sold_lines.len() == order.lines.len();
        for (index, order_line) in order.lines.iter().enumerate() {
            let sold = sold_lines.get(index).copied();
            let line = build_order_line(&mut transaction, order_line, sold).await?;
            is_same &= sold.is_some_and(|sold| is_same_line(order_line, &line, sold));
        }
        ErrorCode::UuidReused.ensure_with(is_same, || format!("{uuid} was sold already, with other lines"))?;
        return get_earlier_result(&mut transaction, &sale).await;
    }
    let mut cart = Cart::new(order.uuid.unwrap_or_else(|| till.generate_uuid()));
    for order_line in &order.lines {
        cart.push_line(build_order_line(&mut transaction, order_line, None).await?)?;
    }
    commit_sale(transaction, user, cart, &order.tenders).await
}

/// If the code has become ambiguous since the line was `sold`, it still means that line's product.
async fn build_order_line(
    transaction: &mut ReadTransaction<'_>,
    order_line: &OrderLine,
    sold: Option<&Line>,
) -> Result<Line> {
    let CodeMatch { mut products, label_input } = resolve_code(transaction, &order_line.code).await?;
    if let Some(sold) = sold.filter(|sold| products.iter().any(|(id, _)| *id == sold.product)) {
        products.retain(|(id, _)| *id == sold.product);
    }
    let (id, product) = require_single_product(&products, &order_line.code)?;
    let label_input = label_input.unwrap_or_default();
    let input = QuantityInput {
        quantity: label_input.quantity.or_else(|| order_line.quantity.clone()),
        amount: label_input.amount,
        price: order_line.price.clone(),
    };
    build_line_from_input(*id, product, &input, transaction.settings())
}

/// The catalogue's price may have changed since, so only a price that the order names is compared.
fn is_same_line(order_line: &OrderLine, line: &Line, sold: &Line) -> bool {
    let is_same_price = if order_line.price.is_some() { sold.price == line.price } else { sold.list_price.is_none() };
    let is_same_size = sold.fixed == line.fixed && (line.fixed.is_some() || sold.quantity == line.quantity);
    sold.product == line.product && is_same_price && is_same_size
}
