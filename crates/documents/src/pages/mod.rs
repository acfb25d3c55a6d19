//! A4 documents, measured in points: tax invoices, reports and sheets of labels.

mod invoice;
mod label_sheet;
mod paginator;
mod report;
mod styles;
mod table_layout;

pub use self::invoice::render_tax_invoice;
pub use self::label_sheet::render_labels_pdf;
pub use self::report::{Table, render_table_pdf};
pub use self::table_layout::Column;
