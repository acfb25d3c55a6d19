//! Builds a new SQLite database from whatever can be read of damaged ones, of any schema up to the current one.

mod access;
mod builder;
mod records;
mod report;
mod tables;

pub use self::builder::rebuild_database;
pub use self::report::RebuildReport;
