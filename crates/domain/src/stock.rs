//! The stock rule, for tills and the server: a product's stock is its latest count (by time, then by quantity) plus the
//! movements dated after it.
//!
//! A till dates a movement after the latest count that it has seen, and a count after every change that it has seen, so
//! a wrong clock cannot reorder one till's records. A count is not dated after a future-dated change, since it would
//! then override other tills' later sales: it backdates that change instead, with a `Redating`.

use crate::ids::ProductId;
use crate::units::{Millis, Quantity};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StockChange {
    pub product: ProductId,
    pub at: Millis,
    /// The counted level, or the movement with its sign.
    pub quantity: Quantity,
    pub cause: StockCause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StockCause {
    Counted,
    Received,
    Moved,
}

/// The changes of `product` that are recorded at `recorded_at` take effect at `effective_at`, just before a count.
/// If several counts name one time, the earliest `effective_at` applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Redating {
    pub product: ProductId,
    pub recorded_at: Millis,
    pub effective_at: Millis,
}

/// One product's stock, as a running total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StockLevel {
    pub quantity: Quantity,
    /// A product that was never counted or received has no stock figure, and cannot be oversold.
    pub is_tracked: bool,
    /// The time and the quantity of the latest count. The time is -1 if there is none.
    pub counted_at: Millis,
    pub counted: Quantity,
}

impl Default for StockLevel {
    fn default() -> Self {
        Self { quantity: Quantity::ZERO, is_tracked: false, counted_at: -1, counted: Quantity::ZERO }
    }
}

impl StockLevel {
    /// Whether a movement dated `at` changes the quantity.
    pub fn is_affected_at(&self, at: Millis) -> bool {
        at > self.counted_at
    }

    /// Returns true for a count that has become the latest. It resets the quantity, so the caller must apply again any
    /// movement that it has already applied and that is dated after the count.
    pub fn apply_change(&mut self, cause: StockCause, at: Millis, quantity: Quantity) -> bool {
        self.is_tracked |= cause != StockCause::Moved;
        match cause {
            StockCause::Counted if (at, quantity) > (self.counted_at, self.counted) => {
                *self = Self { quantity, is_tracked: true, counted_at: at, counted: quantity };
                return true;
            }
            StockCause::Received | StockCause::Moved if self.is_affected_at(at) => self.quantity += quantity,
            StockCause::Counted | StockCause::Received | StockCause::Moved => {}
        }
        false
    }
}
