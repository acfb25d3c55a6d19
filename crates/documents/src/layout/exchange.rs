//! The receipt for an exchange.

use roshid_domain::records::{Body, EXCHANGE, Record, Refund};

use super::builder::ReceiptBuilder;
use super::receipt;
use super::record::layout_record;
use crate::document::Document;
use crate::formatter::Formatter;
use crate::metadata::PrintMetadata;

/// One receipt for a refund and the sale that it pays towards. If the records are of other kinds, their separate
/// documents are concatenated.
pub fn layout_exchange(
    refund_record: &Record,
    sale_record: &Record,
    metadata: &PrintMetadata,
    formatter: Formatter,
) -> Document {
    let (Body::Refund(refund), Body::Sale(sale)) = (&refund_record.body, &sale_record.body) else {
        let documents = [refund_record, sale_record].map(|record| layout_record(record, metadata, formatter));
        return Document { blocks: documents.into_iter().flat_map(|document| document.blocks).collect() };
    };
    let mut builder = ReceiptBuilder::new(formatter);
    builder.add_letterhead();
    builder.add_record_heading(formatter.translate("exchange"), Some(&sale.number), sale_record.at, metadata);
    builder.add_field("kind-refund", refund.number.to_string());
    builder.add_field("original-receipt", refund.sale_number.to_string());
    receipt::add_customer(&mut builder, sale.customer.as_ref().or(refund.customer.as_ref()));
    builder.add_section("goods-returned");
    receipt::add_returned_lines(&mut builder, refund, "total-returned");
    builder.add_note(&refund.reason);
    builder.add_section("goods-taken");
    receipt::add_sale_amounts(&mut builder, sale);
    add_payout(&mut builder, refund);
    let refund_due_change = refund_record.get_effects().get_due_amount();
    let sale_due_change = sale_record.get_effects().get_due_amount();
    match (refund.customer.as_ref(), sale.customer.as_ref()) {
        (Some(refund_customer), Some(sale_customer)) if refund_customer.id != sale_customer.id => {
            for (customer, due_change) in [(refund_customer, refund_due_change), (sale_customer, sale_due_change)] {
                receipt::add_customer_dues(&mut builder, Some(customer), due_change);
                builder.add_note(&customer.name);
            }
        }
        (refund_customer, sale_customer) => {
            let customer = refund_customer.or(sale_customer);
            receipt::add_customer_dues(&mut builder, customer, refund_due_change + sale_due_change);
        }
    }
    receipt::add_closing(&mut builder, &sale.note, &sale.number);
    builder.into_document()
}

/// Adds the part of `refund` that the new goods did not settle, if there is one.
fn add_payout(builder: &mut ReceiptBuilder, refund: &Refund) {
    let mut tenders = refund.tenders.iter().filter(|tender| tender.method != EXCHANGE).peekable();
    if tenders.peek().is_some() {
        builder.add_section("paid-back");
        builder.add_nonzero_amount("rounding", refund.rounding);
        tenders.for_each(|tender| builder.add_tender(tender));
    }
}
