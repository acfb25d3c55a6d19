//! Reading one row's cells as typed values. An invalid cell is reported as a problem, and gives `None`.

use roshid_domain::records::MAX_LIST_LENGTH;
use roshid_domain::text::{self, MAX_NAME_CHARS, MAX_NOTE_CHARS};
use roshid_domain::{Money, Quantity, Rate};

use crate::escaping::{self, UnescapedCell};
use crate::fields::Field;
use crate::mapped_table::MappedTable;
use crate::numbers::{DecimalMark, NumberKind, NumberText};
use crate::review::{CellError, Problem, ProblemCode, Review};
use crate::source::Source;
use crate::table::Line;
use crate::{codes, lists};

/// Values that mean "none" in a number or code column.
const PLACEHOLDERS: [&str; 7] = ["-", "--", "–", "—", "n/a", "null", "নেই"];
const TRUE_VALUES: [&str; 10] = ["yes", "y", "true", "1", "x", "✓", "হ্যাঁ", "হাঁ", "archived", "taxable"];
const FALSE_VALUES: [&str; 12] =
    ["no", "n", "false", "0", "-", "না", "active", "draft", "unlisted", "none", "exempt", "shipping"];

pub(crate) struct Row<'r, 'a> {
    pub table: &'r MappedTable<'a>,
    pub review: &'r mut Review,
    pub line: &'a Line,
    /// The parent product's row, from which a variant inherits fields.
    pub parent: Option<&'a Line>,
}

/// A non-blank cell.
#[derive(Clone, Copy)]
pub(crate) struct CellValue<'a> {
    pub column: usize,
    pub text: &'a str,
    is_numeric: bool,
    /// The cell had an apostrophe prefix, which marks it as literal text.
    pub is_escaped: bool,
}

pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(crate) fn parse_boolean(text: &str) -> Option<bool> {
    is_one_of(text, &TRUE_VALUES).then_some(true).or_else(|| is_one_of(text, &FALSE_VALUES).then_some(false))
}

