//! Importing products. A row updates the product with its SKU, or else with its name, or else adds one.

use std::collections::{HashMap, HashSet, VecDeque};

use roshid_domain::records::{Edit, Pack, Product};
use roshid_domain::{ProductId, Quantity, barcode};
use roshid_spreadsheets::{ImportOptions, ProductRow};
use roshid_store::edits::{EntityUpdate, update_entities};
use roshid_store::entities::{list_states, normalize_product_name};
use roshid_store::stock::get_all_levels;
use roshid_store::{ReadTransaction, Result};

use super::edit::NESTED_PACK_DETAIL;
use super::export::get_file_reference;
use crate::forms::set_field;
use crate::imports::{ImportCounts, ImportPreview, ImportTarget, build_row_error, parse_file};
use crate::inventory::record_stock_levels;
use crate::till::Till;

#[derive(Default)]
struct ImportPlan {
    updates: Vec<EntityUpdate<Product>>,
    stock_levels: Vec<(ProductId, Quantity)>,
    counts: ImportCounts,
}

/// A row and its product. The pack is resolved afterwards, because it may name a product on a later row.
struct MatchedRow {
    row_number: u32,
    target: ImportTarget<Product>,
    imported: Product,
    /// `None` if the file has no such column, and `Some(None)` if the cell is blank.
    pack: Option<Option<(String, Quantity)>>,
    stock: Option<Quantity>,
}

/// The existing products that no row has claimed yet.
#[derive(Default)]
struct ProductMatcher {
    unclaimed: HashMap<ProductId, ImportTarget<Product>>,
    id_by_sku: HashMap<String, ProductId>,
    /// Several may share a name. Rows of that name claim them in order.
    ids_by_name: HashMap<String, VecDeque<ProductId>>,
}

impl ProductMatcher {
    fn new(states: Vec<Edit<Product>>) -> Result<Self> {
        let mut targets: Vec<_> = states.into_iter().map(ImportTarget::from_state).collect::<Result<_>>()?;
        targets.sort_by_key(|target| (target.current.merged_into.is_some(), target.current.archived));
        let mut matcher = Self::default();
        for target in targets {
            let (id, product) = (target.state.id, &target.current);
            if !product.sku.is_empty() {
                matcher.id_by_sku.entry(barcode::normalize_sku(&product.sku)).or_insert(id);
            }
            matcher
                .ids_by_name
                .entry(normalize_product_name(&product.name, &product.variant))
                .or_default()
                .push_back(id);
            matcher.unclaimed.insert(id, target);
        }
        Ok(matcher)
    }

    fn claim_by_sku(&mut self, row: &ProductRow) -> Option<ImportTarget<Product>> {
        let id = self.id_by_sku.get(&barcode::normalize_sku(row.sku.as_ref()?))?;
        self.unclaimed.remove(id)
    }

    /// A row with a new SKU may only mean a product that has none.
    fn claim_by_name(&mut self, row: &ProductRow) -> Option<ImportTarget<Product>> {
        if self.unclaimed.is_empty() {
            return None;
        }
        let name = normalize_product_name(row.name.as_ref()?, row.variant.as_deref().unwrap_or_default());
        let candidates = self.ids_by_name.get_mut(&name)?;
        while candidates.pop_front_if(|id| !self.unclaimed.contains_key(id)).is_some() {}
        let has_sku = row.sku.as_ref().is_some_and(|sku| !sku.is_empty());
        let is_eligible = |target: &ImportTarget<Product>| {
            !has_sku || (target.current.sku.is_empty() && target.current.merged_into.is_none())
        };
        let index = candidates.iter().position(|id| self.unclaimed.get(id).is_some_and(is_eligible))?;
        self.unclaimed.remove(&candidates.remove(index)?)
    }

    /// The products that will not be packs after the import, by the reference with which a file names them.
    fn index_base_products(&self, rows: &[MatchedRow]) -> HashMap<String, ProductId> {
        if !rows.iter().any(|row| matches!(row.pack, Some(Some(_)))) {
            return HashMap::new();
        }
        let not_in_file = self.unclaimed.iter().map(|(id, target)| (*id, &target.current));
        let not_in_file = not_in_file.filter(|(_, product)| product.pack.is_none() && product.merged_into.is_none());
        let in_file = rows.iter().filter(|row| row.pack.as_ref().map_or(row.imported.pack.is_none(), Option::is_none));
        let mut products: Vec<_> = not_in_file.chain(in_file.map(|row| (row.target.state.id, &row.imported))).collect();
        // The last one with a reference wins, and that should be one which is not archived.
        products.sort_by_key(|(_, product)| !product.archived);
        products.into_iter().map(|(id, product)| (barcode::normalize_sku(&get_file_reference(product)), id)).collect()
    }

    /// The base products of the packs that the import leaves as they are.
    fn list_retained_base_ids(&self, rows: &[MatchedRow]) -> HashSet<ProductId> {
        let without_pack_cell = rows.iter().filter(|row| row.pack.is_none()).map(|row| &row.target);
        self.unclaimed.values().chain(without_pack_cell).filter_map(|target| Some(target.current.pack?.of)).collect()
    }
}

