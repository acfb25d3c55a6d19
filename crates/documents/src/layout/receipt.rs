//! Receipts for sales and refunds.

use roshid_domain::pricing::Totals;
use roshid_domain::records::{CustomerSnapshot, Discount, Line, ReceiptNumber, Refund, Sale, Unit};
use roshid_domain::{Money, Quantity};

use super::accounts;
use super::builder::{ReceiptBuilder, Style};
use crate::formatter::Formatter;

pub(super) fn add_sale(builder: &mut ReceiptBuilder, sale: &Sale, due_change: Money) {
    add_customer(builder, sale.customer.as_ref());
    builder.add_rule();
    add_sale_amounts(builder, sale);
    add_customer_dues(builder, sale.customer.as_ref(), due_change);
    add_closing(builder, &sale.note, &sale.number);
}

pub(super) fn add_refund(builder: &mut ReceiptBuilder, refund: &Refund, due_change: Money) {
    builder.add_field("original-receipt", refund.sale_number.to_string());
    add_customer(builder, refund.customer.as_ref());
    builder.add_rule();
    add_returned_lines(builder, refund, "total-refunded");
    builder.add_nonzero_amount("rounding", refund.rounding);
    refund.tenders.iter().for_each(|tender| builder.add_tender(tender));
    add_customer_dues(builder, refund.customer.as_ref(), due_change);
    add_closing(builder, &refund.reason, &refund.number);
}

pub(super) fn add_returned_lines(builder: &mut ReceiptBuilder, refund: &Refund, total_message_id: &str) {
    let lines = refund.lines.iter().map(|returned| &returned.line);
    add_lines_and_totals(builder, lines, refund.tax_added, total_message_id);
}

pub(super) fn add_customer(builder: &mut ReceiptBuilder, customer: Option<&CustomerSnapshot>) {
    if let Some(customer) = customer {
        builder.add_field("customer", &customer.name);
        builder.add_field("customer-tax-id", &customer.tax_id);
    }
}

pub(super) fn add_sale_amounts(builder: &mut ReceiptBuilder, sale: &Sale) {
    add_lines_and_totals(builder, sale.lines.iter(), sale.tax_added, "total");
    if !sale.rounding.is_zero() {
        builder.add_amount("rounding", sale.rounding);
        builder.add_bold_amount("to-pay", sale.total + sale.rounding);
    }
    builder.add_gap();
    sale.tenders.iter().for_each(|tender| builder.add_tender(tender));
    if !sale.change.is_zero() {
        builder.add_bold_amount("change", sale.change);
    }
}

/// Adds `lines`, then the subtotal, discount, taxes and total.
fn add_lines_and_totals<'a>(
    builder: &mut ReceiptBuilder,
    lines: impl Iterator<Item = &'a Line> + Clone,
    tax_added: bool,
    total_message_id: &str,
) {
    let totals = Totals::from_lines(lines.clone(), tax_added);
    lines.for_each(|line| add_line(builder, line));
    builder.add_rule();
    if !totals.order_discount.is_zero() || (tax_added && !totals.taxes.is_empty()) {
        builder.add_amount("subtotal", totals.subtotal);
    }
    builder.add_nonzero_amount("discount", -totals.order_discount);
    if tax_added {
        builder.add_taxes("tax-added", &totals.taxes, Style::NORMAL);
    }
    builder.add_total(total_message_id, totals.total);
    if !tax_added {
        builder.add_taxes("tax-included", &totals.taxes, Style::SMALL);
    }
}

fn add_line(builder: &mut ReceiptBuilder, line: &Line) {
    let formatter = builder.formatter;
    builder.add_row(formatter.get_line_name(line), formatter.format_amount(line.amount));
    if line.quantity != Quantity::ONE || line.unit != Unit::Piece || line.amount != line.price {
        let quantity = formatter.format_quantity_with_unit(line.quantity, line.unit);
        builder.add_note(format!("{quantity} × {}", formatter.format_amount(line.price)));
    }
    if let Some(discount) = format_line_discount(line, formatter) {
        builder.add_note(discount);
    }
    builder.add_note(&line.note);
}

fn format_line_discount(line: &Line, formatter: Formatter) -> Option<String> {
    let format_amount_off =
        |amount| formatter.translate_with("amount-off", &[("amount", &formatter.format_amount(amount))]);
    let line_discount = line.get_gross_amount() - line.amount;
    match line.discount {
        Some(Discount::Percent(rate)) => {
            let (rate, amount) = (formatter.format_rate(rate), formatter.format_amount(line_discount));
            Some(formatter.translate_with("percent-off", &[("rate", &rate), ("amount", &amount)]))
        }
        Some(Discount::Amount(_)) => Some(format_amount_off(line_discount)),
        // A returned line's amount is net of every discount. A sale by amount differs from price × quantity by less
        // than the price of 0.001 units, which is not shown as a discount.
        None => {
            let difference = line.price.multiply_by_quantity(line.quantity) - line.amount;
            let tolerance = line.price.multiply_by_quantity(Quantity(1)) + Money(1);
            (difference > tolerance).then(|| format_amount_off(difference))
        }
    }
}

pub(super) fn add_customer_dues(builder: &mut ReceiptBuilder, customer: Option<&CustomerSnapshot>, due_change: Money) {
    if let Some(customer) = customer {
        accounts::add_dues(builder, customer.previous_due, due_change);
    }
}

pub(super) fn add_closing(builder: &mut ReceiptBuilder, note: &str, number: &ReceiptNumber) {
    if !note.is_empty() {
        builder.add_rule();
        builder.add_note(note);
    }
    builder.add_footer();
    builder.add_barcode(&number.to_string());
}
