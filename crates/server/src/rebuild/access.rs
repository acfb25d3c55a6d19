//! Selects the accounts, shops, tills, tokens and certificate of a rebuilt database.

use std::collections::HashMap;
use std::path::Path;

use roshid_domain::ShopId;
use roshid_store::salvage::{RawDatabase, Row, insert_rows};
use sqlx::{Connection, SqliteConnection};

use super::tables::{ACCOUNTS, CERTIFICATE, SHOPS, TILL_CODES, TILLS, TOKENS, TableCopy};
use crate::database::{self, Database, sqlite};
use crate::error::Result;

const SHOP_LAST_ID_COLUMN: usize = 9;
const TILL_REVOKED_COLUMN: usize = 4;
const TOKEN_REVOKED_COLUMN: usize = 5;

pub struct AccessTables {
    /// Each table's rows. Of two with the same key, the first is kept.
    tables: Vec<(&'static str, Vec<Row>)>,
    /// Inserted after the log, so that a till whose row is lost can claim the code on its receipts.
    till_codes: Vec<Row>,
    /// Rows that are marked revoked in a source newer than the one that their table is copied from.
    revoked_tills: Vec<Row>,
    /// A token is never valid again, so these come from every source.
    revoked_tokens: Vec<Row>,
    /// The greatest `last_id` that any source has for each shop.
    log_lengths: HashMap<ShopId, i64>,
    pub is_complete: bool,
}

impl AccessTables {
    pub fn read(sources: &mut [RawDatabase]) -> Self {
        let [shops, tills, tokens] = [SHOPS, TILLS, TOKENS].map(|table| table.read_copies(sources));
        let newer_tills = tills.iter().take(tills.iter().position(|copy| copy.is_complete).unwrap_or(tills.len()));
        let mut access = Self {
            tables: Vec::new(),
            till_codes: Vec::new(),
            revoked_tills: list_revoked_rows(newer_tills, TILL_REVOKED_COLUMN),
            revoked_tokens: list_revoked_rows(tokens.iter(), TOKEN_REVOKED_COLUMN),
            log_lengths: HashMap::new(),
            is_complete: true,
        };
        for row in shops.iter().flat_map(|copy| &copy.rows) {
            let length = access.log_lengths.entry(ShopId(row.get_integer(0).unwrap_or_default())).or_default();
            *length = row.get_integer(SHOP_LAST_ID_COLUMN).unwrap_or_default().max(*length);
        }
        for (table, copies) in [(SHOPS, shops), (TILLS, tills), (TOKENS, tokens)] {
            let rows = access.select_rows(copies);
            access.tables.push((table.name, rows));
        }
        for table in [ACCOUNTS, CERTIFICATE] {
            let rows = access.select_rows(table.read_copies(sources));
            access.tables.push((table.name, rows));
        }
        access.till_codes = access.select_rows(TILL_CODES.read_copies(sources));
        access
    }

    fn select_rows(&mut self, mut copies: Vec<TableCopy>) -> Vec<Row> {
        let complete_index = copies.iter().position(|copy| copy.is_complete);
        self.is_complete &= complete_index.is_some();
        match complete_index {
            Some(index) => copies.swap_remove(index).rows,
            None => copies.into_iter().flat_map(|copy| copy.rows).collect(),
        }
    }

    pub fn get_log_lengths(&self) -> HashMap<ShopId, i64> {
        self.log_lengths.clone()
    }

    /// Fills the new database at `path`. Every shop gets an empty log.
    pub async fn write_tables(&self, name: &str, path: &Path) -> Result<()> {
        let to_error = |error| database::map_database_error(name, error);
        let mut connection = sqlite::connect(path).await.map_err(to_error)?;
        let result = self.insert_tables(&mut connection).await;
        connection.close().await.and(result).map_err(to_error)
    }

    async fn insert_tables(&self, connection: &mut SqliteConnection) -> sqlx::Result<()> {
        let mut transaction = connection.begin().await?;
        for (table, rows) in &self.tables {
            insert_rows(&mut transaction, table, rows).await?;
        }
        // For the tills that an older table lacks.
        insert_rows(&mut transaction, TILLS.name, &self.revoked_tills).await?;
        let sql = "UPDATE shops SET access_version = 0, last_id = 0, last_hash = zeroblob(32), has_resolutions = FALSE,
                   sale_count = 0, sales_total = 0, month = 0, month_sale_count = 0";
        sqlx::query(sql).execute(&mut *transaction).await?;
        let sql = "INSERT OR IGNORE INTO till_codes (shop, code) SELECT shop, code FROM tills WHERE code <> ''";
        sqlx::query(sql).execute(&mut *transaction).await?;
        transaction.commit().await
    }

    /// Adds the till codes and the revocations, once the log has registered the tills that it names.
    pub async fn complete_tables(&self, database: &Database) -> Result<()> {
        let mut connection = database.begin_write().await?;
        for row in &self.till_codes {
            let sql = "INSERT OR IGNORE INTO till_codes (shop, code) VALUES ($1, $2)";
            connection.execute(sql, &[&row.get_integer(0), &row.get_text(1).unwrap_or_default()]).await?;
        }
        for row in &self.revoked_tills {
            let sql = "UPDATE tills SET revoked = TRUE WHERE shop = $1 AND id = $2";
            connection.execute(sql, &[&row.get_integer(0), &row.get_integer(1)]).await?;
        }
        for row in &self.revoked_tokens {
            connection
                .execute("UPDATE tokens SET revoked = TRUE WHERE hash = $1", &[&row.get_blob(0).unwrap_or_default()])
                .await?;
        }
        // A request is rejected by its token's flag, and `tokens` may be older than `tills`.
        let sql = "UPDATE tokens SET revoked = TRUE WHERE (shop, till) IN (SELECT shop, id FROM tills WHERE revoked)";
        connection.execute(sql, &[]).await?;
        // A token is valid only with its till's row, which may have been unreadable.
        connection
            .execute("INSERT OR IGNORE INTO tills (shop, id) SELECT shop, till FROM tokens WHERE NOT revoked", &[])
            .await?;
        connection.commit().await
    }
}

fn list_revoked_rows<'a>(copies: impl Iterator<Item = &'a TableCopy>, revoked_column: usize) -> Vec<Row> {
    copies.flat_map(|copy| &copy.rows).filter(|row| row.get_integer(revoked_column) == Some(1)).cloned().collect()
}
