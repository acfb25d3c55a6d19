//! The domain rules, tested with tables of known results and with seeded properties.

#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod barcodes;
mod clock;
mod currencies;
mod fixtures;
mod integrity;
mod pricing;
mod records;
mod refunds;
mod sales;
mod search;
mod stock;
mod tendering;
mod throttle;
