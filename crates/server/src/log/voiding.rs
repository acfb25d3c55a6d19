//! Voids the originals that a resolution names. A voided record stays in the log, but has no effects.

use std::collections::HashSet;

use roshid_domain::Digest;
use roshid_domain::records::OriginalRecord;
use sea_query::{Expr, ExprTrait, Query};
use uuid::Uuid;

use super::diagnosis::SearchBudget;
use super::effects::RecordEffects;
use super::repair::verify_record;
use super::stock::StockProjection;
use super::stored::StoredRecord;
use crate::database::DatabaseConnection;
use crate::error::Result;
use crate::shop::Shop;

/// The part of one shop's `voided_records` that a transaction has read or written.
pub struct VoidedRecords(HashSet<(Uuid, Digest)>);

impl VoidedRecords {
    /// Reads the rows for `uuids`. Most shops have no resolution, and skip the query.
    pub async fn load(connection: &mut DatabaseConnection, shop: &Shop, uuids: &[Uuid]) -> Result<Self> {
        if !shop.has_resolutions {
            return Ok(Self(HashSet::new()));
        }
        let mut select = Query::select();
        select.columns(["uuid", "digest"]).from("voided_records").and_where(Expr::col("shop").eq(shop.id.0));
        let rows = connection.select_by_keys(&select, "uuid", uuids).await?;
        Ok(Self(rows.into_iter().map(|(uuid, digest)| (uuid, Digest(digest))).collect()))
    }

    pub fn contains(&self, uuid: Uuid, digest: Digest) -> bool {
        self.0.contains(&(uuid, digest))
    }

    /// Marks `original` as voided, whether or not it is in the log yet. Returns false if it was voided already.
    pub async fn insert(
        &mut self,
        connection: &mut DatabaseConnection,
        shop: &mut Shop,
        original: &OriginalRecord,
    ) -> Result<bool> {
        let sql = "INSERT INTO voided_records (shop, uuid, digest) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        if connection.execute(sql, &[&shop.id, &original.uuid, &original.digest]).await? == 0 {
            return Ok(false);
        }
        shop.has_resolutions = true;
        self.0.insert((original.uuid, original.digest));
        Ok(true)
    }
}

/// Voids `original` if it is in `records`. If it is in quarantine, its release does that.
pub async fn void_original(
    connection: &mut DatabaseConnection,
    shop: &mut Shop,
    stock: Option<&mut StockProjection>,
    original: &OriginalRecord,
    budget: &mut SearchBudget,
) -> Result<()> {
    let Some(stored) = StoredRecord::find_by_uuid(connection, shop.id, original.uuid).await? else { return Ok(()) };
    let record = verify_record(connection, shop.id, stored, budget).await?;
    if record.digest != original.digest {
        return Ok(());
    }
    if record.bytes.is_empty() {
        let sql = "UPDATE quarantine SET is_void_pending = TRUE WHERE shop = $1 AND id = $2";
        connection.execute(sql, &[&shop.id, &record.id]).await?;
        return Ok(());
    }
    let Some(effects) = RecordEffects::from_bytes(&record.bytes) else { return Ok(()) };
    void_record(connection, shop, stock, &record, &effects).await
}

/// Reverts the `effects` of a logged record. The caller saves `shop` and `stock`.
pub async fn void_record(
    connection: &mut DatabaseConnection,
    shop: &mut Shop,
    stock: Option<&mut StockProjection>,
    record: &StoredRecord,
    effects: &RecordEffects,
) -> Result<()> {
    if let Some(sale) = effects.sale {
        shop.subtract_sale(sale.total, record.month);
    }
    if let Some(stock) = stock {
        stock.revert_record(connection, record.id, effects).await?;
    }
    Ok(())
}
