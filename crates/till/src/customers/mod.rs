//! Customers, and what they owe (baki). A due is a sum of records, never a figure that is synced.

mod edit;
mod export;
mod import;
mod list;

pub use self::edit::*;
pub use self::export::*;
pub use self::import::*;
pub use self::list::*;
