//! Builds a shop's stock tables from its whole log, when the shop starts to refuse oversells.

use uuid::Uuid;

use super::diagnosis::SearchBudget;
use super::effects::RecordEffects;
use super::repair::verify_record;
use super::stock::StockProjection;
use super::stored::StoredRecord;
use super::voiding::VoidedRecords;
use crate::database::DatabaseConnection;
use crate::error::Result;
use crate::shop::Shop;

/// `shop` must be locked, and have no rows in the stock tables.
pub async fn build_stock_from_log(connection: &mut DatabaseConnection, shop: &Shop) -> Result<()> {
    let mut stock = StockProjection::new(shop.id);
    let mut first_id = 1;
    loop {
        let chunk = StoredRecord::read_chunk(connection, shop.id, first_id, shop.last_id).await?;
        let Some(last_record) = chunk.last() else { break };
        first_id = last_record.id.saturating_add(1);
        let mut records = Vec::with_capacity(chunk.len());
        for stored in chunk {
            records.push(verify_record(connection, shop.id, stored, &mut SearchBudget::new()).await?);
        }
        let uuids: Vec<Uuid> = records.iter().map(|record| record.uuid).collect();
        let voided_records = VoidedRecords::load(connection, shop, &uuids).await?;
        for record in records {
            if !voided_records.contains(record.uuid, record.digest)
                && let Some(effects) = RecordEffects::from_bytes(&record.bytes)
            {
                stock.apply_record(connection, record.id, &effects).await?;
            }
        }
        stock.flush_changes(connection).await?;
    }
    stock.save(connection).await
}
