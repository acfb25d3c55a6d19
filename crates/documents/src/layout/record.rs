//! The document for one record of any kind.

use roshid_domain::Money;
use roshid_domain::records::{Body, Kind, Record};

use super::builder::ReceiptBuilder;
use super::{accounts, receipt, shift, summary};
use crate::document::Document;
use crate::formatter::Formatter;
use crate::metadata::PrintMetadata;

/// A receipt for a sale, refund, payment or cash movement, and a short summary for every other kind.
pub fn layout_record(record: &Record, metadata: &PrintMetadata, formatter: Formatter) -> Document {
    let mut builder = ReceiptBuilder::new(formatter);
    let receipt_title = get_receipt_title(&record.body, formatter);
    if receipt_title.is_some() {
        builder.add_letterhead();
    }
    let title = receipt_title.unwrap_or_else(|| formatter.translate_kind(record.kind()));
    let effects = record.get_effects();
    let number = effects.receipt.as_ref().map(|receipt| receipt.number);
    builder.add_record_heading(title, number, record.at, metadata);
    if let Some(resolution) = &record.resolves {
        let message_id = if record.kind() == Kind::Dismissal { "dismissed" } else { "replaced" };
        builder.add_field("decision", formatter.translate(message_id));
        builder.add_field("reason", &resolution.reason);
    }
    match &record.body {
        Body::Sale(sale) => receipt::add_sale(&mut builder, sale, effects.get_due_amount()),
        Body::Refund(refund) => receipt::add_refund(&mut builder, refund, effects.get_due_amount()),
        Body::Payment(payment) => accounts::add_payment(&mut builder, payment),
        Body::CashMovement(movement) => shift::add_cash_movement(&mut builder, movement),
        Body::TenderCorrection(correction) => summary::add_tender_correction(&mut builder, correction),
        Body::ShiftOpen(open) => summary::add_shift_open(&mut builder, open),
        Body::ShiftClose(close) => summary::add_shift_close(&mut builder, close),
        Body::StockMovement(movement) => summary::add_stock_movement(&mut builder, movement),
        Body::StockCount(count) => builder.add_field("products", formatter.format_count(count.lines.len())),
        Body::Dismissal(dismissal) => summary::add_dismissal(&mut builder, dismissal),
        Body::Audit(audit) => summary::add_audit(&mut builder, audit),
        Body::Product(edit) => summary::add_edit(&mut builder, edit),
        Body::Customer(edit) => summary::add_edit(&mut builder, edit),
        Body::Supplier(edit) => summary::add_edit(&mut builder, edit),
        Body::Staff(edit) => summary::add_edit(&mut builder, edit),
        Body::Settings(edit) => summary::add_edit(&mut builder, edit),
    }
    builder.into_document()
}

/// `None` for a kind that has a summary rather than a receipt.
fn get_receipt_title(body: &Body, formatter: Formatter) -> Option<String> {
    match body {
        Body::Sale(_) | Body::Refund(_) => Some(formatter.translate_kind(body.kind())),
        Body::Payment(payment) => Some(formatter.translate_variant("purpose", payment.purpose)),
        Body::CashMovement(movement) => {
            Some(formatter.translate(if movement.amount < Money::ZERO { "cash-out" } else { "cash-in" }))
        }
        Body::TenderCorrection(_)
        | Body::ShiftOpen(_)
        | Body::ShiftClose(_)
        | Body::StockMovement(_)
        | Body::StockCount(_)
        | Body::Dismissal(_)
        | Body::Audit(_)
        | Body::Product(_)
        | Body::Customer(_)
        | Body::Supplier(_)
        | Body::Staff(_)
        | Body::Settings(_) => None,
    }
}
