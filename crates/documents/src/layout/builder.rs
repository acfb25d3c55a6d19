//! The builder for receipts, with the elements that they share.

use roshid_domain::pricing::TaxAtRate;
use roshid_domain::records::{ReceiptNumber, Tender};
use roshid_domain::{Millis, Money};

use crate::barcode;
use crate::document::{Block, Document, TextAlign, TextSize};
use crate::formatter::Formatter;
use crate::metadata::PrintMetadata;

/// The size and weight of a block's text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Style {
    size: TextSize,
    bold: bool,
}

impl Style {
    pub const SMALL: Self = Self { size: TextSize::Small, bold: false };
    pub const NORMAL: Self = Self { size: TextSize::Normal, bold: false };
    pub const BOLD: Self = Self { size: TextSize::Normal, bold: true };
    pub const LARGE_BOLD: Self = Self { size: TextSize::Large, bold: true };
}

/// Methods that are given empty text add no block.
pub(super) struct ReceiptBuilder<'a> {
    pub formatter: Formatter<'a>,
    blocks: Vec<Block>,
}

impl<'a> ReceiptBuilder<'a> {
    pub fn new(formatter: Formatter<'a>) -> Self {
        Self { formatter, blocks: Vec::new() }
    }

    pub fn into_document(self) -> Document {
        Document { blocks: self.blocks }
    }

    pub fn add_rule(&mut self) {
        if self.blocks.last() != Some(&Block::Rule) {
            self.blocks.push(Block::Rule);
        }
    }

    pub fn add_gap(&mut self) {
        self.blocks.push(Block::Gap);
    }

    fn add_text(&mut self, text: &str, align: TextAlign, style: Style) {
        if !text.trim().is_empty() {
            self.blocks.push(Block::Text { text: text.trim().into(), align, size: style.size, bold: style.bold });
        }
    }

    pub fn add_centered_text(&mut self, text: impl AsRef<str>, style: Style) {
        self.add_text(text.as_ref(), TextAlign::Center, style);
    }

    pub fn add_title(&mut self, text: impl AsRef<str>) {
        self.add_centered_text(text, Style::BOLD);
    }

    /// Adds a rule and a heading for the rows that follow.
    pub fn add_section(&mut self, message_id: &str) {
        self.add_rule();
        self.add_text(&self.formatter.translate(message_id), TextAlign::Left, Style::BOLD);
    }

    /// Adds small, left-aligned text.
    pub fn add_note(&mut self, text: impl AsRef<str>) {
        self.add_text(text.as_ref(), TextAlign::Left, Style::SMALL);
    }

    pub fn add_styled_row(&mut self, left: impl Into<String>, right: impl Into<String>, style: Style) {
        self.blocks.push(Block::Row { left: left.into(), right: right.into(), size: style.size, bold: style.bold });
    }

    pub fn add_row(&mut self, left: impl Into<String>, right: impl Into<String>) {
        self.add_styled_row(left, right, Style::NORMAL);
    }

    /// A small labelled value, such as the cashier's name.
    pub fn add_field(&mut self, message_id: &str, value: impl Into<String>) {
        let value = value.into();
        if !value.is_empty() {
            self.add_styled_row(self.formatter.translate(message_id), value, Style::SMALL);
        }
    }

    fn add_styled_amount(&mut self, message_id: &str, amount: Money, style: Style) {
        self.add_styled_row(self.formatter.translate(message_id), self.formatter.format_money(amount), style);
    }

    pub fn add_amount(&mut self, message_id: &str, amount: Money) {
        self.add_styled_amount(message_id, amount, Style::NORMAL);
    }

    pub fn add_nonzero_amount(&mut self, message_id: &str, amount: Money) {
        if !amount.is_zero() {
            self.add_amount(message_id, amount);
        }
    }

    pub fn add_bold_amount(&mut self, message_id: &str, amount: Money) {
        self.add_styled_amount(message_id, amount, Style::BOLD);
    }

    /// Adds the document's main amount, in large bold text.
    pub fn add_total(&mut self, message_id: &str, amount: Money) {
        self.add_styled_amount(message_id, amount, Style::LARGE_BOLD);
    }

    pub fn add_tender(&mut self, tender: &Tender) {
        self.add_row(self.formatter.format_tender(&tender.method), self.formatter.format_money(tender.amount));
        if !tender.reference.is_empty() {
            self.add_note(self.formatter.translate_with("reference", &[("reference", &tender.reference)]));
        }
    }

    pub fn add_taxes(&mut self, message_id: &str, taxes: &[TaxAtRate], style: Style) {
        for tax in taxes {
            let label = self.formatter.format_tax_label(message_id, tax);
            self.add_styled_row(label, self.formatter.format_money(tax.tax), style);
        }
    }

    /// If `text` cannot be encoded, it is added as plain text.
    pub fn add_barcode(&mut self, text: &str) {
        match barcode::encode_barcode(text) {
            Some(bars) => self.blocks.push(Block::Code { text: text.into(), bars }),
            None => self.add_centered_text(text, Style::SMALL),
        }
    }

    pub fn add_letterhead(&mut self) {
        let settings = self.formatter.settings;
        if !settings.logo.is_empty() {
            self.blocks.push(Block::Logo { image: settings.logo.clone() });
        }
        self.add_centered_text(&settings.name, Style::LARGE_BOLD);
        self.add_centered_text(&settings.address, Style::SMALL);
        for (message_id, value) in [("phone-line", &settings.phone), ("tax-id-line", &settings.tax_id)] {
            if !value.is_empty() {
                self.add_centered_text(self.formatter.translate_with(message_id, &[("value", value)]), Style::SMALL);
            }
        }
        self.add_gap();
    }

    /// Adds the status banner, `title`, `number`, `time` and the cashier.
    pub fn add_record_heading(
        &mut self,
        title: String,
        number: Option<&ReceiptNumber>,
        time: Millis,
        metadata: &PrintMetadata,
    ) {
        self.add_centered_text(metadata.format_status(self.formatter), Style::LARGE_BOLD);
        match number {
            Some(number) => self.add_styled_row(title, number.to_string(), Style::BOLD),
            None => self.add_text(&title, TextAlign::Left, Style::BOLD),
        }
        self.add_field("date", self.formatter.format_date_time(time));
        self.add_field("cashier", &metadata.cashier);
    }

    /// Adds blank space and a line for a signature.
    pub fn add_signature_line(&mut self) {
        self.blocks.extend([Block::Gap, Block::Gap, Block::Gap, Block::Gap, Block::Rule]);
        self.add_centered_text(self.formatter.translate("signature"), Style::SMALL);
    }

    pub fn add_footer(&mut self) {
        self.add_gap();
        match self.formatter.settings.footer.trim() {
            "" => self.add_centered_text(self.formatter.translate("thanks"), Style::SMALL),
            footer => self.add_centered_text(footer, Style::SMALL),
        }
    }
}
