//! Receipts, reports and labels: one layout, drawn on screen, as PDF and as ESC/POS.
//!
//! `layout` builds a `Document`. `typeset` positions its blocks on a canvas, as `pages` does for A4, and `pdf` and
//! `escpos` encode canvases. Every call is blocking.

mod barcode;
mod document;
mod escpos;
mod formatter;
mod i18n;
mod layout;
mod logo;
mod metadata;
mod pages;
mod pdf;
mod typeset;

pub use document::{Block, Document, Paper, TextAlign, TextSize};
pub use escpos::{DRAWER_KICK, render_escpos};
pub use formatter::Formatter;
pub use i18n::Language;
pub use layout::{
    Label, layout_exchange, layout_labels, layout_record, layout_shift_report, layout_statement, layout_test_page,
};
pub use logo::validate_logo;
pub use metadata::PrintMetadata;
pub use pages::{Column, Table, render_labels_pdf, render_table_pdf, render_tax_invoice};
pub use pdf::render_pdf;
