//! Adding and changing products through the form.

use roshid_domain::records::{Kind, MAX_LIST_LENGTH, Pack, Product, Unit};
use roshid_domain::{ErrorCode, ProductId, Quantity, Rate};
use roshid_store::edits::try_update_entity;
use roshid_store::entities::get_entity;
use roshid_store::products::{ProductView, is_sku_taken, list_pack_ids};
use roshid_store::records::find_existing_record;
use roshid_store::{ReadTransaction, Result};
use serde::Deserialize;
use ts_rs::TS;
use uuid::Uuid;

use super::list::get_product;
use crate::forms::{derive_entity_id, parse_optional_field, set_field, set_text_field};
use crate::inventory::record_stock_levels;
use crate::till::Till;

pub(super) const NESTED_PACK_DETAIL: &str = "a product that packs are made of cannot itself be a pack";

/// Only the fields that are sent change, so another till's edit of the others stands. Numbers are as typed, and a
/// blank one means none: an open price, an unknown cost, the shop's usual tax rate.
#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ProductForm {
    pub name: Option<String>,
    pub name_bn: Option<String>,
    pub variant: Option<String>,
    pub sku: Option<String>,
    pub barcodes: Option<Vec<String>>,
    pub aliases: Option<Vec<String>>,
    pub category: Option<String>,
    pub unit: Option<Unit>,
    pub price: Option<String>,
    pub cost: Option<String>,
    pub tax_rate: Option<String>,
    pub low_stock: Option<String>,
    pub pack: Option<PackForm>,
    pub favourite: Option<bool>,
    pub archived: Option<bool>,
    /// Records a count. Blank does nothing.
    pub stock: Option<String>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct PackForm {
    /// The product whose stock it shares, or `null` if it is no pack.
    pub of: Option<ProductId>,
    pub size: String,
}

/// Trims the items, and drops blank and repeated ones. An overlong list stays overlong, for validation to refuse.
fn normalize_list(items: &[String]) -> Vec<String> {
    let mut normalized: Vec<String> = Vec::new();
    for item in items.iter().take(MAX_LIST_LENGTH + 1).map(|item| item.trim()) {
        if !item.is_empty() && !normalized.iter().any(|known| known == item) {
            normalized.push(item.to_owned());
        }
    }
    normalized
}

/// A pack of a pack is a larger pack of the same base product, so that only one product holds the stock.
async fn build_pack(transaction: &mut ReadTransaction<'_>, id: ProductId, form: &PackForm) -> Result<Option<Pack>> {
    let Some(contents_id) = form.of else { return Ok(None) };
    let size = Quantity::parse(&form.size)?.validate_sale_quantity()?;
    let (base_id, size) = get_entity::<Product>(transaction, contents_id).await?.to_base_quantity(contents_id, size);
    let is_base = base_id == id || !list_pack_ids(transaction, &[id]).await?.is_empty();
    ErrorCode::Invalid.ensure(!is_base, NESTED_PACK_DETAIL)?;
    Ok(Some(Pack { of: base_id, size }))
}

/// Changes the product `id`, or adds the one that the form `uuid` stands for.
pub async fn save_product(till: &Till, uuid: Uuid, id: Option<ProductId>, form: ProductForm) -> Result<ProductView> {
    let mut transaction = till.begin_manager_write().await?;
    let old_sku = match id {
        Some(id) => get_entity::<Product>(&mut transaction, id).await?.sku,
        None => String::new(),
    };
    let id = id.unwrap_or_else(|| derive_entity_id(uuid));
    if let Some(sku) = form.sku.as_ref().filter(|sku| sku.trim() != old_sku)
        && is_sku_taken(&mut transaction, id, sku).await?
    {
        return Err(ErrorCode::SkuTaken.with_subject(sku, format!("another product has the SKU {sku}")).into());
    }
    let pack = match &form.pack {
        Some(pack_form) => Some(build_pack(&mut transaction, id, pack_form).await?),
        None => None,
    };
    let shop = transaction.shop.clone();
    let parse_money = |input: &str| shop.settings.currency.parse(input);
    let apply_form = |product: &mut Product| {
        set_text_field(&mut product.name, &form.name);
        set_text_field(&mut product.name_bn, &form.name_bn);
        set_text_field(&mut product.variant, &form.variant);
        set_text_field(&mut product.sku, &form.sku);
        set_text_field(&mut product.category, &form.category);
        set_field(&mut product.barcodes, form.barcodes.as_deref().map(normalize_list));
        set_field(&mut product.aliases, form.aliases.as_deref().map(normalize_list));
        set_field(&mut product.unit, form.unit);
        set_field(&mut product.price, parse_optional_field(&form.price, parse_money)?);
        set_field(&mut product.cost, parse_optional_field(&form.cost, parse_money)?);
        set_field(&mut product.tax_rate, parse_optional_field(&form.tax_rate, Rate::parse)?);
        set_field(&mut product.low_stock, parse_optional_field(&form.low_stock, Quantity::parse)?);
        set_field(&mut product.pack, pack);
        set_field(&mut product.favourite, form.favourite);
        set_field(&mut product.archived, form.archived);
        product.provisional = false;
        product.merged_into = product.merged_into.filter(|_| product.archived);
        Ok(ErrorCode::NameRequired.ensure(!product.name.is_empty(), "a product's name must not be empty")?)
    };
    let product = try_update_entity(&mut transaction, id, apply_form).await?;
    if let Some(level) = parse_optional_field(&form.stock, Quantity::parse)?.flatten()
        && find_existing_record(&mut transaction, uuid, Kind::StockCount).await?.is_none()
    {
        record_stock_levels(&mut transaction, Some(uuid), vec![product.to_base_quantity(id, level)]).await?;
    }
    transaction.commit().await?;
    get_product(till, id).await
}
