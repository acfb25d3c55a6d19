//! Stock levels, for shops that refuse oversells. `roshid_domain::stock` has the rule.
//!
//! `stock_levels` has each product's running level. Its rows in `stock_changes` are read again only when a count is
//! older than a movement or redates one, or when a record is voided.

use std::collections::{HashMap, HashSet};

use roshid_domain::stock::{StockCause, StockChange, StockLevel};
use roshid_domain::{Millis, ProductId, Quantity, ShopId};
use sea_query::{Asterisk, Expr, ExprTrait, Query};
use sqlx::FromRow;

use super::effects::RecordEffects;
use super::redatings::Redatings;
use crate::database::{BulkInsert, DatabaseConnection, Parameter};
use crate::error::Result;

#[derive(Debug, Clone, Copy)]
struct ProductStock {
    level: StockLevel,
    /// The time of the latest movement that was added to `level`, or -1. A count from then on needs no recomputation.
    last_moved_at: Millis,
}

impl Default for ProductStock {
    fn default() -> Self {
        Self { level: StockLevel::default(), last_moved_at: -1 }
    }
}

impl ProductStock {
    /// Returns true if `level` must be recomputed: the change is the latest count, and a movement is dated after it.
    fn apply_change(&mut self, cause: StockCause, at: Millis, quantity: Quantity) -> bool {
        if cause != StockCause::Counted && self.level.is_affected_at(at) {
            self.last_moved_at = Ord::max(self.last_moved_at, at);
        }
        let is_latest_count = self.level.apply_change(cause, at, quantity);
        is_latest_count && self.last_moved_at > at
    }
}

#[derive(FromRow)]
struct StockLevelRow {
    product: i64,
    is_tracked: bool,
    counted_at: Millis,
    counted: i64,
    last_moved_at: Millis,
    quantity: i64,
}

impl StockLevelRow {
    fn to_stock(&self) -> ProductStock {
        let level = StockLevel {
            quantity: Quantity(self.quantity),
            is_tracked: self.is_tracked,
            counted_at: self.counted_at,
            counted: Quantity(self.counted),
        };
        ProductStock { level, last_moved_at: self.last_moved_at }
    }
}

/// A change that is not in `stock_changes` yet.
struct PendingChange {
    record_id: i64,
    change: StockChange,
}

/// The part of one shop's stock tables that a transaction has read or changed.
pub struct StockProjection {
    shop: ShopId,
    products: HashMap<ProductId, ProductStock>,
    dirty_products: HashSet<ProductId>,
    redatings: Redatings,
    pending_changes: Vec<PendingChange>,
}

impl StockProjection {
    pub fn new(shop: ShopId) -> Self {
        Self {
            shop,
            products: HashMap::new(),
            dirty_products: HashSet::new(),
            redatings: Redatings::new(shop),
            pending_changes: Vec::new(),
        }
    }

    /// Reads the levels and redatings that `changes` refer to.
    pub async fn load(connection: &mut DatabaseConnection, shop: ShopId, changes: &[StockChange]) -> Result<Self> {
        let products: HashSet<ProductId> = changes.iter().map(|change| change.product).collect();
        let mut select = Query::select();
        select.column(Asterisk).from("stock_levels").and_where(Expr::col("shop").eq(shop.0));
        let rows: Vec<StockLevelRow> = connection.select_by_keys(&select, "product", &Vec::from_iter(products)).await?;
        let mut projection = Self::new(shop);
        projection.products.extend(rows.iter().map(|row| (ProductId(row.product), row.to_stock())));
        projection.redatings.load(connection, changes).await?;
        Ok(projection)
    }

    /// The index of the first of a sale's `changes` that would take a tracked product below zero.
    pub fn find_first_shortage(&self, changes: &[StockChange]) -> Option<usize> {
        let mut levels = HashMap::new();
        changes.iter().position(|change| {
            let Some(stock) = self.products.get(&change.product) else { return false };
            let at = self.redatings.get_effective_time(change);
            let level = levels.entry(change.product).or_insert(stock.level);
            level.apply_change(change.cause, at, change.quantity);
            level.is_tracked && level.is_affected_at(at) && level.quantity < Quantity::ZERO
        })
    }

    pub async fn apply_record(
        &mut self,
        connection: &mut DatabaseConnection,
        record_id: i64,
        effects: &RecordEffects,
    ) -> Result<()> {
        let mut stale_products = HashSet::new();
        for &redating in &effects.redatings {
            self.flush_changes(connection).await?;
            if self.redatings.insert(connection, record_id, redating).await? {
                stale_products.insert(redating.product);
            }
        }
        for &change in &effects.stock_changes {
            let at = self.redatings.get_effective_time(&change);
            self.pending_changes.push(PendingChange { record_id, change });
            self.dirty_products.insert(change.product);
            let stock = self.products.entry(change.product).or_default();
            if stock.apply_change(change.cause, at, change.quantity) {
                stale_products.insert(change.product);
            }
        }
        self.recompute_levels(connection, stale_products).await
    }

