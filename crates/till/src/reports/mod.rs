//! Reports for the screen and for export: `roshid_reports` supplies the figures, and this module the words.

mod export;
mod table;

pub use roshid_reports::{Period, ReportKind, Summary, ValueType};

pub use self::export::*;
pub use self::table::*;
