//! Shelf and barcode labels.

use roshid_domain::Money;
use roshid_domain::text::to_latin_digits;

use super::builder::{ReceiptBuilder, Style};
use crate::document::Document;
use crate::formatter::Formatter;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Label {
    pub name: String,
    pub price: Option<Money>,
    /// A barcode or a SKU; empty for a label without a barcode.
    pub code: String,
}

/// One document for each label, so that a printer cuts between them.
pub fn layout_labels(labels: &[Label], formatter: Formatter) -> Vec<Document> {
    let documents = labels.iter().map(|label| {
        let mut builder = ReceiptBuilder::new(formatter);
        builder.add_centered_text(&label.name, Style::NORMAL);
        if let Some(price) = label.price {
            builder.add_centered_text(formatter.format_money(price), Style::LARGE_BOLD);
        }
        builder.add_barcode(&to_latin_digits(label.code.trim()));
        builder.into_document()
    });
    documents.collect()
}
