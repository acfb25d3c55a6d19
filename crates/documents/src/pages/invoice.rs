//! The A4 tax invoice. It has the fields of Bangladesh's form Mushak 6.3, but no authority has approved it.

use roshid_domain::pricing::Totals;
use roshid_domain::records::{Body, Line, ReceiptEffect, ReceiptNumber, Record, Tender};
use roshid_domain::{ErrorCode, Money, Quantity, Result};

use super::paginator::{MARGIN, PORTRAIT, Paginator};
use super::styles::{BODY_STYLE, HAIRLINE_GRAY, SMALL_STYLE, TITLE_STYLE};
use super::table_layout::{Column, TableLayout};
use crate::barcode;
use crate::document::TextAlign;
use crate::formatter::Formatter;
use crate::metadata::PrintMetadata;
use crate::typeset::{BLACK, Canvas, Fonts, TextStyle, render_row};

/// The gap between the page's two columns.
const GUTTER: f32 = 36.0;
const COLUMN_WIDTH: f32 = (PORTRAIT.width - 2.0 * MARGIN - GUTTER) / 2.0;
const STATUS_STYLE: TextStyle = TextStyle::new(12.0).with_bold();
const PARTY_STYLE: TextStyle = TextStyle::new(10.5).with_bold();
const TOTAL_STYLE: TextStyle = TextStyle::new(13.0).with_bold();

/// The contents of an invoice or a credit note.
struct Invoice<'a> {
    formatter: Formatter<'a>,
    title: String,
    receipt: ReceiptEffect<'a>,
    /// The number of the sale that a credit note refers to.
    original_number: Option<&'a ReceiptNumber>,
    tenders: &'a [Tender],
    change: Money,
    note: &'a str,
}

/// An invoice for a sale, or a credit note for a refund.
pub fn render_tax_invoice(record: &Record, metadata: &PrintMetadata, formatter: Formatter) -> Result<Vec<u8>> {
    let invoice = Invoice::from_record(record, formatter).ok_or_else(|| {
        ErrorCode::Invalid.with_detail(format!("a record of kind {} has no tax invoice", record.kind().as_str()))
    })?;
    let fonts = &mut Fonts::new();
    let mut paginator = Paginator::new(PORTRAIT);
    let header = join_columns(invoice.render_title(fonts, metadata), invoice.render_details(fonts, record));
    paginator.add_block(header.with_padding(0.0, 10.0));
    paginator.add_block(Canvas::from_rectangle(PORTRAIT.get_text_width(), 1.0, BLACK));
    let parties = join_columns(invoice.render_seller(fonts), invoice.render_buyer(fonts));
    paginator.add_block(parties.with_padding(10.0, 16.0));
    invoice.add_line_table(fonts, &mut paginator);
    let totals = join_columns(invoice.render_notes(fonts), invoice.render_totals(fonts));
    paginator.add_block(totals.with_padding(8.0, 0.0));
    let payments = join_columns(Canvas::default(), invoice.render_payments(fonts));
    paginator.add_block(payments.with_padding(4.0, 0.0));
    paginator.add_block(invoice.render_signatures(fonts, metadata).with_padding(24.0, 0.0));
    paginator.write_pdf(fonts, &format!("{} {}", invoice.title, invoice.receipt.number), formatter)
}

fn join_columns(mut left: Canvas, right: Canvas) -> Canvas {
    left.draw_at(COLUMN_WIDTH + GUTTER, 0.0, right);
    left
}

impl<'a> Invoice<'a> {
    /// `None` unless `record` is a sale or a refund.
    fn from_record(record: &'a Record, formatter: Formatter<'a>) -> Option<Self> {
        let receipt = record.get_effects().receipt?;
        if let Body::Sale(sale) = &record.body {
            Some(Self {
                formatter,
                title: formatter.translate("invoice"),
                receipt,
                original_number: None,
                tenders: &sale.tenders,
                change: sale.change,
                note: &sale.note,
            })
        } else if let Body::Refund(refund) = &record.body {
            Some(Self {
                formatter,
                title: formatter.translate("invoice-refund"),
                receipt,
                original_number: Some(&refund.sale_number),
                tenders: &refund.tenders,
                change: Money::ZERO,
                note: &refund.reason,
            })
        } else {
            None
        }
    }

    /// The duty, destination and vehicle fields apply only in Bangladesh.
    fn is_in_bangladesh(&self) -> bool {
        self.formatter.settings.currency.code == "BDT"
    }

