//! Deliveries, returns to suppliers and wastage.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use roshid_domain::records::{Body, Kind, MAX_LINES, Product, StockLine, StockMovement, StockReason, Supplier};
use roshid_domain::{ErrorCode, Money, ProductId, Quantity, SupplierId, text};
use roshid_store::edits::{EntityUpdate, update_entities};
use roshid_store::entities::{get_entity, get_states};
use roshid_store::products::{CostVisibility, list_pack_ids, list_product_views};
use roshid_store::records::find_existing_record;
use roshid_store::stock::get_movement_times;
use roshid_store::{ReadTransaction, Result, WriteTransaction};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::forms::parse_optional_money;
use crate::till::Till;

#[derive(Debug, Clone, Deserialize, TS)]
pub struct MovementForm {
    pub reason: StockReason,
    /// The cost goes on their account: up for a delivery, down for a return.
    pub supplier: Option<SupplierId>,
    pub lines: Vec<MovementLine>,
    /// An invoice number, say.
    pub note: String,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct MovementLine {
    /// A pack moves its base product's stock.
    pub product: ProductId,
    pub quantity: String,
    /// For one unit. Blank for the product's present cost.
    pub cost: String,
    pub batch: String,
    pub expiry: Option<NaiveDate>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct MovementQuote {
    /// Each line's cost, in the order sent; `null` where none is known.
    pub costs: Vec<Option<Money>>,
    pub total: Money,
}

#[derive(Clone, Copy, Default)]
struct ReceivedTotal {
    quantity: Quantity,
    cost: Money,
}

/// The cost of one unit once `received` is added to `stock`. Stock that is unknown or negative has no weight.
fn calculate_average_cost(stock: Option<Quantity>, unit_cost: Option<Money>, received: ReceivedTotal) -> Money {
    let (stock, unit_cost) = stock.filter(|stock| *stock > Quantity::ZERO).zip(unit_cost).unwrap_or_default();
    let total_cost = unit_cost.multiply_by_quantity(stock) + received.cost;
    total_cost.multiply_ratio(Quantity::ONE.0, (stock + received.quantity).0)
}

async fn build_stock_lines(transaction: &mut ReadTransaction<'_>, form: &MovementForm) -> Result<Vec<StockLine>> {
    text::validate_count(form.lines.len(), MAX_LINES, "lines")?;
    let mut lines = Vec::new();
    for input in &form.lines {
        let product: Product = get_entity(transaction, input.product).await?;
        let quantity = Quantity::parse(&input.quantity)?.validate_stock_quantity()?;
        if quantity <= Quantity::ZERO {
            return Err(ErrorCode::QuantityOutOfRange
                .with_subject(quantity, format!("quantity {quantity} is not above 0"))
                .into());
        }
        let unit_cost = parse_optional_money(transaction.settings(), &input.cost)?.or(product.cost);
        let cost = unit_cost.map(|unit_cost| unit_cost.multiply_by_quantity(quantity).validate_range()).transpose()?;
        let (product, quantity) = product.to_base_quantity(input.product, quantity);
        lines.push(StockLine {
            product,
            quantity,
            cost,
            batch: input.batch.trim().into(),
            expiry: input.expiry,
            ..StockLine::default()
        });
    }
    Ok(lines)
}

/// Gives each received product its new average cost, and its packs theirs.
async fn update_average_costs(transaction: &mut WriteTransaction<'_>, lines: &[StockLine]) -> Result<()> {
    let mut received = BTreeMap::<ProductId, ReceivedTotal>::new();
    for line in lines {
        let Some(cost) = line.cost else { continue };
        let total = received.entry(line.product).or_default();
        total.quantity += line.quantity;
        total.cost += cost;
    }
    let mut ids: Vec<ProductId> = received.keys().copied().collect();
    let mut average_costs = BTreeMap::new();
    for view in list_product_views(transaction, &ids, CostVisibility::Shown).await? {
        average_costs.extend(
            received
                .get(&view.id)
                .map(|total| (view.id, calculate_average_cost(view.stock, view.product.cost, *total))),
        );
    }
    ids.extend(list_pack_ids(transaction, &ids).await?);
    let states: BTreeMap<_, _> = get_states::<Product>(transaction, &ids).await?.into_iter().collect();
    let mut updates = Vec::new();
    for (id, state) in states {
        let product = state.to_entity()?;
        let (base_id, unit_count) = product.to_base_quantity(id, Quantity::ONE);
        let cost = average_costs.get(&base_id).map(|cost| cost.multiply_by_quantity(unit_count)).or(product.cost);
        updates.push(EntityUpdate { state, target: Product { cost, ..product } });
    }
    update_entities(transaction, updates).await.map(drop)
}

pub async fn quote_movement(till: &Till, form: &MovementForm) -> Result<MovementQuote> {
    let lines = build_stock_lines(&mut till.begin_manager_read().await?, form).await?;
    let costs: Vec<_> = lines.iter().map(|line| line.cost).collect();
    Ok(MovementQuote { total: costs.iter().flatten().copied().sum(), costs })
}

pub async fn record_movement(till: &Till, uuid: Uuid, form: &MovementForm) -> Result<()> {
    let mut transaction = till.begin_manager_write().await?;
    let mut lines = build_stock_lines(&mut transaction, form).await?;
    let existing = find_existing_record(&mut transaction, uuid, Kind::StockMovement).await?;
    if let Some(Body::StockMovement(existing)) = existing.map(|record| record.body) {
        let get_goods = |line: &StockLine| (line.product, line.quantity);
        let is_same =
            existing.reason == form.reason && existing.lines.iter().map(get_goods).eq(lines.iter().map(get_goods));
        return Ok(
            ErrorCode::UuidReused.ensure_with(is_same, || format!("{uuid} was saved already, with other lines"))?
        );
    }
    let supplier = form.supplier.filter(|_| form.reason != StockReason::Wasted);
    if let Some(id) = supplier {
        get_entity::<Supplier>(&mut transaction, id).await?;
        ErrorCode::CostRequired
            .ensure(lines.iter().all(|line| line.cost.is_some()), "a supplier's account needs every line's cost")?;
    }
    let ids: Vec<ProductId> = lines.iter().map(|line| line.product).collect();
    let times = get_movement_times(&mut transaction, &ids).await?;
    for line in &mut lines {
        line.stock_at = times.get(&line.product).copied();
    }
    if form.reason == StockReason::Received {
        update_average_costs(&mut transaction, &lines).await?;
    }
    transaction.add_body(uuid, StockMovement { reason: form.reason, supplier, lines, note: form.note.trim().into() });
    transaction.commit().await
}
