//! The times at which counts make stock changes take effect. They follow the rule on `Redating`.

use std::collections::{HashMap, HashSet};

use roshid_domain::stock::{Redating, StockChange};
use roshid_domain::{Millis, ProductId, ShopId};
use sea_query::{Expr, ExprTrait, Query};

use crate::database::DatabaseConnection;
use crate::error::Result;

/// The part of one shop's `redatings` table that a transaction has read or written.
pub struct Redatings {
    shop: ShopId,
    /// By product and recorded time.
    effective_times: HashMap<(ProductId, Millis), Millis>,
}

impl Redatings {
    pub fn new(shop: ShopId) -> Self {
        Self { shop, effective_times: HashMap::new() }
    }

    /// Reads the redatings that apply to `changes`.
    pub async fn load(&mut self, connection: &mut DatabaseConnection, changes: &[StockChange]) -> Result<()> {
        let times: HashSet<Millis> = changes.iter().map(|change| change.at).collect();
        let mut select = Query::select();
        select
            .columns(["product", "recorded_at"])
            .expr(Expr::col("effective_at").min())
            .from("redatings")
            .and_where(Expr::col("shop").eq(self.shop.0))
            .group_by_columns(["recorded_at", "product"]);
        let rows = connection.select_by_keys(&select, "recorded_at", &Vec::from_iter(times)).await?;
        for (product, recorded_at, effective_at) in rows {
            self.effective_times.insert((ProductId(product), recorded_at), effective_at);
        }
        Ok(())
    }

    /// For a change that was passed to `load`.
    pub fn get_effective_time(&self, change: &StockChange) -> Millis {
        self.effective_times.get(&(change.product, change.at)).copied().unwrap_or(change.at)
    }

    /// Adds a redating of the count with log id `record_id`. Returns whether any row of `stock_changes` moved.
    pub async fn insert(
        &mut self,
        connection: &mut DatabaseConnection,
        record_id: i64,
        redating: Redating,
    ) -> Result<bool> {
        let sql = "INSERT INTO redatings (shop, recorded_at, product, record, effective_at) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT DO NOTHING";
        self.apply_statement(connection, sql, record_id, redating).await
    }

    /// Reverses `insert`.
    pub async fn delete(
        &mut self,
        connection: &mut DatabaseConnection,
        record_id: i64,
        redating: Redating,
    ) -> Result<bool> {
        let sql = "DELETE FROM redatings
                   WHERE shop = $1 AND recorded_at = $2 AND product = $3 AND record = $4 AND effective_at = $5";
        self.apply_statement(connection, sql, record_id, redating).await
    }

    async fn apply_statement(
        &mut self,
        connection: &mut DatabaseConnection,
        sql: &'static str,
        record_id: i64,
        redating: Redating,
    ) -> Result<bool> {
        let Redating { product, recorded_at, effective_at } = redating;
        let old_time = self.read_effective_time(connection, product, recorded_at).await?;
        connection.execute(sql, &[&self.shop, &recorded_at, &product, &record_id, &effective_at]).await?;
        let new_time = self.read_effective_time(connection, product, recorded_at).await?;
        if new_time == old_time {
            return Ok(false);
        }
        self.effective_times.insert((product, recorded_at), new_time);
        // Listing every cause lets the planner use the index up to `at`.
        let sql = "UPDATE stock_changes SET at = $1, recorded_at = $2
                   WHERE shop = $3 AND product = $4 AND cause IN (0, 1, 2)
                         AND at = $5 AND COALESCE(recorded_at, at) = $2";
        Ok(connection.execute(sql, &[&new_time, &recorded_at, &self.shop, &product, &old_time]).await? > 0)
    }

    async fn read_effective_time(
        &self,
        connection: &mut DatabaseConnection,
        product: ProductId,
        recorded_at: Millis,
    ) -> Result<Millis> {
        let sql = "SELECT MIN(effective_at) FROM redatings WHERE shop = $1 AND recorded_at = $2 AND product = $3";
        let earliest: Option<Option<Millis>> =
            connection.fetch_scalar(sql, &[&self.shop, &recorded_at, &product]).await?;
        Ok(earliest.flatten().unwrap_or(recorded_at))
    }
}
