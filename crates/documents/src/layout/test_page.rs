//! The printer test page.

use roshid_domain::Money;

use super::builder::{ReceiptBuilder, Style};
use crate::document::Document;
use crate::formatter::Formatter;

/// Tests the paper width setting, both scripts and barcode scanning.
pub fn layout_test_page(formatter: Formatter) -> Document {
    let mut builder = ReceiptBuilder::new(formatter);
    builder.add_letterhead();
    builder.add_title(formatter.translate("test-title"));
    builder.add_rule();
    builder.add_row(formatter.translate("test-left"), formatter.translate("test-right"));
    builder.add_note(formatter.translate("test-edges"));
    builder.add_rule();
    builder.add_row("Rice, lentils, turmeric", "0123456789");
    builder.add_row("চাল, ডাল, হলুদের গুঁড়া", "০১২৩৪৫৬৭৮৯");
    builder.add_total("total", Money(12_345_650));
    builder.add_rule();
    builder.add_centered_text(formatter.translate("test-scan"), Style::SMALL);
    builder.add_barcode("TEST-123456");
    builder.into_document()
}