    /// A label and its value. An empty `value` gives a blank line to fill in by hand.
    fn render_field(&self, fonts: &mut Fonts, message_id: &str, value: &str) -> Canvas {
        const LABEL_WIDTH: f32 = 78.0;
        let label = self.formatter.translate(message_id);
        let mut field = fonts.render_text(&label, SMALL_STYLE, LABEL_WIDTH - 4.0).with_padding(1.5, 1.5);
        if value.trim().is_empty() {
            let blank_line = Canvas::from_rectangle(COLUMN_WIDTH - LABEL_WIDTH, 0.4, HAIRLINE_GRAY);
            field.draw_at(LABEL_WIDTH, field.height, blank_line.with_padding(0.0, 2.0));
        }
        field.draw_at(LABEL_WIDTH, 0.0, fonts.render_text(value, BODY_STYLE, COLUMN_WIDTH - LABEL_WIDTH));
        field
    }

    fn append_fields(&self, fonts: &mut Fonts, mut canvas: Canvas, fields: &[(&str, &str)]) -> Canvas {
        fields.iter().for_each(|(message_id, value)| canvas.append_below(self.render_field(fonts, message_id, value)));
        canvas
    }

    fn render_title(&self, fonts: &mut Fonts, metadata: &PrintMetadata) -> Canvas {
        let mut canvas =
            Canvas::from_logo(&self.formatter.settings.logo, COLUMN_WIDTH * 0.7, 44.0).with_padding(0.0, 4.0);
        canvas.append_below(fonts.render_text(&self.title, TITLE_STYLE, COLUMN_WIDTH));
        canvas.append_below(fonts.render_text(&metadata.format_status(self.formatter), STATUS_STYLE, COLUMN_WIDTH));
        canvas
    }

    fn render_details(&self, fonts: &mut Fonts, record: &Record) -> Canvas {
        let number = self.receipt.number.to_string();
        let bars = barcode::encode_barcode(&number).unwrap_or_default();
        let barcode = Canvas::from_barcode(&bars, 1.0, 24.0).with_padding(0.0, 6.0);
        let date = self.formatter.format_date(self.formatter.settings.get_business_date(record.at));
        let time = self.formatter.format_time(record.at);
        let fields = [("invoice-number", number.as_str()), ("invoice-date", &date), ("invoice-time", &time)];
        let mut details = self.append_fields(fonts, barcode, &fields);
        if let Some(original) = self.original_number {
            details.append_below(self.render_field(fonts, "original-receipt", &original.to_string()));
        }
        details
    }

    fn render_party(&self, fonts: &mut Fonts, message_id: &str, [name, address, tax_id]: [&str; 3]) -> Canvas {
        let heading = fonts.render_text(&self.formatter.translate(message_id), PARTY_STYLE, COLUMN_WIDTH);
        let fields = [("field-name", name), ("field-address", address), ("field-tax_id", tax_id)];
        self.append_fields(fonts, heading.with_padding(0.0, 3.0), &fields)
    }

    fn render_seller(&self, fonts: &mut Fonts) -> Canvas {
        let settings = self.formatter.settings;
        let party = self.render_party(fonts, "invoice-seller", [&settings.name, &settings.address, &settings.tax_id]);
        self.append_fields(fonts, party, &[("field-phone", &settings.phone)])
    }

    fn render_buyer(&self, fonts: &mut Fonts) -> Canvas {
        let details =
            self.receipt.customer.map_or([""; 3], |customer| [&customer.name, &customer.address, &customer.tax_id]);
        let party = self.render_party(fonts, "invoice-buyer", details);
        let delivery = [("invoice-destination", ""), ("invoice-vehicle", "")];
        self.append_fields(fonts, party, if self.is_in_bangladesh() { &delivery } else { &[] })
    }

