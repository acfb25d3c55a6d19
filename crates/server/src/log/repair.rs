//! Writes a `Diagnosis` to its row: corrects the columns, or moves the bytes to `quarantine`.

use roshid_domain::ShopId;

use super::diagnosis::{Diagnosis, SearchBudget};
use super::stored::StoredRecord;
use crate::database::DatabaseConnection;
use crate::error::Result;

/// For a transaction that is updating the locked shop's projections from `stored`. The result's `bytes` match its
/// `digest`, or are empty. A record in quarantine stays there, since its release would update the projections too.
pub async fn verify_record(
    connection: &mut DatabaseConnection,
    shop: ShopId,
    stored: StoredRecord,
    budget: &mut SearchBudget,
) -> Result<StoredRecord> {
    if stored.matches_digest() {
        return Ok(stored);
    }
    let diagnosis = Diagnosis::new(connection, shop, stored.id, None, budget).await?;
    if diagnosis.is_quarantined {
        return Ok(StoredRecord { bytes: Vec::new(), ..stored });
    }
    repair_row(connection, &diagnosis).await?;
    let Diagnosis { uuid, digest, hash, bytes, .. } = diagnosis;
    Ok(StoredRecord { uuid, digest, hash, bytes: bytes.unwrap_or_default(), ..stored })
}

pub async fn repair_row(connection: &mut DatabaseConnection, diagnosis: &Diagnosis) -> Result<()> {
    if !diagnosis.has_changes() {
        return Ok(());
    }
    let Diagnosis { shop, stored, uuid, digest, hash, bytes, is_searched, .. } = diagnosis;
    let id = stored.id;
    let sql = "UPDATE records SET digest = $1, hash = $2, bytes = $3 WHERE shop = $4 AND id = $5";
    connection.execute(sql, &[digest, hash, &bytes.as_deref().unwrap_or_default(), shop, &id]).await?;
    if *uuid != stored.uuid {
        // A resend that did not match the damaged key has logged the record a second time.
        if StoredRecord::find_by_uuid(connection, *shop, *uuid).await?.is_some_and(|other| other.id != id) {
            return Err(connection.report_damage(&format!("record {uuid} of shop {shop} is in the log twice")));
        }
        connection.execute("UPDATE records SET uuid = $1 WHERE shop = $2 AND id = $3", &[uuid, shop, &id]).await?;
    }
    if bytes.is_some() {
        tracing::warn!(%shop, id, "repaired a damaged record");
        connection.damage.repaired_records.inc();
    } else {
        let sql = "INSERT INTO quarantine (shop, id, is_searched, bytes) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (shop, id) DO UPDATE SET is_searched = quarantine.is_searched OR excluded.is_searched";
        connection.execute(sql, &[shop, &id, is_searched, &stored.bytes.as_slice()]).await?;
        tracing::error!(%shop, id, %digest, "a record fails its digest, and is in quarantine until a till resends it");
    }
    if !diagnosis.is_quarantined {
        connection.damage.count_damaged_record();
    }
    Ok(())
}
