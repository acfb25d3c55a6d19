//! Account documents: the dues on a receipt, a payment receipt and a statement.

use roshid_domain::Money;
use roshid_domain::records::{Party, Payment, Tender};
use roshid_domain::statements::{Statement, StatementEntry};

use super::builder::{ReceiptBuilder, Style};
use crate::document::Document;
use crate::formatter::Formatter;

pub(super) fn add_dues(builder: &mut ReceiptBuilder, previous_due: Money, due_change: Money) {
    let new_due = previous_due + due_change;
    builder.add_rule();
    builder.add_amount(select_message_by_sign(previous_due, "previous-due", "previous-advance"), previous_due.abs());
    builder.add_amount(select_message_by_sign(due_change, "due-today", "taken-off-today"), due_change);
    builder.add_bold_amount(select_message_by_sign(new_due, "new-due", "new-advance"), new_due.abs());
}

/// A negative due has its own label, "advance", so that it is printed without a minus sign.
fn select_message_by_sign(amount: Money, positive_id: &'static str, negative_id: &'static str) -> &'static str {
    if amount < Money::ZERO { negative_id } else { positive_id }
}

pub(super) fn add_payment(builder: &mut ReceiptBuilder, payment: &Payment) {
    let is_supplier = matches!(payment.party, Party::Supplier(_));
    builder.add_field(if is_supplier { "supplier" } else { "customer" }, &payment.name);
    builder.add_rule();
    builder.add_total("amount", payment.amount);
    if payment.purpose.moves_money() {
        builder.add_nonzero_amount("rounding", payment.rounding);
        builder.add_tender(&Tender {
            reference: payment.reference.clone(),
            ..Tender::new(&payment.method, payment.get_tendered_amount())
        });
    }
    builder.add_note(&payment.note);
    add_dues(builder, payment.previous_due, payment.get_due_change());
    if is_supplier { builder.add_signature_line() } else { builder.add_footer() }
}

pub fn layout_statement(statement: &Statement, formatter: Formatter) -> Document {
    let mut builder = ReceiptBuilder::new(formatter);
    builder.add_letterhead();
    builder.add_title(formatter.translate("statement"));
    builder.add_field("field-name", &statement.name);
    builder.add_field("field-phone", &statement.phone);
    builder.add_field("date", formatter.format_date_time(statement.at));
    builder.add_rule();
    if statement.has_more || !statement.brought_forward.is_zero() {
        builder.add_amount("brought-forward", statement.brought_forward);
        builder.add_rule();
    }
    for entry in &statement.entries {
        add_statement_entry(&mut builder, entry);
    }
    builder.add_rule();
    builder.add_total(select_message_by_sign(statement.due, "due", "advance"), statement.due.abs());
    builder.add_footer();
    builder.into_document()
}

fn add_statement_entry(builder: &mut ReceiptBuilder, entry: &StatementEntry) {
    let formatter = builder.formatter;
    let mut description = match entry.purpose {
        Some(purpose) => formatter.translate_variant("purpose", purpose),
        None => formatter.translate_kind(entry.kind),
    };
    if let Some(number) = &entry.number {
        description = format!("{description} {number}");
    }
    let sign = if entry.change > Money::ZERO { "+" } else { "" };
    builder.add_row(description, format!("{sign}{}", formatter.format_amount(entry.change)));
    let date = formatter.format_date(formatter.settings.get_business_date(entry.at));
    let message_id = select_message_by_sign(entry.balance, "running-due", "running-advance");
    let balance = formatter.translate_with(message_id, &[("amount", &formatter.format_amount(entry.balance.abs()))]);
    builder.add_styled_row(date, balance, Style::SMALL);
    builder.add_note(&entry.note);
}
