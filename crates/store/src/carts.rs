//! Unpaid carts, in a small database of their own, so that a scan never waits for an import or a sync.
//!
//! It shares no transaction with the records, and needs none: a cart whose uuid is among the records has been paid.

use std::path::{Path, PathBuf};

use roshid_domain::{ErrorCode, Millis};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::pool::PoolConnection;
use sqlx::sqlite::SqliteJournalMode;
use sqlx::{Sqlite, SqliteConnection, SqlitePool};
use tokio::sync::OnceCell;
use uuid::Uuid;

use crate::error::Result;
use crate::sqlite::{build_connect_options, build_pool};

/// It has one connection, so whoever holds that has exclusive access. A command that needs both databases takes this one
/// first, so that two commands cannot deadlock.
pub struct CartDatabase {
    path: PathBuf,
    pool: OnceCell<SqlitePool>,
}

pub struct CartTransaction(sqlx::Transaction<'static, Sqlite>);

/// For reading the current cart with no transaction.
pub struct CartReader(PoolConnection<Sqlite>);

impl CartDatabase {
    /// The file is opened on first use.
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, pool: OnceCell::new() }
    }

    pub async fn begin_write(&self) -> Result<CartTransaction> {
        Ok(CartTransaction(self.get_pool().await?.begin_with("BEGIN IMMEDIATE").await?))
    }

    pub async fn acquire_reader(&self) -> Result<CartReader> {
        Ok(CartReader(self.get_pool().await?.acquire().await?))
    }

    pub(crate) async fn close(&self) {
        if let Some(pool) = self.pool.get() {
            pool.close().await;
        }
    }

    /// Unpaid carts are no reason to keep a shop shut, so a damaged file is renamed and replaced.
    async fn get_pool(&self) -> Result<&SqlitePool> {
        let open = async || match open_pool(&self.path).await {
            Err(error) if error.code == ErrorCode::DatabaseDamaged => {
                tracing::error!(%error, "the unpaid carts cannot be read, and their file was renamed");
                std::fs::rename(&self.path, self.path.with_extension("carts-damaged"))?;
                open_pool(&self.path).await
            }
            result => result,
        };
        self.pool.get_or_try_init(open).await
    }
}

async fn open_pool(path: &Path) -> Result<SqlitePool> {
    let pool = build_pool(build_connect_options(path).create_if_missing(true).journal_mode(SqliteJournalMode::Wal), 1);
    // The current cart has no parked_at. The select reads every page, so that damage is found here.
    let prepare =
        "CREATE TABLE IF NOT EXISTS carts (uuid BLOB PRIMARY KEY, parked_at INTEGER, cart TEXT NOT NULL) STRICT;
                   SELECT max(cart) FROM carts";
    if let Err(error) = sqlx::query(prepare).execute(&pool).await {
        pool.close().await;
        return Err(error.into());
    }
    Ok(pool)
}

async fn find_current_cart<Cart: DeserializeOwned>(connection: &mut SqliteConnection) -> Result<Option<Cart>> {
    let select = sqlx::query_scalar("SELECT cart FROM carts WHERE parked_at IS NULL");
    let json: Option<String> = select.fetch_optional(connection).await?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
}

impl CartReader {
    /// The cart on the screen as it was last saved. It may have been paid since.
    pub async fn find_current<Cart: DeserializeOwned>(&mut self) -> Result<Option<Cart>> {
        find_current_cart(&mut self.0).await
    }
}

impl CartTransaction {
    /// The cart on the screen as it was last saved. It may have been paid since.
    pub async fn find_current<Cart: DeserializeOwned>(&mut self) -> Result<Option<Cart>> {
        find_current_cart(&mut self.0).await
    }

    pub async fn save_current(&mut self, uuid: Uuid, cart: &impl Serialize) -> Result<()> {
        let save = sqlx::query("DELETE FROM carts WHERE parked_at IS NULL; REPLACE INTO carts VALUES (?, NULL, ?)");
        save.bind(uuid).bind(serde_json::to_string(cart)?).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn park_current(&mut self, now: Millis) -> Result<()> {
        sqlx::query("UPDATE carts SET parked_at = ? WHERE parked_at IS NULL").bind(now).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn count_parked(&mut self) -> Result<u32> {
        let select = sqlx::query_scalar("SELECT count(*) FROM carts WHERE parked_at IS NOT NULL");
        Ok(select.fetch_one(&mut *self.0).await?)
    }

    /// Each with the time at which it was parked, latest first.
    pub async fn list_parked<Cart: DeserializeOwned>(&mut self) -> Result<Vec<(Millis, Cart)>> {
        let select =
            sqlx::query_as("SELECT parked_at, cart FROM carts WHERE parked_at IS NOT NULL ORDER BY parked_at DESC");
        let rows: Vec<(Millis, String)> = select.fetch_all(&mut *self.0).await?;
        rows.into_iter().map(|(parked_at, json)| Ok((parked_at, serde_json::from_str(&json)?))).collect()
    }

    /// Removes the parked cart `uuid`, and returns it.
    pub async fn remove_parked<Cart: DeserializeOwned>(&mut self, uuid: Uuid) -> Result<Option<Cart>> {
        let delete = sqlx::query_scalar("DELETE FROM carts WHERE uuid = ? AND parked_at IS NOT NULL RETURNING cart");
        let json: Option<String> = delete.bind(uuid).fetch_optional(&mut *self.0).await?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }
}
