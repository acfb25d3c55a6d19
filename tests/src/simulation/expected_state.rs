//! The totals, dues and stock that the model's effects add up to.

use std::collections::HashMap;

use anyhow::{Context, Result};
use roshid_domain::records::{Body, Record};
use roshid_domain::{Millis, ProductId};

use super::model::{ExpectedEffect, StockEffect};

/// Totals, dues and stock according to the model.
#[derive(Default)]
pub struct ExpectedState {
    pub sales: (i64, i64),
    pub refunds: (i64, i64),
    dues: HashMap<i64, i64>,
    stock_effects: HashMap<ProductId, Vec<(Millis, StockEffect)>>,
    /// For a product and a time that a count supersedes, the earliest such count's time.
    superseded: HashMap<(ProductId, Millis), Millis>,
}

impl ExpectedState {
    /// Takes only timestamps from `record`.
    pub fn apply_effect(&mut self, effect: &ExpectedEffect, record: &Record) -> Result<()> {
        for ((count, total), amount) in [(&mut self.sales, effect.sale_total), (&mut self.refunds, effect.refund_total)]
        {
            if let Some(amount) = amount {
                *count += 1;
                *total += amount;
            }
        }
        if let Some((account, increase)) = effect.due_change {
            *self.dues.entry(account).or_default() += increase;
        }
        if let Body::StockCount(count) = &record.body {
            for line in &count.lines {
                let counted_at = line.stock_at.unwrap_or(record.at);
                for time in &line.supersedes {
                    let earliest = self.superseded.entry((line.product, *time)).or_insert(counted_at);
                    *earliest = counted_at.min(*earliest);
                }
            }
        }
        let stock_changes = record.get_effects().stock_changes;
        for (product, stock_effect) in &effect.stock {
            let change = stock_changes.iter().find(|change| change.product == *product);
            let time = change.with_context(|| format!("{effect:?} is logged as {record:?}"))?.at;
            self.stock_effects.entry(*product).or_default().push((time, *stock_effect));
        }
        Ok(())
    }

    /// Moves each superseded change to just before the count that names it.
    pub fn apply_superseded_times(&mut self) {
        for (product, changes) in &mut self.stock_effects {
            for (time, _) in changes {
                *time = self.superseded.get(&(*product, *time)).map_or(*time, |counted_at| counted_at - 1);
            }
        }
    }

    /// The sum, over a product and its merged duplicates, of the latest count and the movements after it. One that was
    /// never counted is treated as included in the latest count of the others.
    pub fn compute_stock(&self, merged: &[ProductId]) -> i64 {
        let changes = |product: &ProductId| self.stock_effects.get(product).into_iter().flatten();
        let count = |(time, stock_effect): &(Millis, StockEffect)| match stock_effect {
            StockEffect::Counted(level) => Some((*time, *level)),
            StockEffect::Moved(_) => None,
        };
        let (last_count, _) = merged.iter().flat_map(changes).filter_map(count).max().unwrap_or((-1, 0));
        let level = |product| {
            let (counted_at, level) = changes(product).filter_map(count).max().unwrap_or((last_count, 0));
            changes(product).fold(level, |level, change| match change {
                (time, StockEffect::Moved(units)) if *time > counted_at => level + units,
                _ => level,
            })
        };
        merged.iter().map(level).sum()
    }

    pub fn get_due(&self, account: i64) -> i64 {
        self.dues.get(&account).copied().unwrap_or(0)
    }
}
