//! Read-only queries over a shop's database, for all of its tills. What is still queued on this till is included.
//!
//! Rows are typed and untranslated, and nothing here checks who is asking.

mod aggregates;
mod balances;
mod cash;
pub mod data_issues;
mod exceptions;
pub mod inventory;
mod paging;
mod period;
pub mod receipts;
mod report;
mod report_kinds;
mod sales;
pub mod shifts;
pub mod statements;
mod summary;

pub use crate::balances::{ReceivablesTotal, get_receivables_total};
pub use crate::paging::MAX_PAGE_SIZE;
pub use crate::period::Period;
pub use crate::report::{Column, Note, Report, Row, RowLabel, ValueType};
pub use crate::report_kinds::{ReportKind, build_report};
pub use crate::summary::{Summary, get_summary};
