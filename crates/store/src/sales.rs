//! Finding sales, and what has happened to them since.

use roshid_domain::ErrorCode;
use roshid_domain::barcode::normalize_sku;
use roshid_domain::records::{Body, ReceiptNumber, Tender};
use roshid_domain::refunds::SaleHistory;
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::records;

/// The first uuid of a sale, given that of the sale, of its replacement, or of any record that refers to it.
pub async fn get_original_sale_id(connection: &mut SqliteConnection, uuid: Uuid) -> Result<Uuid> {
    let record = records::find_record(connection, uuid).await?;
    record.and_then(|record| record.get_effects().original_sale).ok_or_else(|| Error::new_not_found("sale", uuid))
}

/// `uuid` is as for `get_original_sale_id`.
pub async fn get_sale_history(connection: &mut SqliteConnection, uuid: Uuid) -> Result<SaleHistory> {
    let original_sale = get_original_sale_id(connection, uuid).await?;
    let select = sqlx::query_scalar("SELECT record FROM entries WHERE sale = ? AND NOT void ORDER BY record");
    let seqs: Vec<i64> = select.bind(original_sale).fetch_all(&mut *connection).await?;
    let (mut sale, mut refunds, mut corrections) = (None, Vec::new(), Vec::new());
    for record in records::list_records(connection, &seqs).await? {
        if let Body::Sale(body) = record.body {
            sale.get_or_insert(body);
        } else if let Body::Refund(body) = record.body {
            refunds.push(body);
        } else if let Body::TenderCorrection(body) = record.body {
            corrections.push(body);
        }
    }
    let detail = || format!("sale {original_sale} was dismissed, or has not reached this till yet");
    let sale = sale.ok_or_else(|| ErrorCode::SaleChanged.with_detail(detail()))?;
    Ok(SaleHistory { sale, refunds, corrections })
}

/// The uuid of the receipt with this number, or of its replacement if it was fixed.
pub async fn find_receipt_by_number(connection: &mut SqliteConnection, number: &ReceiptNumber) -> Result<Option<Uuid>> {
    let select =
        "SELECT uuid FROM entries JOIN records ON seq = record WHERE series = ? AND counter = ? ORDER BY void LIMIT 1";
    Ok(sqlx::query_scalar(select)
        .bind(number.get_series_prefix())
        .bind(number.counter)
        .fetch_optional(connection)
        .await?)
}

/// Whether an earlier payment by the same method had the reference of `tender`.
pub async fn is_reference_used(connection: &mut SqliteConnection, tender: &Tender) -> Result<bool> {
    let select = sqlx::query("SELECT 1 FROM tender_references WHERE reference = ? AND method = ?");
    Ok(select.bind(normalize_sku(&tender.reference)).bind(&tender.method).fetch_optional(connection).await?.is_some())
}
