//! A row of `shops`. Its lock serializes every change to the shop's log, tills and policies.

use chrono::{DateTime, Datelike};
use roshid_domain::{Digest, ErrorCode, Millis, Money, ShopId};
use roshid_protocol::{Cursor, ShopSummary};
use sqlx::FromRow;

use crate::database::DatabaseConnection;
use crate::error::Result;

#[derive(Debug, FromRow)]
pub struct Shop {
    #[sqlx(try_from = "i64")]
    pub id: ShopId,
    pub handle: String,
    pub owner: String,
    pub name: String,
    pub currency: String,
    pub frozen: bool,
    pub sale_limit: Option<i64>,
    pub refuse_oversell: bool,
    /// Incremented whenever a token may have become invalid.
    pub access_version: i64,
    pub last_id: i64,
    pub last_hash: [u8; 32],
    pub written_by_till: bool,
    pub has_resolutions: bool,
    pub sale_count: i64,
    pub sales_total: i64,
    /// The month that `month_sale_count` is for, from `get_month_number`.
    pub month: i64,
    pub month_sale_count: i64,
    pub moved_to: Option<String>,
}

impl Shop {
    /// Reads the shop, and blocks its other writers until the transaction ends.
    pub async fn lock(connection: &mut DatabaseConnection, id: ShopId) -> Result<Option<Self>> {
        connection.lock_row("shops", "id", &id).await
    }

    pub async fn get(connection: &mut DatabaseConnection, handle_or_id: &str) -> Result<Self> {
        let id = handle_or_id.parse::<ShopId>().ok().map(i64::from);
        let sql = "SELECT * FROM shops WHERE handle = $1 OR id = $2";
        let shop = connection.fetch_optional(sql, &[&handle_or_id, &id]).await?;
        Ok(shop.ok_or_else(|| build_not_found_error(handle_or_id))?)
    }

    pub async fn list(connection: &mut DatabaseConnection) -> Result<Vec<Self>> {
        connection.fetch_all("SELECT * FROM shops ORDER BY handle", &[]).await
    }

    /// Creates a shop with an empty log, for the locked account `owner`. Returns false if its id or handle is in use.
    pub async fn create(
        connection: &mut DatabaseConnection,
        shop: &ShopSummary,
        handle: &str,
        owner: &str,
    ) -> Result<bool> {
        let sql = "INSERT INTO shops (id, handle, owner, name, currency, last_hash) VALUES ($1, $2, $3, $4, $5, $6)
                   ON CONFLICT DO NOTHING";
        let empty_log_hash = Digest::default();
        let row_count =
            connection.execute(sql, &[&shop.id, &handle, &owner, &shop.name, &shop.currency, &empty_log_hash]).await?;
        if row_count == 0 {
            return Ok(false);
        }
        connection.execute("UPDATE accounts SET shop = $1 WHERE login = $2", &[&shop.id, &owner]).await?;
        Ok(true)
    }

    /// Gives this shop's handle, policies and accounts to `other`, with an empty log. `written_by_till` must be false.
    pub async fn replace_with(&self, connection: &mut DatabaseConnection, other: &ShopSummary) -> Result<()> {
        for sql in [
            "DELETE FROM records WHERE shop = $1",
            "DELETE FROM quarantine WHERE shop = $1",
            "DELETE FROM tills WHERE shop = $1",
            "DELETE FROM till_codes WHERE shop = $1",
            "DELETE FROM tokens WHERE shop = $1",
            "DELETE FROM invitations WHERE shop = $1",
        ] {
            connection.execute(sql, &[&self.id]).await?;
        }
        let handle = if self.handle == self.id.to_string() { other.id.to_string() } else { self.handle.clone() };
        let sql = "UPDATE shops SET id = $1, handle = $2, name = $3, currency = $4, last_id = 0, last_hash = $5,
                   access_version = access_version + 1 WHERE id = $6";
        connection
            .execute(sql, &[&other.id, &handle, &other.name, &other.currency, &Digest::default(), &self.id])
            .await?;
        connection.execute("UPDATE accounts SET shop = $1 WHERE shop = $2", &[&other.id, &self.id]).await?;
        Ok(())
    }

    /// Locks the shop, and makes its waiting polls authenticate again before they return any more records.
    pub async fn increment_access_version(connection: &mut DatabaseConnection, id: ShopId) -> Result<()> {
        connection.execute("UPDATE shops SET access_version = access_version + 1 WHERE id = $1", &[&id]).await?;
        Ok(())
    }

    /// Writes the members that appending and voiding change. The shop must be locked.
    pub async fn save_log_state(&self, connection: &mut DatabaseConnection) -> Result<()> {
        let sql = "UPDATE shops SET last_id = $1, last_hash = $2, written_by_till = $3, has_resolutions = $4,
                   sale_count = $5, sales_total = $6, month = $7, month_sale_count = $8 WHERE id = $9";
        let Self { id, written_by_till, has_resolutions, sale_count, sales_total, month, month_sale_count, .. } = self;
        let Cursor { id: last_id, hash } = &self.get_head();
        connection
            .execute(
                sql,
                &[
                    last_id,
                    hash,
                    written_by_till,
                    has_resolutions,
                    sale_count,
                    sales_total,
                    month,
                    month_sale_count,
                    id,
                ],
            )
            .await?;
        Ok(())
    }

    /// The cursor at the log's last record.
    pub fn get_head(&self) -> Cursor {
        Cursor { id: self.last_id, hash: Digest(self.last_hash) }
    }

    /// Returns the new head.
    pub fn advance_head(&mut self, digest: Digest) -> Cursor {
        self.last_id += 1;
        self.last_hash = Digest(self.last_hash).chain_with(digest).0;
        self.get_head()
    }

    pub fn to_summary(&self) -> ShopSummary {
        ShopSummary { id: self.id, name: self.name.clone(), currency: self.currency.clone() }
    }

    /// Resets `month_sale_count` if `now` is in another month.
    pub fn set_current_month(&mut self, now: Millis) {
        let month = get_month_number(now);
        if self.month != month {
            self.month = month;
            self.month_sale_count = 0;
        }
    }

    /// `month` is the one whose limit the sale counts against, if any.
    pub fn add_sale(&mut self, total: Money, month: Option<i64>) {
        self.sale_count += 1;
        self.sales_total = self.sales_total.saturating_add(total.0);
        if month == Some(self.month) {
            self.month_sale_count += 1;
        }
    }

    /// Reverses `add_sale`.
    pub fn subtract_sale(&mut self, total: Money, month: Option<i64>) {
        self.sale_count -= 1;
        self.sales_total = self.sales_total.saturating_sub(total.0);
        if month == Some(self.month) {
            self.month_sale_count = (self.month_sale_count - 1).max(0);
        }
    }
}

/// The calendar month in UTC, as `year * 12 + month`.
pub fn get_month_number(time: Millis) -> i64 {
    let time = DateTime::from_timestamp_millis(time).unwrap_or_default();
    i64::from(time.year()) * 12 + i64::from(time.month())
}

pub fn build_not_found_error(handle_or_id: &str) -> roshid_domain::Error {
    ErrorCode::NotFound.with_subject(handle_or_id, format!("shop {handle_or_id} not found"))
}
