//! The columns of the till's own row that every transaction reads.

use roshid_domain::{Millis, TillId};
use sqlx::{FromRow, SqliteConnection};
use uuid::Uuid;

use crate::clock::ClockRow;
use crate::error::Result;

#[derive(Debug, FromRow)]
pub struct TillState {
    #[sqlx(try_from = "i64")]
    pub id: TillId,
    /// The till's letter on receipts.
    pub code: String,
    pub(crate) series: u32,
    /// The last receipt's counter in this series.
    pub(crate) counter: u32,
    /// The open shift.
    pub shift: Option<Uuid>,
    #[sqlx(flatten)]
    pub(crate) clock: ClockRow,
    /// A staff record may exist that this till does not have: it is still joining, or has lost a record.
    pub may_lack_staff: bool,
    pub(crate) has_quarantine: bool,
    pub(crate) last_seq: i64,
    /// The time of the latest count of any product, finished or in progress.
    pub(crate) last_counted_at: Millis,
    pub(crate) shop_version: i64,
    pub(crate) products_version: i64,
    pub(crate) customers_version: i64,
}

impl TillState {
    pub(crate) async fn read(connection: &mut SqliteConnection) -> Result<Self> {
        let select = "SELECT id, code, series, shift, shop_version, products_version, customers_version,
                        clock_offset, clock_anchor, clock_uptime, clock_jump, clock_suspect, clock_peer_offset,
                        EXISTS (SELECT 1 FROM quarantine) AS has_quarantine,
                        edits_after IS NOT NULL OR (NOT owner AND EXISTS (
                          SELECT 1 FROM quarantine CROSS JOIN records ON seq = record
                          WHERE entity IS NOT NULL OR uuid = zeroblob(16)
                        )) AS may_lack_staff,
                        (SELECT coalesce(max(seq), 0) FROM records) AS last_seq,
                max(coalesce((SELECT max(at) FROM stock_moves WHERE counted), -1),
                    coalesce((SELECT max(at) FROM count_draft_lines), -1)) AS last_counted_at,
                        (SELECT coalesce(max(counter), 0) FROM entries WHERE series = till.code || till.series) AS counter
                      FROM till";
        Ok(sqlx::query_as(select).fetch_one(connection).await?)
    }
}
