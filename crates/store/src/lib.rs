//! A shop's SQLite database: its records, the projections derived from them, and this till's own state.
//!
//! A [`Store`] is one open database. Everything else is a function over a [`ReadTransaction`] or a [`WriteTransaction`],
//! in a module for each table or entity. Every statement that writes to a till's tables is in this crate.

pub mod aggregate;
pub mod carts;
pub mod clock;
pub mod count_draft;
pub mod customers;
mod database;
pub mod database_copies;
pub mod disk_health;
pub mod edits;
pub mod enrollment;
pub mod entities;
mod error;
mod event;
pub mod files;
pub mod ingest;
pub mod lock;
pub mod maintenance;
pub mod markers;
pub mod merge;
pub mod numbering;
pub mod pin_attempts;
pub mod products;
pub mod projections;
pub mod quarantine;
pub mod queue_entries;
pub mod records;
pub mod sales;
pub mod salvage;
mod search_cache;
pub mod shifts;
mod shop_config;
pub mod sqlite;
pub mod stock;
mod store;
pub mod suppliers;
pub mod sync_log;
mod till_state;
mod transaction;
pub mod verification;

pub use crate::database::check_database;
pub use crate::error::{Error, Result};
pub use crate::event::Event;
pub use crate::shop_config::ShopConfig;
pub use crate::store::Store;
pub use crate::till_state::TillState;
pub use crate::transaction::{ReadTransaction, WriteTransaction};