    fn add_line_table(&self, fonts: &mut Fonts, paginator: &mut Paginator) {
        let formatter = self.formatter;
        let get_paid_amount = |line: &Line| line.get_paid_amount(self.receipt.tax_added);
        let get_net_amount = |line: &Line| get_paid_amount(line) - line.tax;
        let get_net_price = |line: &Line| get_net_amount(line).multiply_ratio(Quantity::ONE.0, line.quantity.0);
        let build_text_column = |message_id| Column { title: formatter.translate(message_id), numeric: false };
        let build_number_column = |message_id| Column { title: formatter.translate(message_id), numeric: true };
        let mut columns = Vec::new();
        let mut rows = vec![Vec::new(); self.receipt.lines.len()];
        let mut add_column = |column: Column, format_cell: &dyn Fn(usize, &Line) -> String| {
            columns.push(column);
            for (index, (row, line)) in rows.iter_mut().zip(&self.receipt.lines).enumerate() {
                row.push(format_cell(index, line));
            }
        };
        add_column(build_number_column("invoice-serial"), &|index, _| formatter.format_count(index + 1));
        add_column(build_text_column("invoice-goods"), &|_, line| formatter.get_line_name(line).to_owned());
        add_column(build_text_column("invoice-unit"), &|_, line| formatter.translate_variant("unit", line.unit));
        add_column(build_number_column("invoice-quantity"), &|_, line| formatter.format_quantity(line.quantity));
        add_column(build_number_column("invoice-price"), &|_, line| formatter.format_amount(get_net_price(line)));
        add_column(build_number_column("invoice-value"), &|_, line| formatter.format_amount(get_net_amount(line)));
        if self.is_in_bangladesh() {
            // Sales record no supplementary duty.
            add_column(build_number_column("invoice-duty"), &|_, _| "—".into());
        }
        add_column(build_number_column("invoice-rate"), &|_, line| formatter.format_rate(line.tax_rate));
        add_column(build_number_column("invoice-tax"), &|_, line| formatter.format_amount(line.tax));
        add_column(build_number_column("invoice-gross"), &|_, line| formatter.format_amount(get_paid_amount(line)));
        TableLayout::new(fonts, &columns, &rows).add_to_pages(fonts, paginator);
    }

    fn render_notes(&self, fonts: &mut Fonts) -> Canvas {
        let footnote =
            self.formatter.translate_with("invoice-footnote", &[("currency", &self.formatter.settings.currency.code)]);
        let mut notes = fonts.render_text(&footnote, SMALL_STYLE, COLUMN_WIDTH).with_padding(0.0, 6.0);
        notes.append_below(fonts.render_text(self.note, SMALL_STYLE, COLUMN_WIDTH));
        notes
    }

    fn render_amount(&self, fonts: &mut Fonts, label: &str, amount: Money, style: TextStyle) -> Canvas {
        // Inset by a cell's padding, so that amounts align with the table's last column.
        let width = COLUMN_WIDTH - 4.0;
        let amount = self.formatter.format_money(amount);
        render_row(fonts, label, &amount, style.with_max_lines(2), width).with_padding(1.0, 1.0)
    }

    fn render_totals(&self, fonts: &mut Fonts) -> Canvas {
        let formatter = self.formatter;
        let Totals { total, taxes, .. } =
            Totals::from_lines(self.receipt.lines.iter().copied(), self.receipt.tax_added);
        let net_total = total - taxes.iter().map(|tax| tax.tax).sum();
        let mut canvas = self.render_amount(fonts, &formatter.translate("invoice-net"), net_total, BODY_STYLE);
        for tax in &taxes {
            let label = formatter.format_tax_label("tax-added", tax);
            canvas.append_below(self.render_amount(fonts, &label, tax.tax, BODY_STYLE));
        }
        canvas.append_below(Canvas::from_rectangle(COLUMN_WIDTH, 1.0, BLACK).with_padding(3.0, 3.0));
        canvas.append_below(self.render_amount(fonts, &formatter.translate("total"), total, TOTAL_STYLE));
        canvas
    }

    fn render_payments(&self, fonts: &mut Fonts) -> Canvas {
        let formatter = self.formatter;
        let mut canvas = Canvas::default();
        let mut add_amount = |label: String, amount| {
            canvas.append_below(self.render_amount(fonts, &label, amount, BODY_STYLE));
        };
        if !self.receipt.rounding.is_zero() {
            add_amount(formatter.translate("rounding"), self.receipt.rounding);
        }
        for tender in self.tenders {
            add_amount(format!("{} {}", formatter.format_tender(&tender.method), tender.reference), tender.amount);
        }
        if !self.change.is_zero() {
            add_amount(formatter.translate("change"), self.change);
        }
        canvas
    }

    fn render_signatures(&self, fonts: &mut Fonts, metadata: &PrintMetadata) -> Canvas {
        let officer = [("invoice-officer", metadata.cashier.as_str()), ("invoice-designation", "")];
        let officer = self.append_fields(fonts, Canvas::default(), &officer).with_padding(12.0, 0.0);
        let mut seal = Canvas::from_rectangle(COLUMN_WIDTH, 0.4, BLACK).with_padding(40.0, 2.0);
        let caption = self.formatter.translate("invoice-seal");
        seal.append_below(fonts.render_text(&caption, SMALL_STYLE.with_align(TextAlign::Center), COLUMN_WIDTH));
        join_columns(officer, seal)
    }
}
