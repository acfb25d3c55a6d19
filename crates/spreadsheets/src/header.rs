//! Finding a table's header row, which may be below title rows.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::escaping::unescape_cell;
use crate::fields::{Subject, normalize_header};
use crate::numbers;
use crate::table::{Line, Table};

/// The number of non-empty rows that are searched for the header.
const MAX_HEADER_SEARCH_LINES: usize = 30;

pub(crate) struct Header {
    /// The index in `Table::lines`; `None` if the table has no header row.
    pub line_index: Option<usize>,
    /// One for each column; empty if the column has no header.
    pub names: Vec<String>,
    /// `names`, normalised.
    pub keys: Vec<String>,
}

pub(crate) struct HeaderCandidate {
    line_index: usize,
    /// The number of distinct fields that the line's cells match.
    pub field_count: usize,
}

impl Header {
    pub fn detect(table: &Table) -> Self {
        let best_index = find_best_header(table).map(|candidate| candidate.line_index);
        let line_index = best_index.or_else(|| find_unrecognized_header(table));
        let line_widths = table.lines[line_index.unwrap_or(0)..].iter().map(|line| table.get_filled_width(line));
        let column_count = line_widths.max().unwrap_or(0);
        let header_line = line_index.map(|index| &table.lines[index]);
        let get_name = |column| header_line.map_or("", |line| unescape_cell(table.get_cell(line, column).text).text);
        let names: Vec<String> = (0..column_count).map(|column| get_name(column).to_owned()).collect();
        let keys = names.iter().map(|name| normalize_header(name)).collect();
        Self { line_index, names, keys }
    }

    /// The column of the first of `keys` that the header has.
    pub fn find_column(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|key| self.keys.iter().position(|header_key| header_key == key))
    }
}

/// The first line that matches the most fields.
pub(crate) fn find_best_header(table: &Table) -> Option<HeaderCandidate> {
    let lines = table.lines.iter().take(MAX_HEADER_SEARCH_LINES).enumerate();
    lines
        .map(|(line_index, line)| HeaderCandidate { line_index, field_count: count_matched_fields(table, line) })
        .filter(|candidate| candidate.field_count > 0)
        .min_by_key(|candidate| Reverse(candidate.field_count))
}

fn count_matched_fields(table: &Table, line: &Line) -> usize {
    let count_fields = |subject: Subject| {
        let fields = table.list_cells(line).filter_map(|cell| Some(subject.match_header(cell.text)?.field));
        fields.collect::<HashSet<_>>().len()
    };
    let is_title = table.list_cells(line).len() == 1 && line.width > 1;
    match count_fields(Subject::Products).max(count_fields(Subject::Customers)) {
        // A single match may be a title or a product's name.
        1 if is_title || contains_number(table, line) => 0,
        field_count => field_count,
    }
}

/// The index of the first line with two or more cells, or else of the first line; `None` if that line has a number.
fn find_unrecognized_header(table: &Table) -> Option<usize> {
    let mut lines = table.lines.iter().take(MAX_HEADER_SEARCH_LINES);
    let index = lines.position(|line| table.list_cells(line).len() >= 2).unwrap_or(0);
    (!contains_number(table, table.lines.get(index)?)).then_some(index)
}

fn contains_number(table: &Table, line: &Line) -> bool {
    table.list_cells(line).any(|cell| numbers::is_number(cell.text))
}
