//! Merging a duplicate product into another.

use roshid_domain::records::{MAX_LIST_LENGTH, Pack, Product};
use roshid_domain::{ErrorCode, ProductId, Quantity, barcode};
use roshid_store::Result;
use roshid_store::edits::{mark_merge_survivor, update_entity};
use roshid_store::entities::get_entity;
use roshid_store::products::{CostVisibility, ProductView, get_product_view, list_merged_ids, list_pack_ids};

use crate::till::Till;

/// Archives `duplicate_id`, and gives its codes, packs and stock to `survivor_id`. Its past sales do not change.
pub async fn merge_products(till: &Till, survivor_id: ProductId, duplicate_id: ProductId) -> Result<()> {
    let mut transaction = till.begin_manager_write().await?;
    let survivor: Product = get_entity(&mut transaction, survivor_id).await?;
    let ProductView { product: duplicate, stock, .. } =
        get_product_view(&mut transaction, duplicate_id, CostVisibility::Shown).await?;
    let (survivor_base_id, _) = survivor.to_base_quantity(survivor_id, Quantity::ONE);
    let is_valid = survivor_id != duplicate_id && survivor.merged_into.is_none() && survivor_base_id != duplicate_id;
    ErrorCode::Invalid
        .ensure(is_valid, "a product cannot be merged into itself, its own pack, or one that was merged away")?;
    let can_move_stock = survivor.pack.is_none() || duplicate.pack.is_some() || stock.unwrap_or_default().is_zero();
    ErrorCode::Invalid
        .ensure(can_move_stock, "a pack has no stock of its own; count the duplicate as 0 before merging it")?;
    let rebase_pack = |pack: Pack| {
        let (of, size) = survivor.to_base_quantity(survivor_id, pack.size);
        Pack { of, size }
    };
    for id in list_pack_ids(&mut transaction, &[duplicate_id]).await? {
        update_entity(&mut transaction, id, |product: &mut Product| product.pack = product.pack.map(rebase_pack))
            .await?;
    }
    for id in list_merged_ids(&mut transaction, &[duplicate_id]).await?.into_iter().chain([duplicate_id]) {
        let mark_merged = |product: &mut Product| {
            product.archived = true;
            product.provisional = false;
            product.merged_into = Some(survivor_id);
        };
        update_entity(&mut transaction, id, mark_merged).await?;
    }
    update_entity(&mut transaction, survivor_id, |product| add_codes(product, duplicate)).await?;
    mark_merge_survivor::<Product>(&mut transaction, survivor_id).await?;
    transaction.commit().await
}

fn add_codes(survivor: &mut Product, duplicate: Product) {
    for code in duplicate.barcodes.into_iter().chain([duplicate.sku]) {
        let key = barcode::normalize_barcode(&code);
        let is_known =
            survivor.barcodes.iter().chain([&survivor.sku]).any(|known| barcode::normalize_barcode(known) == key);
        if !code.is_empty() && !is_known && survivor.barcodes.len() < MAX_LIST_LENGTH {
            survivor.barcodes.push(code);
        }
    }
}
