//! A report as a table of translated labels and exact figures.

use chrono::NaiveDate;
use roshid_documents::{Formatter, Language};
use roshid_domain::CustomerId;
use roshid_reports::receipts::ReceiptFilter;
use roshid_reports::{Note, Period, ReportKind, RowLabel, Summary, ValueType, build_report};
use roshid_spreadsheets::MAX_ROWS;
use roshid_store::Result;
use roshid_sync::status::get_sync_state;
use serde::Serialize;
use ts_rs::TS;

use crate::till::Till;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ReportColumn {
    /// The same in every language, such as `net` or `profit`.
    pub id: &'static str,
    pub title: String,
    pub value_type: ValueType,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct ReportRow {
    pub label: String,
    /// One for each column; `null` where there is no figure.
    pub values: Vec<Option<i64>>,
    /// The receipts behind this row, where they can be listed.
    pub receipts: Option<ReceiptFilter>,
    pub customer: Option<CustomerId>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct ReportTable {
    pub title: String,
    /// The dates, or today's for a report that has no period.
    pub subtitle: String,
    /// What the labels are.
    pub heading: String,
    pub columns: Vec<ReportColumn>,
    pub rows: Vec<ReportRow>,
    pub total: ReportRow,
    /// There are more rows than were asked for.
    pub has_more: bool,
    /// What a reader must know: missing costs, a till that has not synced.
    pub notes: Vec<String>,
}

pub async fn get_summary(till: &Till, period: Period) -> Result<Summary> {
    let mut transaction = till.begin_manager_read().await?;
    roshid_reports::get_summary(&mut transaction, period).await
}

/// The first `limit` rows. The total covers them all.
pub async fn get_report(
    till: &Till,
    kind: ReportKind,
    period: Period,
    language: Language,
    limit: usize,
) -> Result<ReportTable> {
    let is_stale = get_sync_state(till.sync_client()).await?.stale;
    let mut transaction = till.begin_manager_read().await?;
    let report = build_report(&mut transaction, kind, period, limit.min(MAX_ROWS)).await?;
    let formatter = Formatter { settings: transaction.settings(), language };
    let columns = report.columns.iter().map(|column| ReportColumn {
        id: column.id,
        title: formatter.translate_variant("column", column.id),
        value_type: column.value_type,
    });
    let rows = report.rows.into_iter().map(|row| ReportRow {
        label: format_label(row.label, formatter),
        values: row.values,
        receipts: row.receipts,
        customer: row.customer,
    });
    let stale_note = is_stale.then(|| formatter.translate("note-stale"));
    Ok(ReportTable {
        title: formatter.translate_variant("report", kind),
        subtitle: format_subtitle(kind, period, transaction.get_business_date(), formatter),
        heading: formatter.translate_variant("heading", kind),
        columns: columns.collect(),
        rows: rows.collect(),
        total: ReportRow { label: formatter.translate("row-total"), values: report.total, ..ReportRow::default() },
        has_more: report.has_more,
        notes: stale_note.into_iter().chain(report.notes.iter().map(|note| format_note(*note, formatter))).collect(),
    })
}

fn format_subtitle(kind: ReportKind, period: Period, today: NaiveDate, formatter: Formatter) -> String {
    match (period.from, period.to) {
        _ if kind.ignores_period() => formatter.format_date(today),
        (None, None) => formatter.translate("report-all-time"),
        (Some(from), Some(to)) if from == to => formatter.format_date(from),
        (from, to) => {
            let from = from.map_or_else(|| "…".into(), |from| formatter.format_date(from));
            formatter.translate_with(
                "report-period",
                &[("from", &from), ("to", &formatter.format_date(to.unwrap_or(today)))],
            )
        }
    }
}

fn format_label(label: RowLabel, formatter: Formatter) -> String {
    match label {
        RowLabel::Day(date) => formatter.format_date(date),
        RowLabel::Month(date) => formatter.format_month(date),
        RowLabel::Hour(hour) => {
            format!("{}:{}", formatter.format_count(format!("{hour:02}")), formatter.format_count("00"))
        }
        RowLabel::OptionalName(name) if name.is_empty() => formatter.translate("row-none"),
        RowLabel::OptionalName(name) | RowLabel::Name(name) => name,
        RowLabel::Product { name, name_bn } => formatter.language.select_name(&name, &name_bn).into(),
        RowLabel::UnknownProduct => formatter.translate("row-unknown"),
        RowLabel::Tender(method) => formatter.format_tender(&method),
        RowLabel::TaxRate(rate) => formatter.format_rate(rate),
        RowLabel::CashReason(reason) => formatter.translate(&format!("row-{reason}")),
        RowLabel::Wastage => formatter.translate("row-wasted"),
        RowLabel::CashEntry { date, reason, note, staff_name } => {
            let description = if note.is_empty() { formatter.translate_variant("row", reason) } else { note };
            let parts = [formatter.format_date(date), description, staff_name];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
        }
    }
}

fn format_note(note: Note, formatter: Formatter) -> String {
    let (message_id, variable, value) = match note {
        Note::UncostedSales(amount) => ("note-uncosted", "amount", formatter.format_money(amount)),
        Note::UncostedStock(count) => ("note-uncosted-stock", "count", formatter.format_count(count)),
        Note::BeforeRefunds(amount) => ("note-before-refunds", "amount", formatter.format_money(amount)),
        Note::Rounding(amount) => ("note-rounding", "amount", formatter.format_money(amount)),
    };
    formatter.translate_with(message_id, &[(variable, &value)])
}
