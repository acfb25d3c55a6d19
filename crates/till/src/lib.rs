//! A till's commands. Authorization is checked here, not in the screens.
//!
//! A [`DataDirectory`] holds a [`Till`] for each shop. Each feature is a module of functions, which begin a transaction
//! on the till, check its user, and call `roshid_store` and `roshid_reports`.

pub mod accounts;
mod audit;
pub mod auth;
mod authorization;
pub mod catalog;
pub mod customers;
mod data_directory;
pub mod data_issues;
pub mod demo_data;
pub mod documents;
pub mod enrollment;
pub mod export;
pub mod files;
mod forms;
pub mod imports;
pub mod inventory;
mod item_codes;
pub mod queue;
mod receipt_views;
pub mod reports;
pub mod returns;
pub mod sales;
pub mod settings;
pub mod shifts;
pub mod staff;
pub mod suppliers;
mod till;

pub use roshid_store::{Error, Event, Result};

pub use crate::data_directory::{CURRENT_SHOP, DataDirectory, get_shop_path};
pub use crate::till::{Dependencies, Till};
