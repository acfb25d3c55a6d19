//! The reports of outgoings. Money out is positive in them.

use roshid_domain::records::{Body, CashMovement};
use roshid_store::aggregate::Dimension;
use roshid_store::{ReadTransaction, Result, records};
use sqlx::SqliteConnection;

use crate::aggregates::{Group, list_groups};
use crate::period::Period;
use crate::report::{Column, Report, RowLabel, ValueType};

pub(crate) async fn build_expenses(connection: &mut SqliteConnection, period: Period) -> Result<Report> {
    let mut report = Report::new([Column::new("times", ValueType::Count), Column::new("amount", ValueType::Money)]);
    for Group { name, aggregate, .. } in list_groups(connection, Dimension::Cash, period).await? {
        report.add_row(RowLabel::CashReason(name), [Some(aggregate.count), Some(-aggregate.amount.0)]);
    }
    for Group { aggregate, .. } in list_groups(connection, Dimension::Wasted, period).await? {
        report.add_row(RowLabel::Wastage, [Some(aggregate.count), Some(aggregate.amount.0)]);
    }
    report.sort_descending(1);
    Ok(report)
}

/// Each cash movement, latest first.
pub(crate) async fn build_cash_entries(
    transaction: &mut ReadTransaction<'_>,
    period: Period,
    limit: usize,
) -> Result<Report> {
    let days = period.to_day_range()?;
    // `kind != 'sale'` lets SQLite use the partial index.
    let select = "SELECT record, sum(-amount) OVER () FROM entries WHERE kind = 'cash_movement' AND kind != 'sale'
                  AND NOT void AND date BETWEEN ? AND ? ORDER BY date DESC, at DESC LIMIT ?";
    let select = sqlx::query_as::<_, (i64, i64)>(select).bind(days.first).bind(days.last).bind(limit as i64 + 1);
    let (seqs, totals): (Vec<i64>, Vec<i64>) = select.fetch_all(transaction.connection()).await?.into_iter().unzip();
    let mut report = Report::new([Column::new("amount", ValueType::Money)]);
    report.total = vec![totals.first().copied()];
    for record in records::list_records(transaction, &seqs).await? {
        let Body::CashMovement(CashMovement { amount, reason, note, .. }) = record.body else { continue };
        let staff_name = transaction.shop.get_staff_name(record.staff);
        report.add_row(RowLabel::CashEntry { date: record.date, reason, note, staff_name }, [Some(-amount.0)]);
    }
    Ok(report)
}