impl<'a> Row<'_, 'a> {
    pub fn report_problem(&mut self, column: Option<usize>, error: CellError) {
        let CellError { code, message } = error;
        let row = self.line.number;
        let header = column.and_then(|column| self.table.header.names.get(column)).filter(|name| !name.is_empty());
        let detail = match header {
            Some(header) => format!("row {row}, column {:?}: {message}", text::truncate_for_display(header)),
            None => format!("row {row}: {message}"),
        };
        let full_name = self.table.get_field_text(self.parent.unwrap_or(self.line), Field::Name);
        let name = text::truncate_for_display(full_name.trim());
        let text = self.table.get_text(self.line, column).chars().take(2 * MAX_NOTE_CHARS).collect();
        self.review.add_problem(Problem { row, name, column, text, code, detail });
    }

    pub fn report_missing_name(&mut self, field: Field) {
        self.report_field_problem(field, ProblemCode::NameMissing, "the name is empty; type one, or leave the row out");
    }

    pub fn report_field_problem(&mut self, field: Field, code: ProblemCode, message: impl Into<String>) {
        self.report_problem(self.table.get_columns(field).first().copied(), CellError::new(code, message));
    }

    fn ok_or_report<T>(&mut self, column: usize, result: Result<T, impl Into<CellError>>) -> Option<T> {
        result.map_err(|error| self.report_problem(Some(column), error.into())).ok()
    }

    /// The value of a blank cell: in a Roshid export it clears `field`, and otherwise it leaves it unspecified.
    pub fn get_blank_value<T: Default>(&self, field: Field) -> Option<T> {
        (self.table.is_own_export && !self.table.get_columns(field).is_empty()).then(T::default)
    }

    fn read_value(&mut self, field: Field, column: usize) -> Option<CellValue<'a>> {
        let mut cell = self.table.get_cell(self.line, column);
        let is_inherited =
            matches!(field, Field::Name | Field::Category | Field::Unit | Field::TaxRate | Field::Archived);
        if let Some(parent) = self.parent.filter(|_| is_inherited && cell.text.is_empty()) {
            cell = self.table.get_cell(parent, column);
        }
        let UnescapedCell { text, is_escaped } = escaping::unescape_cell(cell.text);
        let text = if self.table.is_own_export { text } else { text.trim() };
        let is_code = matches!(field, Field::Sku | Field::Barcodes | Field::Phone | Field::TaxId | Field::PackOf);
        let is_placeholder =
            (field.is_number() || is_code && !self.table.is_own_export) && is_one_of(text, &PLACEHOLDERS);
        // A WooCommerce variation may use its parent's stock.
        let is_parent_stock =
            field == Field::Stock && text == "parent" && self.table.source == Some(Source::WooCommerce);
        if text.is_empty() || is_placeholder || is_parent_stock {
            return None;
        }
        // Shopify prefixes every barcode with an apostrophe, so the prefix is trusted only in a Roshid export.
        let is_trusted = is_escaped && self.table.is_own_export;
        if !is_trusted && escaping::is_formula_error(text) {
            let detail = format!("{text} is a formula's error; type the value in");
            self.report_problem(Some(column), CellError::new(ProblemCode::FormulaError, detail));
        } else if !is_trusted && is_code && codes::has_dropped_digits(text) {
            let detail = format!(
                "{} is a code whose last digits the spreadsheet dropped; format the column as text and enter it again",
                text::truncate_for_display(text)
            );
            self.report_problem(Some(column), CellError::new(ProblemCode::DroppedDigits, detail));
        } else {
            return Some(CellValue { column, text, is_numeric: cell.is_numeric, is_escaped });
        }
        None
    }

    pub fn read_first_value(&mut self, field: Field) -> Option<CellValue<'a>> {
        self.table.get_columns(field).iter().find_map(|&column| self.read_value(field, column))
    }

    /// The field's columns, joined.
    pub fn read_text(&mut self, field: Field) -> Option<String> {
        let (separator, limit) = match field {
            Field::Address => (", ", MAX_NOTE_CHARS),
            Field::Variant => (" / ", MAX_NAME_CHARS),
            _ => (" ", MAX_NAME_CHARS),
        };
        let (mut joined, mut last_column) = (String::new(), None);
        for &column in self.table.get_columns(field) {
            if let Some(value) = self.read_value(field, column) {
                if last_column.is_some() {
                    joined.push_str(separator);
                }
                joined.push_str(value.text);
                last_column = Some(column);
            }
        }
        let Some(column) = last_column else { return self.get_blank_value(field) };
        if matches!(field, Field::Sku | Field::PackOf | Field::Phone) && !self.table.is_own_export {
            joined = codes::strip_number_format(&joined).unwrap_or(joined);
        }
        self.ok_or_report(column, text::validate_length(&joined, limit));
        Some(joined)
    }

    pub fn read_list(&mut self, field: Field) -> Option<Vec<String>> {
        let mut items = Vec::new();
        for &column in self.table.get_columns(field) {
            let Some(value) = self.read_value(field, column) else { continue };
            let cell = if field == Field::Barcodes && !self.table.is_own_export {
                codes::normalize_barcode_cell(value.text)
            } else {
                value.text.into()
            };
            items.extend(lists::split_list(&cell, MAX_LIST_LENGTH));
            let count_result = text::validate_count(items.len(), MAX_LIST_LENGTH, "values in one list");
            self.ok_or_report(column, count_result.and_then(|()| text::validate_names(&items)))?;
        }
        if items.is_empty() { self.get_blank_value(field) } else { Some(items) }
    }

    pub fn read_flag(&mut self, field: Field) -> Option<bool> {
        let Some(value) = self.read_first_value(field) else { return self.get_blank_value(field) };
        let flag = parse_boolean(value.text);
        if flag.is_none() {
            let message = format!("{:?} should be yes or no", text::truncate_for_display(value.text));
            self.report_problem(Some(value.column), CellError::new(ProblemCode::NotYesOrNo, message));
        }
        flag
    }

    /// An optional number, which a blank cell in a Roshid export clears.
    pub fn read_optional<T>(
        &mut self,
        field: Field,
        read: impl FnOnce(&mut Self, CellValue<'a>) -> Option<T>,
    ) -> Option<Option<T>> {
        match self.read_first_value(field) {
            Some(value) => read(self, value).map(Some),
            None => self.get_blank_value(field),
        }
    }

    pub fn parse_amount(&mut self, value: CellValue<'_>) -> Option<Money> {
        let currency = self.table.currency;
        self.parse_number(value, NumberKind::Money(currency), |plain| currency.parse(plain))
    }

    pub fn parse_signed_amount(&mut self, value: CellValue<'_>) -> Option<Money> {
        let currency = self.table.currency;
        self.parse_number(value, NumberKind::Money(currency), |plain| currency.parse_signed(plain))
    }

    pub fn parse_stock(&mut self, value: CellValue<'_>) -> Option<Quantity> {
        self.parse_number(value, NumberKind::Quantity, |plain| Quantity::parse(plain)?.validate_stock_quantity())
    }

    pub fn parse_pack_size(&mut self, value: CellValue<'_>) -> Option<Quantity> {
        self.parse_number(value, NumberKind::Quantity, |plain| Quantity::parse(plain)?.validate_sale_quantity())
    }

    /// Sums the tax columns. Each has a rate, or a boolean for the rate in its header, such as "Tax - VAT (15%)".
    pub fn read_tax_rate(&mut self) -> Option<Option<Rate>> {
        let (mut total, mut last_column) = (Rate::ZERO, None);
        for &column in self.table.get_columns(Field::TaxRate) {
            let Some(value) = self.read_value(Field::TaxRate, column) else { continue };
            let header = &self.table.header.names[column];
            total += match parse_boolean(value.text).filter(|_| value.text != "1") {
                Some(false) => Rate::ZERO,
                // If the header has no rate, the tax rate is unspecified.
                Some(true) => parse_header_rate(header)?,
                None => self.parse_rate(value, header.contains('%') || self.table.is_own_export)?,
            };
            last_column = Some(column);
        }
        let Some(column) = last_column else { return self.get_blank_value(Field::TaxRate) };
        self.ok_or_report(column, total.validate_range()).map(Some)
    }

    fn parse_rate(&mut self, value: CellValue<'_>, is_percentage: bool) -> Option<Rate> {
        let rate = self.parse_number(value, NumberKind::Rate, Rate::parse)?;
        if is_percentage || value.text.contains('%') || !(1..Rate::WHOLE.0 / 100).contains(&rate.0) {
            return Some(rate);
        }
        let detail =
            format!("{rate} could be {}% or {rate}%; write it with a percent sign", rate.multiply_ratio(100, 1));
        self.ok_or_report(value.column, Err(CellError::new(ProblemCode::AmbiguousRate, detail)))
    }

    fn parse_number<T>(
        &mut self,
        value: CellValue<'_>,
        kind: NumberKind<'_>,
        parse: impl FnOnce(&str) -> roshid_domain::Result<T>,
    ) -> Option<T> {
        let get_excerpt = || text::truncate_for_display(value.text);
        let build_malformed_error = || {
            CellError::new(
                ProblemCode::NotANumber,
                format!("{:?} is not a number; write it like 1250 or 12.50", get_excerpt()),
            )
        };
        let result = NumberText::parse(value.text, kind).ok_or_else(build_malformed_error).and_then(|number_text| {
            let plain = match (number_text.to_plain(DecimalMark::Point), number_text.to_plain(DecimalMark::Comma)) {
                (Some(point), Some(comma)) if point != comma => {
                    match self.resolve_decimal_mark(value, &number_text, kind) {
                        Some(DecimalMark::Point) => point,
                        Some(DecimalMark::Comma) => comma,
                        None => return Err(build_ambiguity_error(&get_excerpt(), &point, &comma)),
                    }
                }
                (point, comma) => point.or(comma).ok_or_else(build_malformed_error)?,
            };
            Ok(parse(&plain)?)
        });
        self.ok_or_report(value.column, result)
    }

    /// The decimal mark for an ambiguous number such as 1,250 or 1.250, if it can be determined.
    fn resolve_decimal_mark(
        &self,
        value: CellValue<'_>,
        number_text: &NumberText<'_>,
        kind: NumberKind<'_>,
    ) -> Option<DecimalMark> {
        let table = self.table;
        let allows_three_decimals = !matches!(kind, NumberKind::Money(currency) if currency.decimals < 3);
        let is_point = match table.detected_marks[..] {
            _ if value.is_numeric => true,
            _ if table.selected_mark.is_some() => return table.selected_mark,
            // One typo such as 12,5 must not turn every price of 1,250 into 1.25.
            [DecimalMark::Comma] if number_text.has_comma() && !allows_three_decimals => false,
            [mark] => return Some(mark),
            // In a currency with fewer than three decimals, a comma before three digits is a group separator.
            [] if number_text.has_comma() => !allows_three_decimals,
            // In locales with a decimal comma, spreadsheets do not use the comma as the delimiter.
            [] => table.raw_table.delimiter == Some(b',') && (allows_three_decimals || table.source.is_some()),
            _ => false,
        };
        is_point.then_some(DecimalMark::Point)
    }
}

fn build_ambiguity_error(excerpt: &str, point: &str, comma: &str) -> CellError {
    let [point, comma] = [point, comma].map(|plain| Quantity::parse(plain).unwrap_or_default());
    let detail = format!(
        "{excerpt} could be {point} or {comma}; say which mark is the decimal one, or write it as one of those"
    );
    CellError::new(ProblemCode::AmbiguousNumber, detail)
}

/// The number before the last percent sign in `header`.
fn parse_header_rate(header: &str) -> Option<Rate> {
    let before = header.rsplit_once('%')?.0.trim_end();
    let numeral = before.rsplit(|character: char| !character.is_numeric() && !matches!(character, '.' | ',')).next()?;
    Rate::parse(&numeral.replace(',', ".")).ok()
}
