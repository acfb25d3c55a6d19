//! A report as CSV, xlsx or PDF.

use std::iter::once;

use roshid_documents::{Column, Formatter, Language, Table, render_table_pdf};
use roshid_domain::{Money, Quantity};
use roshid_reports::{Period, ReportKind, ValueType};
use roshid_spreadsheets::{Cell, Grid, MAX_ROWS};
use roshid_store::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::table::{ReportRow, ReportTable, get_report};
use crate::files::{Download, SheetFormat};
use crate::till::Till;

/// A longer PDF is slow to render, and too long to read.
const MAX_PDF_ROWS: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReportFormat {
    Csv,
    Xlsx,
    Pdf,
}

pub async fn export_report(
    till: &Till,
    kind: ReportKind,
    period: Period,
    language: Language,
    format: ReportFormat,
) -> Result<Download> {
    let limit = if format == ReportFormat::Pdf { MAX_PDF_ROWS } else { MAX_ROWS };
    let mut report = get_report(till, kind, period, language, limit).await?;
    let shop = till.begin_manager_read().await?.shop;
    let dates: String = period.from.into_iter().chain(period.to).map(|date| format!("-{date}")).collect();
    let file_stem = format!("{}{dates}", <&str>::from(kind));
    let render = move || {
        let formatter = Formatter { settings: &shop.settings, language };
        if report.has_more {
            report
                .notes
                .push(formatter.translate_with("note-cut", &[("count", &formatter.format_count(report.rows.len()))]));
        }
        match format {
            ReportFormat::Csv => SheetFormat::Csv.write_grid(&file_stem, build_grid(report), &shop.settings.currency),
            ReportFormat::Xlsx => SheetFormat::Xlsx.write_grid(&file_stem, build_grid(report), &shop.settings.currency),
            ReportFormat::Pdf => {
                let bytes = render_table_pdf(&build_pdf_table(report, formatter), formatter)?;
                Ok(Download::new(format!("{file_stem}.pdf"), bytes))
            }
        }
    };
    tokio::task::spawn_blocking(render).await?
}

fn build_pdf_table(report: ReportTable, formatter: Formatter) -> Table {
    let ReportTable { title, subtitle, heading, columns, rows, total, notes, .. } = report;
    let format_row = |row: ReportRow| {
        let figures = row.values.into_iter().zip(&columns).map(|(value, column)| match (value, column.value_type) {
            (None, _) => String::new(),
            (Some(value), ValueType::Count) => formatter.format_count(value),
            (Some(value), ValueType::Quantity) => formatter.format_quantity(Quantity(value)),
            (Some(value), ValueType::Money) => formatter.format_money(Money(value)),
        });
        once(row.label).chain(figures).collect()
    };
    let rows = rows.into_iter().chain([total]).map(format_row).collect();
    let figure_columns = columns.into_iter().map(|column| Column { title: column.title, numeric: true });
    let columns = once(Column { title: heading, numeric: false }).chain(figure_columns).collect();
    Table { title, subtitle, columns, rows, notes }
}

fn build_grid(report: ReportTable) -> Grid {
    let ReportTable { title, heading, columns, rows, total, notes, .. } = report;
    let note_rows = notes.into_iter().map(|note| ReportRow {
        label: note,
        values: vec![None; columns.len()],
        ..ReportRow::default()
    });
    let build_row = |row: ReportRow| {
        let figures = row.values.into_iter().zip(&columns).map(|(value, column)| match (value, column.value_type) {
            (None, _) => Cell::Empty,
            (Some(value), ValueType::Count) => Cell::Count(value),
            (Some(value), ValueType::Quantity) => Cell::Quantity(Quantity(value)),
            (Some(value), ValueType::Money) => Cell::Money(Money(value)),
        });
        once(Cell::Text(row.label)).chain(figures).collect()
    };
    let rows = rows.into_iter().chain([total]).chain(note_rows).map(build_row).collect();
    let headers = once(heading).chain(columns.into_iter().map(|column| column.title)).collect();
    Grid { title, headers, rows }
}
