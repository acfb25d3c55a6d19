//! Writing tables as CSV and xlsx, with text kept as text and numbers as numbers.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use roshid_domain::{Currency, Error, ErrorCode, Money, Quantity, Rate, Result};
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use crate::fields::Field;
use crate::{codes, escaping, lists};

/// Without it, Excel reads UTF-8 in the computer's code page.
const BOM: &str = "\u{feff}";
/// Excel allows 31 characters; the remainder is reserved for a suffix that makes equal titles unique.
const MAX_SHEET_NAME_CHARS: usize = 27;
/// The range of column widths, in characters: enough for an amount or a name, but not for a note.
const COLUMN_WIDTHS: RangeInclusive<usize> = 10..=45;
/// Rows that are measured to size the columns.
const MAX_MEASURED_ROWS: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cell {
    Text(String),
    Money(Money),
    Quantity(Quantity),
    Count(i64),
    /// Written as a number of percent: 15, not 0.15.
    Rate(Rate),
    Empty,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Grid {
    /// The sheet's name in a workbook. It is not written to CSV.
    pub title: String,
    pub headers: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Cell {
    pub(crate) fn from_text(text: Option<&str>) -> Self {
        text.map_or(Self::Empty, |text| Self::Text(text.to_owned()))
    }

    pub(crate) fn from_list(items: Option<&[String]>) -> Self {
        items.map_or(Self::Empty, |items| Self::Text(lists::join_list(items)))
    }

    pub(crate) fn from_flag(flag: Option<bool>) -> Self {
        Self::from_text(flag.map(|flag| if flag { "yes" } else { "no" }))
    }

    fn format_plain(&self, currency: &Currency) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Money(amount) => currency.format_plain(*amount).into(),
            Self::Quantity(quantity) => quantity.to_string().into(),
            Self::Count(count) => count.to_string().into(),
            Self::Rate(rate) => rate.to_string().into(),
            Self::Empty => "".into(),
        }
    }
}

impl Grid {
    /// UTF-8 with a byte-order mark, commas and plain decimals.
    pub fn to_csv(&self, currency: &Currency) -> Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from(BOM));
        writer
            .write_record(self.headers.iter().map(|header| escaping::escape_for_csv(header).into_owned()))
            .map_err(build_write_error)?;
        for row in &self.rows {
            for column in 0..row.len().max(self.headers.len()) {
                let text = match row.get(column).unwrap_or(&Cell::Empty) {
                    Cell::Text(text) => self.escape_cell(column, text, escaping::escape_for_csv),
                    other => other.format_plain(currency),
                };
                writer.write_field(&*text).map_err(build_write_error)?;
            }
            writer.write_record(None::<&[u8]>).map_err(build_write_error)?;
        }
        writer.into_inner().map_err(build_write_error)
    }

    /// A phone number with no leading zero is escaped, so that importing it does not add one.
    fn escape_cell<'t>(&self, column: usize, text: &'t str, escape: fn(&str) -> Cow<'_, str>) -> Cow<'t, str> {
        let is_phone = || self.headers.get(column).is_some_and(|header| header == Field::Phone.get_header());
        if codes::has_dropped_zero(text) && is_phone() { escaping::prefix_apostrophe(text) } else { escape(text) }
    }

    fn write_worksheet(&self, sheet: &mut Worksheet, currency: &Currency) -> Result<(), XlsxError> {
        let (header_format, text_format) = (Format::new().set_bold(), Format::new().set_num_format("@"));
        let decimal_zeros = "0".repeat(currency.decimals.into());
        let money_format = Format::new().set_num_format(format!("#,##0.{decimal_zeros}").trim_end_matches('.'));
        for (column, header) in (0..=u16::MAX).zip(&self.headers) {
            let cells = self.rows.iter().take(MAX_MEASURED_ROWS).filter_map(|row| row.get(usize::from(column)));
            let max_length =
                cells.map(|cell| cell.format_plain(currency).chars().count()).fold(header.chars().count(), usize::max);
            let width = (max_length + 3).clamp(*COLUMN_WIDTHS.start(), *COLUMN_WIDTHS.end());
            sheet.set_column_width(column, width as f64)?;
            sheet.write_string_with_format(0, column, header, &header_format)?;
        }
        sheet.set_freeze_panes(1, 0)?;
        for (row, cells) in (1..).zip(&self.rows) {
            for (column, cell) in (0..=u16::MAX).zip(cells) {
                let get_number = || cell.format_plain(currency).parse::<f64>().unwrap_or_default();
                match cell {
                    Cell::Empty => continue,
                    Cell::Text(text) => {
                        let text = self.escape_cell(column.into(), text, escaping::escape_for_xlsx);
                        sheet.write_string_with_format(row, column, text, &text_format)?
                    }
                    Cell::Money(_) => sheet.write_number_with_format(row, column, get_number(), &money_format)?,
                    Cell::Quantity(_) | Cell::Count(_) | Cell::Rate(_) => {
                        sheet.write_number(row, column, get_number())?
                    }
                };
            }
        }
        Ok(())
    }
}

/// A workbook with one sheet for each grid.
pub fn write_xlsx(grids: &[Grid], currency: &Currency) -> Result<Vec<u8>> {
    let (mut workbook, mut used_names) = (Workbook::new(), HashSet::new());
    for grid in grids {
        let sheet = workbook
            .add_worksheet()
            .set_name(allocate_sheet_name(&grid.title, &mut used_names))
            .map_err(build_write_error)?;
        grid.write_worksheet(sheet, currency).map_err(|error| match error {
            XlsxError::RowColumnLimitError => {
                ErrorCode::FileTooLarge.with_detail("the table is larger than an xlsx sheet can be; export it as CSV")
            }
            other => build_write_error(other),
        })?;
    }
    workbook.save_to_buffer().map_err(build_write_error)
}

/// Derives from `title` a name that Excel accepts and that is not in `used_names`, and adds it there.
fn allocate_sheet_name(title: &str, used_names: &mut HashSet<String>) -> String {
    let is_forbidden = |character: char| "[]:*?/\\'".contains(character) || character.is_control();
    let truncated: String = title.replace(is_forbidden, " ").trim().chars().take(MAX_SHEET_NAME_CHARS).collect();
    let base = if truncated.is_empty() { "Sheet" } else { truncated.trim_end() };
    let (mut name, mut suffix) = (base.to_owned(), 1);
    // Excel reserves the name "History".
    while name.eq_ignore_ascii_case("history") || !used_names.insert(name.to_lowercase()) {
        suffix += 1;
        name = format!("{base} {suffix}");
    }
    name
}

fn build_write_error(error: impl Display) -> Error {
    ErrorCode::Storage.with_detail(format!("the spreadsheet could not be written: {error}"))
}
