//! The non-empty cells of one CSV file or worksheet, stored in a single string.

use std::ops::Range;

use roshid_domain::Result;

use crate::limits::{self, MAX_CELLS, MAX_COLUMNS, MAX_INFLATED_BYTES, MAX_ROWS};

#[derive(Debug, Default)]
pub(crate) struct Table {
    pub name: String,
    /// `None` in a workbook.
    pub delimiter: Option<u8>,
    /// Only the non-empty rows.
    pub lines: Vec<Line>,
    text: String,
    cells: Vec<StoredCell>,
}

#[derive(Debug)]
pub(crate) struct Line {
    /// The row number that a spreadsheet displays.
    pub number: u32,
    /// In delimited text, this counts empty cells at the end too.
    pub width: usize,
    cells: Range<usize>,
}

/// The file limits keep these values within their integer types.
#[derive(Debug)]
struct StoredCell {
    start: u32,
    end: u32,
    column: u16,
    is_numeric: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RawCell<'a> {
    pub column: usize,
    pub text: &'a str,
    /// A workbook stored it as a number, so its point is a decimal point.
    pub is_numeric: bool,
}

/// A file's usage of the limits that all its sheets share.
#[derive(Default)]
pub(crate) struct ResourceUsage {
    cell_count: usize,
    byte_count: usize,
}

impl Table {
    pub fn new(name: &str, delimiter: Option<u8>) -> Self {
        Self { name: name.to_owned(), delimiter, ..Self::default() }
    }

    /// Cells must come in reading order. Blank ones are dropped.
    pub fn push_cell(&mut self, row: u32, cell: RawCell<'_>, usage: &mut ResourceUsage) -> Result<()> {
        if cell.text.trim_start().is_empty() {
            return Ok(());
        }
        usage.cell_count += 1;
        usage.byte_count += cell.text.len();
        limits::validate_count(cell.column + 1, MAX_COLUMNS, "columns")?;
        limits::validate_count(usage.cell_count, MAX_CELLS, "cells")?;
        limits::validate_size(usage.byte_count, MAX_INFLATED_BYTES, "unpacks to")?;
        let first = self.cells.len();
        let start = self.text.len() as u32;
        self.text.push_str(cell.text);
        self.cells.push(StoredCell {
            start,
            end: self.text.len() as u32,
            column: cell.column as u16,
            is_numeric: cell.is_numeric,
        });
        match self.lines.last_mut().filter(|line| line.number == row) {
            Some(line) => (line.width, line.cells.end) = (cell.column + 1, first + 1),
            None => self.lines.push(Line { number: row, width: cell.column + 1, cells: first..first + 1 }),
        }
        limits::validate_count(self.lines.len(), MAX_ROWS, "rows")
    }

    pub fn list_cells(
        &self,
        line: &Line,
    ) -> impl DoubleEndedIterator<Item = RawCell<'_>> + ExactSizeIterator + use<'_> {
        self.cells[line.cells.clone()].iter().map(|cell| self.to_raw_cell(cell))
    }

    pub fn get_cell(&self, line: &Line, column: usize) -> RawCell<'_> {
        let cells = &self.cells[line.cells.clone()];
        let found = cells.binary_search_by_key(&column, |cell| cell.column.into());
        found.map_or(RawCell { column, ..RawCell::default() }, |index| self.to_raw_cell(&cells[index]))
    }

    /// The width without the empty cells at the end.
    pub fn get_filled_width(&self, line: &Line) -> usize {
        self.list_cells(line).next_back().map_or(0, |cell| cell.column + 1)
    }

    fn to_raw_cell(&self, cell: &StoredCell) -> RawCell<'_> {
        let text = &self.text[cell.start as usize..cell.end as usize];
        RawCell { column: cell.column.into(), text, is_numeric: cell.is_numeric }
    }
}
