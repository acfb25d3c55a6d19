//! The steps that product and customer imports share: selecting the sheet, mapping its columns, and visiting its rows.

use std::cmp::Reverse;

use roshid_domain::{Currency, text};

use crate::columns::ColumnMapping;
use crate::fields::{Field, Subject};
use crate::header::Header;
use crate::mapped_table::MappedTable;
use crate::options::ImportOptions;
use crate::review::{ParseResult, Problem, ProblemCode, Review};
use crate::row::Row;
use crate::structure::{StructureError, StructureValidator};
use crate::table::Table;

/// The number of rows in the preview of the column mapping.
const SAMPLE_ROWS: usize = 5;

pub(crate) struct RowReader<'a> {
    pub table: MappedTable<'a>,
    pub review: Review,
}

impl<'a> RowReader<'a> {
    pub fn new(tables: &'a [Table], subject: Subject, options: &'a ImportOptions, currency: &'a Currency) -> Self {
        let mut headers: Vec<Header> = tables.iter().map(Header::detect).collect();
        let selected_sheet = options.sheet.filter(|sheet| *sheet < tables.len());
        let sheet = selected_sheet.unwrap_or_else(|| find_best_sheet(&headers, subject));
        let header = headers.swap_remove(sheet);
        let ColumnMapping { columns, ambiguous_fields } = match &options.columns {
            Some(selection) => ColumnMapping::from_selection(&header, subject, selection),
            None => ColumnMapping::from_header(&header, subject),
        };
        let table = MappedTable::new(&tables[sheet], header, &columns, subject, options, currency);
        let review = Review {
            sheets: tables.iter().map(|table| table.name.clone()).collect(),
            sheet,
            headers: table.header.names.iter().map(|name| text::truncate_for_display(name)).collect(),
            columns,
            source: table.source,
            samples: table.lines.iter().take(SAMPLE_ROWS).map(|line| table.build_sample(line)).collect(),
            ..Review::default()
        };
        let mut reader = Self { table, review };
        if selected_sheet.is_none() && headers.iter().any(|other| other.keys == reader.table.header.keys) {
            let detail = "several sheets have these headers; choose one, or save each as a file of its own";
            reader.report_file_problem(ProblemCode::SeveralSheets, &tables[sheet].name, detail);
        }
        for name in ambiguous_fields.into_iter().map(Field::get_header) {
            let detail = format!("more than one column could be the {name}; rename or remove all but one");
            reader.report_file_problem(ProblemCode::RepeatedColumn, name, &detail);
        }
        reader
    }

    fn report_file_problem(&mut self, code: ProblemCode, text: &str, detail: &str) {
        let row = self.table.header_row;
        self.review.add_problem(Problem {
            row,
            name: String::new(),
            column: None,
            text: text.to_owned(),
            code,
            detail: format!("row {row}: {detail}"),
        });
    }

    /// Reports the first of `fields` as missing, unless one of them has a column.
    pub fn require_one_of(&mut self, fields: &[Field]) {
        if fields.iter().all(|field| self.table.get_columns(*field).is_empty()) {
            let name = fields[0].get_header();
            let headers = text::truncate_for_display(&self.table.header.names.join(", "));
            let detail = format!("no {name} column was found among the headers {headers:?}; head one \"{name}\"");
            self.report_file_problem(ProblemCode::MissingColumn, name, &detail);
        }
    }

    /// Parses each data row with `parse_row`, unless the file or its columns have a problem.
    pub fn parse_rows<R>(mut self, mut parse_row: impl FnMut(&mut Row<'_, 'a>) -> Option<R>) -> ParseResult<R> {
        let mut rows = Vec::new();
        if self.review.problem_count > 0 {
            return ParseResult { rows, review: self.review };
        }
        let table = &self.table;
        let validator = StructureValidator::new(table);
        rows.reserve(table.lines.len());
        for line in table.list_data_lines() {
            let initial_problem_count = self.review.problem_count;
            let mut row = Row { table, review: &mut self.review, line, parent: None };
            if let Some(StructureError { column, error }) = validator.find_error(line) {
                row.report_problem(column, error);
            } else if let Some(parsed) = parse_row(&mut row)
                && self.review.problem_count == initial_problem_count
            {
                rows.push(parsed);
            }
        }
        if rows.is_empty() && self.review.problem_count == 0 && !table.is_own_export {
            self.report_file_problem(ProblemCode::NoRows, "", "there is nothing to import under the headers");
        }
        ParseResult { rows, review: self.review }
    }
}

/// The index of the first of `headers` that maps the most columns.
fn find_best_sheet(headers: &[Header], subject: Subject) -> usize {
    let count_mapped_columns = |header| ColumnMapping::from_header(header, subject).columns.iter().flatten().count();
    (0..headers.len()).min_by_key(|&index| Reverse(count_mapped_columns(&headers[index]))).unwrap_or(0)
}