impl MatchedRow {
    fn new(row: ProductRow, target: ImportTarget<Product>) -> Self {
        let mut product = target.current.clone();
        set_field(&mut product.name, row.name.filter(|name| !name.is_empty()));
        set_field(&mut product.name_bn, row.name_bn);
        set_field(&mut product.variant, row.variant);
        set_field(&mut product.sku, row.sku.filter(|sku| !sku.is_empty()));
        set_field(&mut product.category, row.category);
        set_field(&mut product.barcodes, row.barcodes);
        set_field(&mut product.aliases, row.aliases);
        set_field(&mut product.unit, row.unit);
        set_field(&mut product.price, row.price);
        set_field(&mut product.cost, row.cost);
        set_field(&mut product.tax_rate, row.tax_rate);
        set_field(&mut product.low_stock, row.low_stock);
        set_field(&mut product.favourite, row.favourite);
        set_field(&mut product.archived, row.archived);
        Self { row_number: row.row, target, imported: product, pack: row.pack, stock: row.stock }
    }

    fn resolve_pack(&mut self, base_ids: &HashMap<String, ProductId>) -> Result<()> {
        match &self.pack {
            None => {}
            Some(None) => self.imported.pack = None,
            Some(Some((reference, size))) => {
                let Some(&base_id) = base_ids.get(&barcode::normalize_sku(reference)) else {
                    let detail =
                        format!("this is a pack of {reference:?}, but there is no such product, or that is a pack too");
                    return Err(build_row_error(self.row_number, detail));
                };
                self.imported.pack = Some(Pack { of: base_id, size: *size });
            }
        }
        Ok(())
    }
}

async fn plan_import(transaction: &mut ReadTransaction<'_>, rows: Vec<ProductRow>) -> Result<ImportPlan> {
    let mut matcher = ProductMatcher::new(list_states(transaction).await?)?;
    let levels = get_all_levels(transaction).await?;
    // SKUs go first, so that a row without one cannot claim a product that another row names.
    let sku_claims: Vec<_> = rows.iter().map(|row| matcher.claim_by_sku(row)).collect();
    let mut plan = ImportPlan::default();
    let mut matched_rows = Vec::with_capacity(rows.len());
    for (row, sku_claim) in rows.into_iter().zip(sku_claims) {
        match sku_claim.or_else(|| matcher.claim_by_name(&row)) {
            // An import does not undo a merge.
            Some(target) if target.current.merged_into.is_some() => plan.counts.unchanged += 1,
            Some(target) => matched_rows.push(MatchedRow::new(row, target)),
            None if row.name.as_ref().is_none_or(String::is_empty) || row.price.is_none() => {
                return Err(build_row_error(row.row, "this product is new, so it needs a name and a price"));
            }
            None => matched_rows.push(MatchedRow::new(row, ImportTarget::new_empty(transaction.store.generate_id()))),
        }
    }
    let base_ids = matcher.index_base_products(&matched_rows);
    let retained_base_ids = matcher.list_retained_base_ids(&matched_rows);
    for mut row in matched_rows {
        row.resolve_pack(&base_ids)?;
        let (id, is_pack) = (row.target.state.id, row.imported.pack.is_some());
        if is_pack && row.target.current.pack.is_none() && retained_base_ids.contains(&id) {
            return Err(build_row_error(row.row_number, NESTED_PACK_DETAIL));
        }
        if let Some(stock) = row.stock.filter(|stock| !is_pack && levels.get(&id) != Some(stock)) {
            plan.stock_levels.push((id, stock));
        }
        plan.updates.extend(plan.counts.count_row(row.target, row.imported));
    }
    plan.counts.figures_set = plan.stock_levels.len();
    Ok(plan)
}

pub async fn preview_product_import(till: &Till, file: Vec<u8>, options: ImportOptions) -> Result<ImportPreview> {
    let parsed = parse_file(till, file, move |sheet, currency| sheet.parse_products(&options, currency)).await?;
    let plan = plan_import(&mut till.begin_manager_read().await?, parsed.rows).await;
    Ok(ImportPreview::new(parsed.review, plan.map(|plan| plan.counts)))
}

/// All or nothing. An existing product is updated only in the fields that differ.
pub async fn import_products(till: &Till, file: Vec<u8>, options: ImportOptions) -> Result<ImportCounts> {
    let parsed = parse_file(till, file, move |sheet, currency| sheet.parse_products(&options, currency)).await?;
    parsed.review.into_result()?;
    let mut transaction = till.begin_manager_write().await?;
    let ImportPlan { updates, stock_levels, counts } = plan_import(&mut transaction, parsed.rows).await?;
    update_entities(&mut transaction, updates).await?;
    record_stock_levels(&mut transaction, None, stock_levels).await?;
    transaction.commit().await?;
    Ok(counts)
}
