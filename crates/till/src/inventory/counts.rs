//! Stock counts, which can be taken by scanner while the shop keeps selling.
//!
//! Each product's count is dated when it was last scanned, so whatever is sold after that is still subtracted.

use roshid_domain::records::{Kind, MAX_LINES, Product, StockCount, StockLine};
use roshid_domain::{ErrorCode, ProductId, Quantity, text};
use roshid_store::count_draft::{self, CountMode};
use roshid_store::entities::get_entity;
use roshid_store::products::{CostVisibility, ProductView, list_merged_ids, list_product_views};
use roshid_store::records::find_existing_record;
use roshid_store::stock::{CountTiming, get_count_timings};
use roshid_store::{ReadTransaction, Result, WriteTransaction};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::item_codes::{CodeMatch, build_line_from_input, require_single_product, resolve_code};
use crate::till::Till;

/// Half of a record's lines, which leaves room for the duplicates that were merged into these products.
const MAX_DRAFT_LINES: usize = MAX_LINES / 2;

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum CountChange {
    /// One more of whatever has this code; a pack counts as its contents, and a scale's label as its weight.
    Scan {
        code: String,
    },
    /// So many are on the shelf. For a pack, it is so many packs and nothing else of that stock.
    Set {
        product: ProductId,
        quantity: String,
    },
    Remove {
        product: ProductId,
    },
    Discard,
}

/// The count in progress on this till. It survives a restart.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CountSheet {
    /// Last counted first.
    pub lines: Vec<CountedLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CountedLine {
    pub product: ProductView,
    pub counted: Quantity,
    /// Counted less what the books held at that moment; `null` if they held no figure.
    pub difference: Option<Quantity>,
}

async fn count_product(
    transaction: &mut WriteTransaction<'_>,
    id: ProductId,
    quantity: Quantity,
    mode: CountMode,
) -> Result<()> {
    let product: Product = get_entity(transaction, id).await?;
    let (base_id, quantity) = product.to_base_quantity(id, quantity.validate_stock_quantity()?);
    ErrorCode::QuantityOutOfRange
        .ensure(quantity.validate_stock_quantity()? >= Quantity::ZERO, "a count must not be negative")?;
    let line_count = count_draft::upsert_line(transaction, base_id, quantity, mode).await?;
    Ok(text::validate_count(
        line_count as usize,
        MAX_DRAFT_LINES,
        "products in one count; finish this one and start another",
    )?)
}

async fn count_scanned_code(transaction: &mut WriteTransaction<'_>, code: &str) -> Result<()> {
    let CodeMatch { products, label_input } = resolve_code(transaction, code).await?;
    let (id, product) = require_single_product(&products, code)?;
    let quantity = match label_input {
        Some(input) => build_line_from_input(*id, product, &input, transaction.settings())?.quantity,
        None => Quantity::ONE,
    };
    count_product(transaction, *id, quantity, CountMode::Add).await
}

async fn read_count_sheet(transaction: &mut ReadTransaction<'_>) -> Result<CountSheet> {
    let draft_lines = count_draft::list_lines(transaction).await?;
    let ids: Vec<ProductId> = draft_lines.iter().map(|line| line.product).collect();
    let products = list_product_views(transaction, &ids, CostVisibility::Shown).await?;
    let lines = products.into_iter().zip(draft_lines).map(|(product, line)| CountedLine {
        product,
        counted: line.counted,
        difference: line.difference,
    });
    Ok(CountSheet { lines: lines.collect() })
}

pub async fn get_count_sheet(till: &Till) -> Result<CountSheet> {
    read_count_sheet(&mut till.begin_manager_read().await?).await
}

pub async fn change_count(till: &Till, change: CountChange) -> Result<CountSheet> {
    let mut transaction = till.begin_manager_write().await?;
    match change {
        CountChange::Scan { code } => count_scanned_code(&mut transaction, &code).await?,
        CountChange::Set { product, quantity } => {
            count_product(&mut transaction, product, Quantity::parse(&quantity)?, CountMode::Replace).await?
        }
        CountChange::Remove { product } => count_draft::delete_line(&mut transaction, product).await?,
        CountChange::Discard => drop(count_draft::take_lines(&mut transaction).await?),
    }
    let sheet = read_count_sheet(&mut transaction).await?;
    transaction.commit().await?;
    Ok(sheet)
}

/// Records the count in progress. Products that it does not list keep their stock.
pub async fn finish_count(till: &Till, uuid: Uuid) -> Result<()> {
    let mut transaction = till.begin_manager_write().await?;
    if find_existing_record(&mut transaction, uuid, Kind::StockCount).await?.is_none() {
        let lines = count_draft::take_lines(&mut transaction).await?;
        transaction.add_body(uuid, StockCount { lines });
    }
    transaction.commit().await
}

/// Records that these are the levels now. Duplicates merged into a product are counted with it, as zero.
pub(crate) async fn record_stock_levels(
    transaction: &mut WriteTransaction<'_>,
    mut first_uuid: Option<Uuid>,
    mut levels: Vec<(ProductId, Quantity)>,
) -> Result<()> {
    let mut ids: Vec<ProductId> = levels.iter().map(|(id, _)| *id).collect();
    let merged_ids = list_merged_ids(transaction, &ids).await?;
    levels.extend(merged_ids.iter().map(|id| (*id, Quantity::ZERO)));
    ids.extend(merged_ids);
    let mut timings = get_count_timings(transaction, &ids).await?;
    for chunk in levels.chunks(MAX_LINES) {
        let lines = chunk.iter().map(|&(product, quantity)| {
            let CountTiming { stock_at, supersedes } = timings.remove(&product).unwrap_or_default();
            StockLine { product, quantity, stock_at, supersedes, ..StockLine::default() }
        });
        let uuid = first_uuid.take().unwrap_or_else(|| transaction.store.generate_uuid());
        transaction.add_body(uuid, StockCount { lines: lines.collect() });
    }
    Ok(())
}
