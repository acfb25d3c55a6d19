//! Builds the `Document` for each receipt and report. Nothing here measures text or loads a font.

mod accounts;
mod builder;
mod exchange;
mod labels;
mod receipt;
mod record;
mod shift;
mod summary;
mod test_page;

pub use self::accounts::layout_statement;
pub use self::exchange::layout_exchange;
pub use self::labels::{Label, layout_labels};
pub use self::record::layout_record;
pub use self::shift::layout_shift_report;
pub use self::test_page::layout_test_page;
