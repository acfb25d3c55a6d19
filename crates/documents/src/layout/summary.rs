//! Summaries of the record kinds that have no receipt. They contain nothing that a cashier may not see.

use roshid_domain::records::{
    Audit, Dismissal, Edit, Entity, Role, ShiftClose, ShiftOpen, StockMovement, TenderCorrection,
};
use roshid_domain::{Money, Rate};
use serde::Deserialize;
use serde_json::Value;

use super::builder::ReceiptBuilder;
use super::shift;
use crate::formatter::Formatter;

/// The fields whose values are shown, in order. Other fields are only counted, so a cost, a hash or a new field is
/// hidden by default.
const VISIBLE_FIELDS: &[&str] = &[
    "name",
    "name_bn",
    "variant",
    "nickname",
    "sku",
    "barcodes",
    "category",
    "price",
    "tax_rate",
    "credit_limit",
    "phone",
    "address",
    "tax_id",
    "role",
    "archived",
];

pub(super) fn add_edit<E: Entity>(builder: &mut ReceiptBuilder, edit: &Edit<E>) {
    let mut hidden_count = edit.fields.len();
    builder.add_rule();
    for name in VISIBLE_FIELDS {
        if let Some(field) = edit.fields.get(*name) {
            builder.add_field(
                &format!("field-{name}"),
                format_field_value(builder.formatter, name, &field.1).unwrap_or_else(|| "—".into()),
            );
            hidden_count -= 1;
        }
    }
    if hidden_count > 0 {
        builder.add_field("other-fields", builder.formatter.format_count(hidden_count));
    }
}

/// `None` for a field that was cleared.
fn format_field_value(formatter: Formatter, name: &str, value: &Value) -> Option<String> {
    let text = match (name, value) {
        ("role", _) => formatter.translate_variant("role", Role::deserialize(value).ok()?),
        ("tax_rate", _) => formatter.format_rate(Rate(value.as_i64()?)),
        ("price" | "credit_limit", _) => formatter.format_money(Money(value.as_i64()?)),
        (_, Value::Bool(is_set)) => formatter.translate(if *is_set { "yes" } else { "no" }),
        (_, Value::Array(items)) => items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "),
        _ => value.as_str()?.to_owned(),
    };
    (!text.is_empty()).then_some(text)
}

pub(super) fn add_tender_correction(builder: &mut ReceiptBuilder, correction: &TenderCorrection) {
    builder.add_field("original-receipt", correction.sale_number.to_string());
    builder.add_rule();
    builder.add_row(
        builder.formatter.format_tender(&correction.from),
        builder.formatter.format_money(-correction.to.amount),
    );
    builder.add_tender(&correction.to);
}

pub(super) fn add_shift_open(builder: &mut ReceiptBuilder, open: &ShiftOpen) {
    builder.add_field("till", &open.till_code);
    builder.add_rule();
    builder.add_bold_amount("float", open.float);
}

pub(super) fn add_shift_close(builder: &mut ReceiptBuilder, close: &ShiftClose) {
    builder.add_rule();
    shift::add_counted_cash(builder, close.counted, &close.denominations);
    builder.add_note(&close.note);
}

pub(super) fn add_stock_movement(builder: &mut ReceiptBuilder, movement: &StockMovement) {
    builder.add_field("reason", builder.formatter.translate_variant("stock", movement.reason));
    builder.add_field("products", builder.formatter.format_count(movement.lines.len()));
    builder.add_note(&movement.note);
}

pub(super) fn add_dismissal(builder: &mut ReceiptBuilder, dismissal: &Dismissal) {
    if !dismissal.kept.is_empty() {
        builder.add_section("money-kept");
        dismissal.kept.iter().for_each(|tender| builder.add_tender(tender));
    }
}

pub(super) fn add_audit(builder: &mut ReceiptBuilder, audit: &Audit) {
    let formatter = builder.formatter;
    builder.add_rule();
    let amount = if audit.amount.is_zero() { String::new() } else { formatter.format_money(audit.amount) };
    builder.add_row(formatter.translate_variant("audit", audit.action), amount);
    builder.add_note(&audit.subject);
}
