//! Reading the visible sheets of an xlsx. Cells are streamed, so memory does not depend on their coordinates.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use roshid_domain::{Error, ErrorCode, Result};

use crate::limits::{self, MAX_INFLATED_BYTES, MAX_PARTS};
use crate::table::{RawCell, ResourceUsage, Table};

/// A spreadsheet keeps 15 significant digits, so an integer of this size has lost some.
const MIN_INEXACT_NUMBER: f64 = 1e15;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(crate) fn read_tables(bytes: &[u8]) -> Result<Vec<Table>> {
    validate_inflated_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(build_read_error)?;
    let sheets = workbook.sheets_metadata().iter();
    let visible = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut usage = ResourceUsage::default();
    names.iter().map(|name| read_sheet(&mut workbook, name, &mut usage)).collect()
}

fn build_read_error(error: impl Display) -> Error {
    ErrorCode::BadFile
        .with_detail(format!("the file is not a readable xlsx workbook ({error}); save it again as xlsx or CSV"))
}

/// Checks each entry's declared size against the limit, and then against its decompressed size.
fn validate_inflated_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(build_read_error)?;
    limits::validate_count(archive.len(), MAX_PARTS, "parts")?;
    let mut total_size = 0_usize;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(build_read_error)?;
        let declared_size = part.size();
        total_size = total_size.saturating_add(usize::try_from(declared_size).unwrap_or(usize::MAX));
        limits::validate_size(total_size, MAX_INFLATED_BYTES, "unpacks to")?;
        if io::copy(&mut part.take(declared_size + 1), &mut io::sink()).map_err(build_read_error)? > declared_size {
            return Err(build_read_error("a part is larger than it says"));
        }
    }
    Ok(())
}

fn read_sheet(workbook: &mut Workbook<'_>, name: &str, usage: &mut ResourceUsage) -> Result<Table> {
    let mut table = Table::new(name, None);
    let mut cells = workbook.worksheet_cells_reader(name).map_err(build_read_error)?;
    let mut previous = None;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(build_read_error)? {
        let (row, column) = cell.get_position();
        if previous.replace((row, column)) >= Some((row, column)) {
            return Err(build_read_error("its cells are out of order"));
        }
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map_or("", |format| format.format_code.as_str());
        let formatted;
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::SharedString(text) => text,
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.as_str(),
            other => {
                formatted = format_value(other, format);
                &formatted
            }
        };
        let is_numeric = matches!(cell.get_value(), DataRef::Float(_) | DataRef::Int(_));
        table.push_cell(row.saturating_add(1), RawCell { column: column as usize, text, is_numeric }, usage)?;
    }
    Ok(table)
}

fn format_value(value: &DataRef<'_>, format: &str) -> String {
    match value {
        DataRef::Int(number) => format_number(*number as f64, format),
        DataRef::Float(number) => format_number(*number, format),
        DataRef::Bool(value) => value.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(date_time) => {
            let (year, month, day, ..) = date_time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        _ => String::new(),
    }
}

/// Applies `format` only where it changes the meaning: a percentage, or a zero-padded code.
fn format_number(number: f64, format: &str) -> String {
    // Rounding to 15 digits, as a spreadsheet does, removes the floating-point error in 0.1 + 0.2.
    let round_to_15_digits = |number: f64| format!("{number:.14e}").parse().unwrap_or(number);
    if number.abs() >= MIN_INEXACT_NUMBER {
        format!("{number:E}").replace('E', "E+")
    } else if format.ends_with('%') && !format.ends_with("\\%") {
        format!("{}%", round_to_15_digits(number * 100.0))
    } else if number.fract() == 0.0 {
        let is_zero_padded =
            format.len() <= roshid_domain::text::MAX_NAME_CHARS && format.bytes().all(|byte| byte == b'0');
        format!("{:0width$}", number as i64, width = if is_zero_padded { format.len() } else { 0 })
    } else {
        round_to_15_digits(number).to_string()
    }
}
