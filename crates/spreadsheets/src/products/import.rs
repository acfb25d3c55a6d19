//! Parsing rows as products.

use roshid_domain::records::Unit;
use roshid_domain::{Money, Quantity};

use super::duplicates::DuplicateDetector;
use super::product_row::{OPEN_PRICE_NAMES, ProductRow, UNIT_NAMES};
use super::source_rules::SourceRules;
use crate::fields::Field;
use crate::reader::RowReader;
use crate::review::{ParseResult, ProblemCode};
use crate::row::{Row, is_one_of, parse_boolean};
use crate::source::Source;

pub(crate) fn parse_products(mut reader: RowReader<'_>) -> ParseResult<ProductRow> {
    reader.require_one_of(&[Field::Name, Field::NameBn, Field::Sku]);
    reader.require_one_of(&[Field::Price, Field::Sku]);
    // A file with only SKUs would change nothing, so its other headers must be unrecognised.
    if reader.review.columns.iter().flatten().eq([&Field::Sku]) {
        reader.require_one_of(&[Field::Price]);
    }
    let rules = reader.table.source.map(|source| SourceRules::new(source, &reader.table));
    let mut duplicates = DuplicateDetector::with_capacity(reader.table.lines.len());
    let mut last_product_row = 0;
    let mut composite_rows = Vec::new();
    let mut result = reader.parse_rows(|row| {
        if rules.as_ref().is_some_and(|rules| !rules.link_row(row)) {
            // Loyverse has a row for each further component of a composite item, which is therefore not a pack.
            composite_rows.extend(row.read_first_value(Field::PackOf).map(|_| last_product_row));
            return None;
        }
        last_product_row = row.line.number;
        let mut product = parse_product(row);
        if let Some(rules) = &rules {
            rules.adjust_product(row, &mut product);
        }
        duplicates.check_product(row, &mut product);
        Some(product)
    });
    for product in result.rows.iter_mut().filter(|product| composite_rows.binary_search(&product.row).is_ok()) {
        product.pack = None;
    }
    result
}

fn parse_product(row: &mut Row<'_, '_>) -> ProductRow {
    let sku = row.read_text(Field::Sku).filter(|sku| !sku.is_empty());
    let ProductNames { name, name_bn } = parse_names(row, sku.is_some());
    ProductRow {
        row: row.line.number,
        sku,
        name,
        name_bn,
        variant: row.read_text(Field::Variant),
        barcodes: row.read_list(Field::Barcodes),
        aliases: row.read_list(Field::Aliases),
        category: row.read_text(Field::Category),
        unit: row.read_first_value(Field::Unit).map(|value| parse_unit(value.text)),
        price: parse_price(row),
        cost: row.read_optional(Field::Cost, Row::parse_amount),
        tax_rate: row.read_tax_rate(),
        stock: row.read_first_value(Field::Stock).and_then(|value| row.parse_stock(value)),
        low_stock: row.read_optional(Field::LowStock, Row::parse_stock),
        pack: parse_pack(row),
        favourite: row.read_flag(Field::Favourite),
        archived: row.read_flag(Field::Archived),
    }
}

#[derive(Default)]
struct ProductNames {
    name: Option<String>,
    name_bn: Option<String>,
}

fn parse_names(row: &mut Row<'_, '_>, has_sku: bool) -> ProductNames {
    let initial_problem_count = row.review.problem_count;
    let (name, name_bn) = (row.read_text(Field::Name), row.read_text(Field::NameBn));
    let has_column = |field| !row.table.get_columns(field).is_empty();
    // A file with SKUs and no name column updates existing products.
    let is_name_required = has_column(Field::Name) || !has_sku;
    if name.iter().chain(&name_bn).all(String::is_empty) {
        if is_name_required && row.review.problem_count == initial_problem_count {
            let field = if has_column(Field::Name) { Field::Name } else { Field::NameBn };
            row.report_missing_name(field);
        }
        return ProductNames::default();
    }
    let uses_bengali_name = name.is_none() && (is_name_required || has_column(Field::Price));
    ProductNames { name: if uses_bengali_name { name_bn.clone() } else { name }, name_bn }
}

fn parse_unit(cell: &str) -> Unit {
    let word = cell.split([' ', '(', '.']).find(|word| !word.eq_ignore_ascii_case("per")).unwrap_or(cell);
    let matched = UNIT_NAMES.iter().find(|(_, words)| is_one_of(word, words)).map(|(unit, _)| *unit);
    // A true value is from a "Sold by weight" column.
    matched.unwrap_or(if cell != "1" && parse_boolean(cell) == Some(true) { Unit::Kilogram } else { Unit::Piece })
}

fn parse_price(row: &mut Row<'_, '_>) -> Option<Option<Money>> {
    let initial_problem_count = row.review.problem_count;
    match row.read_first_value(Field::Price) {
        Some(value) if is_one_of(value.text, &OPEN_PRICE_NAMES) => Some(None),
        Some(value) => row.parse_amount(value).map(Some),
        None if row.table.get_columns(Field::Price).is_empty() || row.review.problem_count > initial_problem_count => {
            None
        }
        None if matches!(row.table.source, Some(Source::Loyverse | Source::Square)) => Some(None),
        None => {
            let detail = "the price is empty; type one, or \"variable\" to have the cashier type it";
            row.report_field_problem(Field::Price, ProblemCode::PriceMissing, detail);
            None
        }
    }
}

fn parse_pack(row: &mut Row<'_, '_>) -> Option<Option<(String, Quantity)>> {
    let missing =
        match (row.read_text(Field::PackOf).filter(|base| !base.is_empty()), row.read_first_value(Field::PackSize)) {
            (Some(base), Some(size)) => return Some(Some((base, row.parse_pack_size(size)?))),
            (None, None) => return row.get_blank_value(Field::PackOf),
            (Some(_), None) => Field::PackSize,
            (None, Some(_)) => Field::PackOf,
        };
    let detail = "a pack needs both the product that it holds and how many; fill in both or neither";
    row.report_field_problem(missing, ProblemCode::PackIncomplete, detail);
    None
}
