//! Changing many prices at once, after a preview.

use roshid_domain::records::{Product, Settings};
use roshid_domain::{Digest, ErrorCode, Money, ProductId, Quantity, Rate};
use roshid_store::edits::{EntityUpdate, update_entities};
use roshid_store::entities::{get_entities, get_states};
use roshid_store::products::{ProductFilter, ProductPrice, list_matching_ids, list_prices};
use roshid_store::{ReadTransaction, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::forms::parse_optional_money;
use crate::till::Till;

/// A preview shows this many products, and counts the rest.
const PREVIEW_ROW_COUNT: usize = 100;

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Repricing {
    pub filter: ProductFilter,
    /// `5%`, `-5%`, `2` or `-2`.
    pub change: String,
    /// Add it to the cost rather than to the price. Products with no cost are then left alone.
    pub from_cost: bool,
    /// Round the new price to a multiple of this; blank for no rounding.
    pub round_to: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RepricingPreview {
    pub count: usize,
    pub first: Vec<NewPrice>,
    /// Names the prices that were previewed. `reprice` refuses if they have changed since, so it cannot apply twice.
    pub preview_digest: roshid_domain::Digest,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct NewPrice {
    pub name: String,
    pub name_bn: String,
    pub before: Money,
    pub after: Money,
}

/// A new price is the old one times `factor`, plus `amount`, rounded to `step`.
struct PriceFormula {
    factor: Rate,
    amount: Money,
    step: Money,
}

#[derive(Serialize)]
struct PriceChange {
    id: ProductId,
    before: Money,
    after: Money,
}

impl PriceFormula {
    fn parse(repricing: &Repricing, settings: &Settings) -> Result<Self> {
        let input = repricing.change.trim().trim_start_matches('+');
        let (sign, magnitude) = input.strip_prefix('-').map_or((1, input), |magnitude| (-1, magnitude));
        let (percent, amount) = match magnitude.strip_suffix('%') {
            // Unlike a tax rate, it may exceed 100%.
            Some(percent) => (Rate(Quantity::parse(percent)?.validate_stock_quantity()?.0), Money::ZERO),
            None => (Rate::default(), settings.currency.parse(magnitude)?),
        };
        Ok(Self {
            factor: Rate::WHOLE + percent.multiply_ratio(sign, 1),
            amount: amount.multiply_ratio(sign, 1),
            step: parse_optional_money(settings, &repricing.round_to)?.unwrap_or_default(),
        })
    }

    fn calculate_price(&self, base: Money) -> Result<Money> {
        let price = base.multiply_ratio(self.factor.0, Rate::WHOLE.0) + self.amount;
        Ok(price.round_to_step(self.step).validate_range()?)
    }
}

async fn list_price_changes(transaction: &mut ReadTransaction<'_>, repricing: &Repricing) -> Result<Vec<PriceChange>> {
    let formula = PriceFormula::parse(repricing, transaction.settings())?;
    let ids = list_matching_ids(transaction, &repricing.filter).await?;
    let mut changes = Vec::new();
    for ProductPrice { id, price, cost } in list_prices(transaction, &ids).await? {
        let Some(base) = (if repricing.from_cost { cost } else { Some(price) }) else { continue };
        let new_price = formula.calculate_price(base)?;
        if new_price != price {
            changes.push(PriceChange { id, before: price, after: new_price });
        }
    }
    Ok(changes)
}

fn compute_preview_digest(changes: &[PriceChange]) -> Result<Digest> {
    Ok(Digest::compute(&serde_json::to_vec(changes)?))
}

pub async fn preview_repricing(till: &Till, repricing: &Repricing) -> Result<RepricingPreview> {
    let mut transaction = till.begin_manager_read().await?;
    let changes = list_price_changes(&mut transaction, repricing).await?;
    let ids: Vec<ProductId> = changes.iter().take(PREVIEW_ROW_COUNT).map(|change| change.id).collect();
    let products = get_entities::<Product>(&mut transaction, &ids).await?;
    let first = changes.iter().take(PREVIEW_ROW_COUNT).filter_map(|&PriceChange { id, before, after }| {
        let (name, name_bn) = products.get(&id)?.get_full_names();
        Some(NewPrice { name, name_bn, before, after })
    });
    Ok(RepricingPreview {
        count: changes.len(),
        first: first.collect(),
        preview_digest: compute_preview_digest(&changes)?,
    })
}

/// Returns how many products changed.
pub async fn reprice_products(till: &Till, repricing: &Repricing, preview_digest: Digest) -> Result<usize> {
    let mut transaction = till.begin_manager_write().await?;
    let changes = list_price_changes(&mut transaction, repricing).await?;
    ErrorCode::PricesChanged.ensure(
        compute_preview_digest(&changes)? == preview_digest,
        "prices have changed since the preview; preview again",
    )?;
    let ids: Vec<ProductId> = changes.iter().map(|change| change.id).collect();
    let mut states = get_states::<Product>(&mut transaction, &ids).await?;
    let mut updates = Vec::with_capacity(changes.len());
    for change in changes {
        let Some(state) = states.remove(&change.id) else { continue };
        updates.push(EntityUpdate { target: Product { price: Some(change.after), ..state.to_entity()? }, state });
    }
    let changed_count = update_entities(&mut transaction, updates).await?;
    transaction.commit().await?;
    Ok(changed_count)
}
