//! The status channel: stores each till's report of its queue, and returns those of the whole shop.

use roshid_domain::{Millis, ShopId, TillId};
use roshid_protocol::{ShopStatus, StatusReport, TillStatus};
use sqlx::FromRow;

use crate::access::Caller;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::database::DatabaseConnection;
use crate::error::Result;
use crate::log;

#[derive(FromRow)]
struct TillRow {
    id: i64,
    code: String,
    name: String,
    revoked: bool,
    last_contact: Option<Millis>,
    /// A `StatusReport` as JSON, or empty.
    status_report: String,
    has_owner_token: bool,
}

impl TillRow {
    fn into_status(self) -> TillStatus {
        let report: StatusReport = serde_json::from_str(&self.status_report).unwrap_or_default();
        TillStatus {
            id: TillId(self.id),
            code: self.code,
            name: self.name,
            owner: self.has_owner_token,
            revoked: self.revoked,
            last_contact: self.last_contact,
            queue: report.queue,
            took_over: report.took_over,
        }
    }
}

/// Stores `report` if it has changed or `last_contact` is stale.
pub async fn report_status(context: &Context, caller: &Caller, report: StatusReport) -> ApiResult<ShopStatus> {
    if let Some(peer_time) = report.now {
        context.options.clock.observe_peer_time(caller.till, peer_time);
    }
    let mut connection = context.database.acquire_reader().await?;
    let mut tills = list_tills(&mut connection, caller.shop).await?;
    let now = context.now();
    let damaged = log::list_quarantined_ids(&mut connection, caller.shop).await?;
    drop(connection);

    let own_status = tills.iter_mut().find(|till| till.id == caller.till).ok_or_else(ApiError::signed_out)?;
    let has_changed = own_status.queue != report.queue || own_status.took_over != report.took_over;
    if has_changed || caller.is_last_contact_stale(now) {
        let json = serde_json::to_string(&StatusReport { now: None, ..report }).map_err(roshid_domain::Error::from)?;
        let mut connection = context.database.begin_write().await?;
        let sql = "UPDATE tills SET status_report = $1, last_contact = $2 WHERE shop = $3 AND id = $4";
        connection.execute(sql, &[&json, &now, &caller.shop, &caller.till]).await?;
        connection.commit().await?;
    }
    own_status.queue = report.queue;
    own_status.took_over = report.took_over;
    own_status.last_contact = Some(now);
    Ok(ShopStatus { tills, damaged })
}

pub async fn list_tills(connection: &mut DatabaseConnection, shop: ShopId) -> Result<Vec<TillStatus>> {
    let sql = "SELECT id, code, name, revoked, last_contact, status_report, EXISTS (
                   SELECT 1 FROM tokens
                   WHERE tokens.shop = tills.shop AND tokens.till = tills.id AND tokens.owner AND NOT tokens.revoked
               ) AS has_owner_token
               FROM tills WHERE shop = $1 ORDER BY code = '', LENGTH(code), code, id";
    let rows: Vec<TillRow> = connection.fetch_all(sql, &[&shop]).await?;
    Ok(rows.into_iter().map(TillRow::into_status).collect())
}
