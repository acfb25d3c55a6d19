//! Access to a table's cells by field.

use std::collections::{HashMap, HashSet};

use roshid_domain::{Currency, text};
use strum::EnumCount;

use crate::fields::{self, Field, Subject};
use crate::header::Header;
use crate::numbers::{DecimalMark, NumberKind, NumberText};
use crate::options::ImportOptions;
use crate::review::Sample;
use crate::source::Source;
use crate::table::{Line, RawCell, Table};
use crate::{codes, escaping};

/// A table with its columns mapped to fields, and its cell overrides applied.
pub(crate) struct MappedTable<'a> {
    pub header: Header,
    /// The lines under the header.
    pub lines: &'a [Line],
    pub currency: &'a Currency,
    pub source: Option<Source>,
    /// The headers are those of a Roshid export, so every cell is taken literally, including blank ones.
    pub is_own_export: bool,
    pub raw_table: &'a Table,
    pub selected_mark: Option<DecimalMark>,
    /// The decimal marks that the file's unambiguous numbers use.
    pub detected_marks: Vec<DecimalMark>,
    pub header_row: u32,
    /// Column indexes, indexed by `Field`.
    columns_by_field: Vec<Vec<usize>>,
    /// By row number and column.
    cell_overrides: HashMap<(u32, usize), &'a str>,
    skipped_rows: HashSet<u32>,
}

impl<'a> MappedTable<'a> {
    /// `columns` has the field of each column.
    pub fn new(
        raw_table: &'a Table,
        header: Header,
        columns: &[Option<Field>],
        subject: Subject,
        options: &'a ImportOptions,
        currency: &'a Currency,
    ) -> Self {
        let mut columns_by_field = vec![Vec::new(); Field::COUNT];
        for (column, field) in columns.iter().enumerate() {
            if let Some(field) = field {
                columns_by_field[*field as usize].push(column);
            }
        }
        // The first store's price takes precedence over the general price, and that over the other stores' prices.
        if let [general, store, ..] = &mut columns_by_field[Field::Price as usize][..]
            && matches!(header.keys[*general].as_str(), "price" | "defaultprice")
        {
            std::mem::swap(general, store);
        }
        let export_headers = subject.list_export_headers();
        let cell_overrides = options.cell_overrides.iter().map(|cell| ((cell.row, cell.column), cell.text.as_str()));
        let mut table = Self {
            lines: &raw_table.lines[header.line_index.map_or(0, |index| index + 1)..],
            header_row: raw_table.lines.get(header.line_index.unwrap_or(0)).map_or(1, |line| line.number),
            source: Source::detect(&header),
            is_own_export: export_headers.iter().all(|name| header.keys.contains(&fields::normalize_header(name))),
            selected_mark: options.decimal_mark,
            detected_marks: Vec::new(),
            cell_overrides: cell_overrides.collect(),
            skipped_rows: options.skipped_rows.iter().copied().collect(),
            header,
            currency,
            raw_table,
            columns_by_field,
        };
        table.detected_marks = table.detect_decimal_marks(subject);
        table
    }

    pub fn get_columns(&self, field: Field) -> &[usize] {
        &self.columns_by_field[field as usize]
    }

    pub fn has_header(&self, field: Field, key: &str) -> bool {
        self.get_columns(field).iter().any(|&column| self.header.keys[column] == key)
    }

    pub fn get_override(&self, line: &Line, column: usize) -> Option<&'a str> {
        self.cell_overrides.get(&(line.number, column)).copied()
    }

    pub fn get_cell(&self, line: &Line, column: usize) -> RawCell<'a> {
        self.get_override(line, column)
            .map_or_else(|| self.raw_table.get_cell(line, column), |text| RawCell { column, text, is_numeric: false })
    }

    pub fn get_text(&self, line: &Line, column: Option<usize>) -> &'a str {
        column.map_or("", |column| escaping::unescape_cell(self.get_cell(line, column).text).text)
    }

    pub fn get_field_text(&self, line: &Line, field: Field) -> &'a str {
        self.get_text(line, self.get_columns(field).first().copied())
    }

    pub fn get_number_kind(&self, field: Field) -> NumberKind<'a> {
        match field {
            Field::TaxRate => NumberKind::Rate,
            Field::Stock | Field::LowStock | Field::PackSize => NumberKind::Quantity,
            _ => NumberKind::Money(self.currency),
        }
    }

    pub fn build_sample(&self, line: &Line) -> Sample {
        let cells =
            (0..self.header.names.len()).map(|column| text::truncate_for_display(self.get_cell(line, column).text));
        Sample { row: line.number, cells: cells.collect() }
    }

    /// Excludes skipped rows, repetitions of the header, and rows that have only a serial number.
    pub fn list_data_lines(&self) -> impl Iterator<Item = &'a Line> {
        let has_only_serial_number = |line: &Line| {
            let is_serial_number =
                |cell: RawCell<'_>| cell.column == 0 && codes::is_digits(&text::to_latin_digits(cell.text));
            self.raw_table.list_cells(line).all(is_serial_number)
                && !self.columns_by_field.iter().any(|columns| columns.contains(&0))
        };
        let repeats_header = |line: &Line| {
            let mut cells = self.raw_table.list_cells(line);
            cells.len() > 1
                && cells.all(|cell| escaping::unescape_cell(cell.text).text == self.header.names[cell.column])
        };
        self.lines.iter().filter(move |line| {
            !self.skipped_rows.contains(&line.number) && !repeats_header(line) && !has_only_serial_number(line)
        })
    }

    /// Cell overrides are excluded, so that overriding one cell never changes how another is parsed.
    fn detect_decimal_marks(&self, subject: Subject) -> Vec<DecimalMark> {
        let mut marks = Vec::new();
        for field in subject.list_fields().filter(|field| field.is_number()) {
            for &column in self.get_columns(field) {
                let cells = self.list_data_lines().map(|line| self.raw_table.get_cell(line, column));
                let punctuated_cells = cells.filter(|cell| !cell.is_numeric && cell.text.contains(['.', ',']));
                let numbers = punctuated_cells.filter_map(|cell| {
                    NumberText::parse(escaping::unescape_cell(cell.text).text, self.get_number_kind(field))
                });
                for mark in numbers.filter_map(|number| number.infer_decimal_mark()) {
                    if !marks.contains(&mark) {
                        marks.push(mark);
                    }
                }
            }
        }
        marks
    }
}