    /// Reverses `apply_record`. It does nothing for a record that was never applied.
    pub async fn revert_record(
        &mut self,
        connection: &mut DatabaseConnection,
        record_id: i64,
        effects: &RecordEffects,
    ) -> Result<()> {
        self.flush_changes(connection).await?;
        self.redatings.load(connection, &effects.stock_changes).await?;
        let mut stale_products = HashSet::new();
        for change in &effects.stock_changes {
            let at = self.redatings.get_effective_time(change);
            let cause = encode_cause(change.cause);
            let sql =
                "DELETE FROM stock_changes WHERE shop = $1 AND product = $2 AND cause = $3 AND at = $4 AND record = $5";
            if connection.execute(sql, &[&self.shop, &change.product, &cause, &at, &record_id]).await? > 0 {
                stale_products.insert(change.product);
            }
        }
        for &redating in &effects.redatings {
            if self.redatings.delete(connection, record_id, redating).await? {
                stale_products.insert(redating.product);
            }
        }
        self.recompute_levels(connection, stale_products).await
    }

    /// Deletes the shop's rows from every stock table.
    pub async fn clear(connection: &mut DatabaseConnection, shop: ShopId) -> Result<()> {
        connection.execute("DELETE FROM stock_changes WHERE shop = $1", &[&shop]).await?;
        connection.execute("DELETE FROM redatings WHERE shop = $1", &[&shop]).await?;
        connection.execute("DELETE FROM stock_levels WHERE shop = $1", &[&shop]).await?;
        Ok(())
    }

    pub async fn save(&mut self, connection: &mut DatabaseConnection) -> Result<()> {
        self.flush_changes(connection).await?;
        let rows: Vec<_> = self.dirty_products.iter().filter_map(|id| self.products.get_key_value(id)).collect();
        let insert = BulkInsert {
            target: "INSERT INTO stock_levels
                (shop, product, is_tracked, counted_at, counted, last_moved_at, quantity)",
            on_conflict: "ON CONFLICT (shop, product) DO UPDATE
                SET is_tracked = excluded.is_tracked, counted_at = excluded.counted_at, counted = excluded.counted,
                    last_moved_at = excluded.last_moved_at, quantity = excluded.quantity",
        };
        let to_row = |(product, ProductStock { level, last_moved_at }): &(&ProductId, &ProductStock)| {
            [
                self.shop.to_value(),
                product.to_value(),
                level.is_tracked.to_value(),
                level.counted_at.to_value(),
                level.counted.to_value(),
                last_moved_at.to_value(),
                level.quantity.to_value(),
            ]
        };
        connection.insert_rows(insert, &rows, to_row).await
    }

    /// Inserts the pending changes into `stock_changes`.
    pub async fn flush_changes(&mut self, connection: &mut DatabaseConnection) -> Result<()> {
        let changes = std::mem::take(&mut self.pending_changes);
        let insert = BulkInsert {
            target: "INSERT INTO stock_changes (shop, product, cause, at, record, quantity, recorded_at)",
            on_conflict: "",
        };
        let to_row = |PendingChange { record_id, change }: &PendingChange| {
            let at = self.redatings.get_effective_time(change);
            let recorded_at = (at != change.at).then_some(change.at);
            [
                self.shop.to_value(),
                change.product.to_value(),
                encode_cause(change.cause).to_value(),
                at.to_value(),
                record_id.to_value(),
                change.quantity.to_value(),
                recorded_at.to_value(),
            ]
        };
        connection.insert_rows(insert, &changes, to_row).await
    }

    async fn recompute_levels(
        &mut self,
        connection: &mut DatabaseConnection,
        products: HashSet<ProductId>,
    ) -> Result<()> {
        for product in products {
            self.flush_changes(connection).await?;
            let stock = compute_stock(connection, self.shop, product).await?;
            self.products.insert(product, stock);
            self.dirty_products.insert(product);
        }
        Ok(())
    }
}

/// Sums the product's latest count and the movements dated after it, from `stock_changes`.
async fn compute_stock(connection: &mut DatabaseConnection, shop: ShopId, product: ProductId) -> Result<ProductStock> {
    let mut stock = ProductStock::default();
    for cause in [StockCause::Counted, StockCause::Received, StockCause::Moved] {
        let sql = match cause {
            StockCause::Counted => {
                "SELECT at, quantity FROM stock_changes WHERE shop = $1 AND product = $2 AND cause = $3 AND at > $4
                 ORDER BY at DESC, quantity DESC LIMIT 1"
            }
            StockCause::Received | StockCause::Moved => {
                "SELECT at, quantity FROM stock_changes WHERE shop = $1 AND product = $2 AND cause = $3 AND at > $4"
            }
        };
        let rows = connection.fetch_all(sql, &[&shop, &product, &encode_cause(cause), &stock.level.counted_at]).await?;
        for (at, quantity) in rows {
            stock.apply_change(cause, at, Quantity(quantity));
        }
    }
    Ok(stock)
}

/// The value of `stock_changes.cause`.
fn encode_cause(cause: StockCause) -> i64 {
    match cause {
        StockCause::Counted => 0,
        StockCause::Received => 1,
        StockCause::Moved => 2,
    }
}
