//! xlsx files as a spreadsheet stores them.

use std::io::{Cursor, Write};

use roshid_domain::{ErrorCode, Quantity, Rate};
use roshid_spreadsheets::MAX_INFLATED_BYTES;
use roshid_spreadsheets::ProblemCode::*;
use rust_xlsxwriter::{Format, Workbook, Worksheet};

use crate::*;

/// A sheet whose third row holds the headers, and whose fourth starts with "Rice".
fn add_sheet<'a>(workbook: &'a mut Workbook, headers: &[&str]) -> &'a mut Worksheet {
    let sheet = workbook.add_worksheet().write(0, 0, "Stock list").unwrap();
    sheet.write_row(2, 0, headers.iter().copied()).unwrap().write(3, 0, "Rice").unwrap()
}

#[test]
fn numbers_mean_what_the_spreadsheet_shows() {
    let mut workbook = Workbook::new();
    let cells = add_sheet(&mut workbook, &["Name", "Price", "Stock", "Barcode", "VAT", "SKU"]);
    cells.write_row(3, 1, [0.1 + 0.2, 1.255, 4_006_381_333_931.0]).unwrap();
    cells.write_with_format(3, 4, 0.15, &Format::new().set_num_format_index(9)).unwrap();
    cells.write_with_format(3, 5, 42, &Format::new().set_num_format("00000")).unwrap();
    let expected = ProductRow {
        row: 4,
        name: to_text("Rice"),
        sku: to_text("00042"),
        barcodes: Some(vec!["4006381333931".into()]),
        price: to_price(30),
        stock: Some(Quantity(1255)),
        tax_rate: Some(Some(Rate(15_000))),
        ..Default::default()
    };
    assert_eq!(parse_valid(workbook.save_to_buffer().unwrap()), [expected]);
}

#[test]
fn a_date_as_a_price_and_a_rounded_barcode_are_reported() {
    let mut workbook = Workbook::new();
    let cells = add_sheet(&mut workbook, &["Name", "Price", "Barcode"]);
    cells.write_with_format(3, 1, 45_000, &Format::new().set_num_format("d-mmm")).unwrap();
    cells.write(3, 2, 1.234_567_890_123_45e17).unwrap();
    assert_eq!(list_problems(workbook.save_to_buffer().unwrap()), [(4, DroppedDigits), (4, NotANumber)]);
}

#[test]
fn the_best_matching_sheet_is_read_and_two_equal_ones_are_reported() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    add_sheet(&mut workbook, &["Name", "Price"]).write(3, 1, 80).unwrap();
    assert_eq!(parse_valid(workbook.save_to_buffer().unwrap())[0].price, to_price(8000));
    add_sheet(&mut workbook, &["Name", "Price"]).write(3, 1, 90).unwrap();
    let file = workbook.save_to_buffer().unwrap();
    assert_eq!(list_problems(&file), [(3, SeveralSheets)]);
    assert_eq!(
        parse_valid_with(&file, &ImportOptions { sheet: Some(2), ..Default::default() })[0].price,
        to_price(9000)
    );
}

#[test]
fn a_cell_in_the_last_row_and_column_is_rejected() {
    let mut workbook = Workbook::new();
    add_sheet(&mut workbook, &["Name", "Price"]).write(1_048_575, 16_383, "x").unwrap();
    assert_eq!(Sheet::read(&workbook.save_to_buffer().unwrap()).unwrap_err().code, ErrorCode::FileTooLarge);
}

#[test]
fn a_workbook_with_an_excessive_or_false_declared_size_is_rejected() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    writer.write_all(&[b' '; 10_000]).unwrap();
    let mut file = writer.finish().unwrap().into_inner();
    let size_offset = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    for (declared_size, code) in [(MAX_INFLATED_BYTES as u32 + 1, ErrorCode::FileTooLarge), (10, ErrorCode::BadFile)] {
        file[size_offset..][..4].copy_from_slice(&declared_size.to_le_bytes());
        assert_eq!(Sheet::read(&file).unwrap_err().code, code);
    }
}
