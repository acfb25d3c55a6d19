//! By staff member, the actions that an owner may want to question.

use std::collections::BTreeMap;

use roshid_domain::StaffId;
use roshid_domain::records::{AuditAction, ExceptionKind};
use roshid_store::aggregate::Dimension;
use roshid_store::{ReadTransaction, Result};

use crate::aggregates::{Group, expected_cash_sql, list_groups};
use crate::period::Period;
use crate::receipts::ReceiptFilter;
use crate::report::{Column, Report, RowLabel, ValueType};

const VOIDS: &[ExceptionKind] = &[
    ExceptionKind::Audit(AuditAction::LineRemoved),
    ExceptionKind::Audit(AuditAction::QuantityLowered),
    ExceptionKind::Audit(AuditAction::CartCleared),
];
/// Each column, with the exceptions that it sums or counts.
const COLUMNS: [(Column, &[ExceptionKind]); 7] = [
    (Column::new("voids", ValueType::Money), VOIDS),
    (Column::new("discounts", ValueType::Money), &[ExceptionKind::Discount]),
    (Column::new("refunds", ValueType::Money), &[ExceptionKind::Refund]),
    (Column::new("cash-difference", ValueType::Money), &[]),
    (Column::new("corrections", ValueType::Count), &[ExceptionKind::TenderCorrection]),
    (Column::new("reprints", ValueType::Count), &[ExceptionKind::Audit(AuditAction::Reprinted)]),
    (Column::new("drawer", ValueType::Count), &[ExceptionKind::Audit(AuditAction::DrawerOpened)]),
];
const CASH_DIFFERENCE_INDEX: usize = 3;

pub(crate) async fn build_exceptions(transaction: &mut ReadTransaction<'_>, period: Period) -> Result<Report> {
    let mut by_staff = BTreeMap::<i64, [i64; COLUMNS.len()]>::new();
    for Group { id, name, aggregate } in list_groups(transaction, Dimension::Exception, period).await? {
        if let Some(index) = COLUMNS.iter().position(|(_, kinds)| kinds.iter().any(|kind| kind.as_str() == name)) {
            let is_amount = COLUMNS[index].0.value_type == ValueType::Money;
            by_staff.entry(id).or_default()[index] += if is_amount { aggregate.amount.0 } else { aggregate.count };
        }
    }
    let days = period.to_day_range()?;
    let select = concat!(
        "SELECT coalesce(staff, 0), sum(amount - ",
        expected_cash_sql!("shift"),
        ") FROM entries WHERE kind = 'shift_close' AND kind != 'sale' AND date BETWEEN ?2 AND ?3 AND NOT void GROUP BY 1"
    );
    let select = sqlx::query_as::<_, (i64, i64)>(select).bind(Dimension::Drawer).bind(days.first).bind(days.last);
    for (id, difference) in select.fetch_all(transaction.connection()).await? {
        by_staff.entry(id).or_default()[CASH_DIFFERENCE_INDEX] = difference;
    }
    let mut report = Report::new(COLUMNS.map(|(column, _)| column));
    for (id, values) in by_staff {
        let label = RowLabel::OptionalName(transaction.shop.get_staff_name(Some(StaffId(id))));
        report.add_row(label, values.map(Some)).receipts = ReceiptFilter::for_staff(StaffId(id), period);
    }
    report.sort_descending(0);
    Ok(report)
}
