//! Structural errors in rows: too many or too few cells, joined rows, and a final total row.

use crate::fields::{self, Field};
use crate::mapped_table::MappedTable;
use crate::review::{CellError, ProblemCode};
use crate::table::{Line, RawCell};

const TOTAL_LABELS: [&str; 7] = ["total", "totals", "grandtotal", "subtotal", "sum", "মোট", "সর্বমোট"];

pub(crate) struct StructureError {
    /// `None` if no cell override can resolve the error.
    pub column: Option<usize>,
    pub error: CellError,
}

impl StructureError {
    fn new(column: Option<usize>, code: ProblemCode, message: &str) -> Self {
        Self { column, error: CellError::new(code, message) }
    }
}

/// Widths are numbers of cells, and apply only to delimited text.
pub(crate) struct StructureValidator<'t, 'a> {
    table: &'t MappedTable<'a>,
    header_width: usize,
    min_width: usize,
    max_width: usize,
}

impl<'t, 'a> StructureValidator<'t, 'a> {
    /// Some programs end every row with a delimiter, and some omit trailing empty cells, so the allowed widths depend
    /// on the whole of `table`.
    pub fn new(table: &'t MappedTable<'a>) -> Self {
        let MappedTable { raw_table, lines, header, .. } = table;
        let header_line = header.line_index.map(|index| &raw_table.lines[index]).or(lines.first());
        let header_width = header_line.map_or(0, |line| line.width);
        let filled_header_width = header_line.map_or(0, |line| raw_table.get_filled_width(line));
        let min_line_width = lines.iter().map(|line| line.width).min().unwrap_or(0);
        let is_padded = lines.iter().any(|line| line.width > raw_table.get_filled_width(line));
        let is_trimmed = !is_padded && lines.iter().filter(|line| line.width < filled_header_width).count() > 1;
        let min_width = if is_trimmed { 0 } else { filled_header_width };
        let max_width = if lines.len() > 1 { header_width.max(min_line_width) } else { header_width };
        Self { table, header_width, min_width, max_width }
    }

    pub fn find_error(&self, line: &Line) -> Option<StructureError> {
        if let Some(column) = self.find_total_label(line) {
            let message = "this row seems to be a total; leave it out, or rename it if it is not";
            return Some(StructureError::new(Some(column), ProblemCode::TotalRow, message));
        }
        let raw_table = self.table.raw_table;
        let delimiter = char::from(raw_table.delimiter?);
        let build_ragged_error = |column, hint: &str| {
            let message = format!("the row has {} cells and the header has {}; {hint}", line.width, self.header_width);
            StructureError::new(column, ProblemCode::RaggedRow, &message)
        };
        if line.width > self.max_width || raw_table.get_filled_width(line) > self.header_width {
            let hint = format!("put quotation marks around any value that holds {delimiter:?}");
            return Some(build_ragged_error(None, &hint));
        }
        if line.width < self.min_width && self.table.get_override(line, line.width).is_none() {
            return Some(build_ragged_error(Some(line.width), "add the missing cells, even if they are empty"));
        }
        let cell = raw_table.list_cells(line).find(|cell| self.contains_joined_rows(line, cell, delimiter))?;
        let message = "quotation marks seem to have joined several rows into this cell; remove them";
        Some(StructureError::new(Some(cell.column), ProblemCode::JoinedRows, message))
    }

    fn find_total_label(&self, line: &Line) -> Option<usize> {
        if self.table.lines.len() < 2 || self.table.lines.last()?.number != line.number {
            return None;
        }
        let mut cells = self.table.raw_table.list_cells(line);
        let label = cells.next().filter(|label| self.table.get_override(line, label.column).is_none())?;
        let has_value = |field| !self.table.get_field_text(line, field).is_empty();
        let has_identifier =
            has_value(Field::Barcodes) || has_value(Field::Phone) || has_value(Field::Sku) && has_value(Field::Name);
        let is_exported_row = self.table.is_own_export && (has_value(Field::Unit) || has_value(Field::Archived));
        let is_total_label = TOTAL_LABELS.contains(&fields::normalize_header(label.text).as_str());
        (is_total_label && !has_identifier && !is_exported_row).then_some(label.column)
    }

    /// A stray quote in one row and an inch mark in a later one form valid CSV. Each line of the cell is then a row.
    fn contains_joined_rows(&self, line: &Line, cell: &RawCell<'_>, delimiter: char) -> bool {
        let allows_multiline = || {
            self.table.is_own_export
                || self.table.source.is_some()
                || self.table.get_columns(Field::Address).contains(&cell.column)
        };
        if !cell.text.contains('\n')
            || line.width < 2
            || allows_multiline()
            || self.table.get_override(line, cell.column).is_some()
        {
            return false;
        }
        let delimiter_counts: Vec<usize> = cell.text.split('\n').map(|part| part.matches(delimiter).count()).collect();
        delimiter_counts.first() == Some(&(line.width - 1 - cell.column))
            && delimiter_counts.last() == Some(&cell.column)
    }
}
