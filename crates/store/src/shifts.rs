//! This till's open shift, and the records of any shift.

use roshid_domain::Money;
use roshid_domain::records::{Record, ShiftOpen};
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::error::Result;
use crate::records;
use crate::transaction::WriteTransaction;

pub async fn set_open_shift(transaction: &mut WriteTransaction<'_>, shift: Option<Uuid>) -> Result<()> {
    sqlx::query("UPDATE till SET shift = ?").bind(shift).execute(transaction.connection()).await?;
    transaction.till_state.shift = shift;
    Ok(())
}

pub async fn open_shift(transaction: &mut WriteTransaction<'_>, uuid: Uuid, float: Money) -> Result<()> {
    let till_code = transaction.till_state.code.clone();
    transaction.add_body(uuid, ShiftOpen { float, till_code });
    set_open_shift(transaction, Some(uuid)).await
}

/// If no shift is open, one opens with no float, so that nothing stands between a cashier and a sale.
pub async fn get_or_open_shift(transaction: &mut WriteTransaction<'_>) -> Result<Uuid> {
    if let Some(shift) = transaction.till_state.shift {
        return Ok(shift);
    }
    let shift = transaction.store.generate_uuid();
    open_shift(transaction, shift, Money::ZERO).await?;
    Ok(shift)
}

/// In order of time, without the void ones.
pub async fn list_shift_records(connection: &mut SqliteConnection, shift: Uuid) -> Result<Vec<Record>> {
    let select = sqlx::query_scalar("SELECT record FROM entries WHERE shift = ? AND NOT void ORDER BY at, record");
    let seqs: Vec<i64> = select.bind(shift).fetch_all(&mut *connection).await?;
    records::list_records(connection, &seqs).await
}

/// Like `list_shift_records`, without the sales, which may be thousands.
pub async fn list_non_sale_records(connection: &mut SqliteConnection, shift: Uuid) -> Result<Vec<Record>> {
    let select = "SELECT record FROM entries WHERE shift = ? AND NOT void AND +kind != 'sale' ORDER BY at, record";
    let seqs: Vec<i64> = sqlx::query_scalar(select).bind(shift).fetch_all(&mut *connection).await?;
    records::list_records(connection, &seqs).await
}

pub async fn count_shift_sales(connection: &mut SqliteConnection, shift: Uuid) -> Result<u32> {
    let select = sqlx::query_scalar("SELECT count(*) FROM entries WHERE shift = ? AND kind = 'sale' AND NOT void");
    Ok(select.bind(shift).fetch_one(connection).await?)
}
