//! Imports and exports, through the crate's public interface.

#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod customers;
mod exports;
mod files;
mod sources;
mod values;
mod workbooks;

use roshid_domain::{Currency, Money};
use roshid_spreadsheets::{ImportOptions, ParseResult, ProblemCode, ProductRow, Review, Sheet};

fn build_taka() -> Currency {
    Currency::from_code("BDT").unwrap()
}

fn parse_with(file: impl AsRef<[u8]>, options: &ImportOptions) -> ParseResult<ProductRow> {
    Sheet::read(file.as_ref()).unwrap().parse_products(options, &build_taka())
}

/// The products of a file that must have no problem.
fn parse_valid_with(file: impl AsRef<[u8]>, options: &ImportOptions) -> Vec<ProductRow> {
    let result = parse_with(file, options);
    assert_eq!(result.review.problems, []);
    result.rows
}

fn parse_valid(file: impl AsRef<[u8]>) -> Vec<ProductRow> {
    parse_valid_with(file, &ImportOptions::default())
}

fn get_review(file: impl AsRef<[u8]>) -> Review {
    parse_with(file, &ImportOptions::default()).review
}

fn list_problems(file: impl AsRef<[u8]>) -> Vec<(u32, ProblemCode)> {
    get_review(file).problems.iter().map(|problem| (problem.row, problem.code)).collect()
}

fn to_text(text: &str) -> Option<String> {
    Some(text.to_owned())
}

fn to_price(minor_units: i64) -> Option<Option<Money>> {
    Some(Some(Money(minor_units)))
}
