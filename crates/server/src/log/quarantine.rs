//! Applies a `Diagnosis` to the whole shop: the row, the log's head, and the projections of a record that leaves
//! quarantine.

use roshid_domain::ShopId;

use super::diagnosis::Diagnosis;
use super::effects::RecordEffects;
use super::repair::repair_row;
use super::stock::StockProjection;
use super::stored::StoredRecord;
use super::voiding::{VoidedRecords, void_record};
use crate::database::{Database, DatabaseConnection};
use crate::error::Result;
use crate::shop::Shop;

/// Keeps a status response small. The rest are listed as these are repaired.
const MAX_LISTED_IDS: i64 = 100;

/// The log ids of the shop's first records in quarantine.
pub async fn list_quarantined_ids(connection: &mut DatabaseConnection, shop: ShopId) -> Result<Vec<i64>> {
    let sql = "SELECT id FROM quarantine WHERE shop = $1 ORDER BY id LIMIT $2";
    let rows = connection.fetch_all(sql, &[&shop, &MAX_LISTED_IDS]).await?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

/// Applies `diagnosis` in a transaction of its own. Returns false if it has no changes, or if another request changed
/// the row first.
pub async fn commit_diagnosis(database: &Database, diagnosis: &Diagnosis) -> Result<bool> {
    if !diagnosis.has_changes() {
        return Ok(false);
    }
    let mut connection = database.begin_write().await?;
    let Some(mut shop) = Shop::lock(&mut connection, diagnosis.shop).await? else { return Ok(false) };
    connection.clear_page_cache().await?;
    let current_row = StoredRecord::find_by_id(&mut connection, shop.id, diagnosis.stored.id).await?;
    if current_row.as_ref() != Some(&diagnosis.stored) {
        return Ok(false);
    }
    apply_diagnosis(&mut connection, &mut shop, diagnosis).await?;
    connection.commit().await?;
    Ok(true)
}

/// `shop` must be locked, and is kept equal to its row.
pub async fn apply_diagnosis(
    connection: &mut DatabaseConnection,
    shop: &mut Shop,
    diagnosis: &Diagnosis,
) -> Result<()> {
    repair_row(connection, diagnosis).await?;
    if diagnosis.is_head_damaged && shop.last_id == diagnosis.stored.id {
        shop.last_hash = diagnosis.hash.0;
        shop.save_log_state(connection).await?;
    }
    match &diagnosis.bytes {
        Some(bytes) if diagnosis.is_quarantined => release_record(connection, shop, diagnosis, bytes).await,
        _ => Ok(()),
    }
}

/// Ends a record's quarantine, and applies what resolutions and stock replays skipped while it was unreadable.
async fn release_record(
    connection: &mut DatabaseConnection,
    shop: &mut Shop,
    diagnosis: &Diagnosis,
    bytes: &[u8],
) -> Result<()> {
    let id = diagnosis.stored.id;
    let sql = "DELETE FROM quarantine WHERE shop = $1 AND id = $2 RETURNING is_void_pending";
    let is_void_pending = connection.fetch_scalar(sql, &[&shop.id, &id]).await?.unwrap_or(false);
    let Some(effects) = RecordEffects::from_bytes(bytes) else { return Ok(()) };
    let mut stock = None;
    if shop.refuse_oversell {
        stock = Some(StockProjection::load(connection, shop.id, &effects.stock_changes).await?);
    }

    if is_void_pending {
        void_record(connection, shop, stock.as_mut(), &diagnosis.stored, &effects).await?;
        shop.save_log_state(connection).await?;
    } else if let Some(stock) = &mut stock {
        // The stock tables include the record only if they were built before it was damaged.
        stock.revert_record(connection, id, &effects).await?;
    }
    if let Some(stock) = &mut stock {
        let voided_records = VoidedRecords::load(connection, shop, &[diagnosis.uuid]).await?;
        if !voided_records.contains(diagnosis.uuid, diagnosis.digest) {
            stock.apply_record(connection, id, &effects).await?;
        }
        stock.save(connection).await?;
    }
    Ok(())
}
