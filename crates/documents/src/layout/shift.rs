//! Cash drawer documents: cash movements, and X and Z reports.

use std::cmp::Ordering;

use roshid_domain::Money;
use roshid_domain::records::{CashMovement, DenominationCount};
use roshid_domain::statements::{ShiftReport, TenderTotals};

use super::builder::{ReceiptBuilder, Style};
use crate::document::Document;
use crate::formatter::Formatter;

pub(super) fn add_cash_movement(builder: &mut ReceiptBuilder, movement: &CashMovement) {
    builder.add_field("reason", builder.formatter.translate_variant("cash", movement.reason));
    builder.add_rule();
    builder.add_total("amount", movement.amount.abs());
    builder.add_note(&movement.note);
    builder.add_signature_line();
}

/// An X report while the shift is open, and a Z report once it is closed.
pub fn layout_shift_report(report: &ShiftReport, formatter: Formatter) -> Document {
    let mut builder = ReceiptBuilder::new(formatter);
    builder.add_letterhead();
    builder.add_title(formatter.translate(if report.closing.is_some() { "z-report" } else { "x-report" }));
    builder.add_field("till", &report.till_code);
    builder.add_field("opened", formatter.format_date_time(report.opened_at));
    builder.add_field("opened-by", &report.opened_by);
    if let Some(closing) = &report.closing {
        builder.add_field("closed", formatter.format_date_time(closing.at));
        builder.add_field("closed-by", &closing.by);
    }
    add_sales_totals(&mut builder, report);
    if !report.tenders.is_empty() {
        builder.add_section("by-tender");
        report.tenders.iter().for_each(|totals| add_tender_totals(&mut builder, totals));
    }
    if !report.cash_entries.is_empty() {
        builder.add_section("cash-in-out");
    }
    for entry in &report.cash_entries {
        builder.add_row(formatter.translate_variant("cash", entry.reason), formatter.format_money(entry.amount));
        builder.add_note(format!("{}  {}", formatter.format_time(entry.at), entry.note));
    }
    add_drawer_section(&mut builder, report);
    builder.into_document()
}

fn add_sales_totals(builder: &mut ReceiptBuilder, report: &ShiftReport) {
    let formatter = builder.formatter;
    builder.add_rule();
    let sales = formatter.translate_with("sales-count", &[("count", &formatter.format_count(report.sales))]);
    builder.add_row(sales, formatter.format_money(report.sales_total));
    let refunds = formatter.translate_with("refunds-count", &[("count", &formatter.format_count(report.refunds))]);
    builder.add_row(refunds, formatter.format_money(-report.refunds_total));
    builder.add_total("net-sales", report.sales_total - report.refunds_total);
    builder.add_nonzero_amount("rounding", report.rounding);
    if !report.discounts.is_zero() {
        builder.add_field("discounts-given", formatter.format_money(report.discounts));
    }
    builder.add_taxes("tax-added", &report.taxes, Style::SMALL);
}

fn add_tender_totals(builder: &mut ReceiptBuilder, totals: &TenderTotals) {
    let formatter = builder.formatter;
    builder.add_row(formatter.format_tender(&totals.method), formatter.format_money(totals.net));
    let parts =
        [("sales", totals.sales), ("refunds", totals.refunds), ("payments", totals.payments), ("other", totals.other)];
    // A breakdown with only sales would repeat the row above.
    if parts[1..].iter().any(|(_, amount)| !amount.is_zero()) {
        for (message_id, amount) in parts.into_iter().filter(|(_, amount)| !amount.is_zero()) {
            let label = format!("• {}", formatter.translate(message_id));
            builder.add_styled_row(label, formatter.format_amount(amount), Style::SMALL);
        }
    }
}

fn add_drawer_section(builder: &mut ReceiptBuilder, report: &ShiftReport) {
    builder.add_section("drawer");
    builder.add_amount("float", report.float);
    builder.add_bold_amount("expected-cash", report.expected_cash);
    let Some(closing) = &report.closing else { return };
    add_counted_cash(builder, closing.counted, &closing.denominations);
    let message_id = match closing.difference.cmp(&Money::ZERO) {
        Ordering::Less => "short",
        Ordering::Equal => "difference",
        Ordering::Greater => "over",
    };
    builder.add_total(message_id, closing.difference.abs());
    builder.add_note(&closing.note);
    builder.add_signature_line();
}

pub(super) fn add_counted_cash(builder: &mut ReceiptBuilder, counted: Money, denominations: &[DenominationCount]) {
    let formatter = builder.formatter;
    builder.add_bold_amount("counted-cash", counted);
    for entry in denominations.iter().filter(|entry| entry.count > 0) {
        let description =
            format!("{} × {}", formatter.format_count(entry.count), formatter.format_amount(entry.denomination));
        let subtotal = entry.denomination.multiply_ratio(entry.count.into(), 1);
        builder.add_styled_row(description, formatter.format_amount(subtotal), Style::SMALL);
    }
}
