//! An export contains no formula, and can be imported without loss.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use roshid_domain::records::Unit;
use roshid_domain::{Quantity, Rate};
use roshid_spreadsheets::{Cell, CustomerRow, Grid, build_customer_grid, build_product_grid, write_xlsx};

use crate::*;

const SPECIAL_TEXTS: &[&str] = &[
    "=1+1",
    "=\"007\"",
    "+",
    "-",
    "@",
    "＝",
    "'",
    "\"",
    ",",
    ";",
    "|",
    "\\",
    " ",
    "\t",
    "\n",
    "\r",
    "\r\n",
    "\0",
    "\x1b",
    "\u{a0}",
    "\u{feff}",
    "\u{200b}",
    "<b>x</b>",
    "&amp;",
    "_x000D_",
    "চাল",
    "é",
    "😀",
    "007",
    "1,250",
    "10001.0",
    "4.00638E+12",
    "#N/A",
    "n/a",
    "Total",
    "name",
    "variable",
    "1712345678",
    "sep=;",
];

fn any_special_text() -> impl Strategy<Value = String> {
    vec(select(SPECIAL_TEXTS), 1..4).prop_map(|parts| parts.concat())
}

fn any_optional_text() -> impl Strategy<Value = Option<String>> {
    of(any_special_text()).prop_map(|text| Some(text.unwrap_or_default()))
}

/// The values of a list are never blank or padded.
fn any_list() -> impl Strategy<Value = Option<Vec<String>>> {
    vec(any_special_text().prop_map(|item| item.trim().to_owned()), 0..3)
        .prop_map(|items| Some(items.into_iter().filter(|item| !item.is_empty()).collect()))
}

fn any_positive(max: i64) -> impl Strategy<Value = i64> {
    prop_oneof![1..=max.min(20_000), 1..=max, Just(1250), Just(max)]
}

fn any_signed(max: i64) -> impl Strategy<Value = i64> {
    (any_positive(max), -1..=1_i64).prop_map(|(size, sign)| size * sign)
}

fn any_money() -> impl Strategy<Value = Option<Option<Money>>> {
    of(any_signed(Money::MAX.0).prop_map(|minor_units| Money(minor_units).abs())).prop_map(Some)
}

prop_compose! {
    fn any_product()(
        (name, name_bn, variant, sku, category) in
            (any_special_text(), any_optional_text(), any_optional_text(), of(any_special_text()), any_optional_text()),
        (barcodes, aliases, price, cost) in (any_list(), any_list(), any_money(), any_money()),
        unit in select(&[Unit::Piece, Unit::Kilogram, Unit::Pound, Unit::Litre, Unit::Metre][..]),
        rate in of(any_signed(Rate::WHOLE.0)),
        (stock, low) in (of(any_signed(Quantity::MAX_STOCK.0)), of(any_signed(Quantity::MAX_STOCK.0))),
        pack in of((any_special_text(), any_positive(Quantity::MAX_SOLD.0).prop_map(Quantity))),
        (favourite, archived) in any::<(bool, bool)>(),
    ) -> ProductRow {
        ProductRow {
            row: 0, name: Some(name), name_bn, variant, sku, category, barcodes, aliases, price, cost,
            unit: Some(unit), tax_rate: Some(rate.map(|rate| Rate(rate).abs())), pack: Some(pack),
            stock: stock.map(Quantity), low_stock: Some(low.map(Quantity)),
            favourite: Some(favourite), archived: Some(archived),
        }
    }
}

prop_compose! {
    fn any_customer()(
        (name, nickname, phone, address, tax_id) in
            (any_special_text(), any_optional_text(), any_optional_text(), any_optional_text(), any_optional_text()),
        (credit_limit, due, archived) in (any_money(), of(any_signed(Money::MAX.0)), any::<bool>()),
    ) -> CustomerRow {
        CustomerRow {
            row: 0, name: Some(name), nickname, phone, address, tax_id, credit_limit,
            due: due.map(Money), archived: Some(archived),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn export_then_import_loses_nothing(
        mut products in vec(any_product(), 0..20),
        mut customers in vec(any_customer(), 0..20),
        code in select(&["JPY", "BDT", "KWD"][..]),
    ) {
        let currency = Currency::from_code(code).unwrap();
        let mut skus = std::collections::HashSet::new();
        for (row, product) in (2..).zip(&mut products) {
            product.row = row;
            product.sku.take_if(|sku| !skus.insert(roshid_domain::barcode::normalize_sku(sku)));
        }
        (2..).zip(&mut customers).for_each(|(row, customer)| customer.row = row);
        let grids = [build_product_grid(&products), build_customer_grid(&customers)];
        let workbook = write_xlsx(&grids, &currency).unwrap();
        for file in [&grids[0].to_csv(&currency).unwrap(), &workbook] {
            let result = Sheet::read(file).unwrap().parse_products(&ImportOptions::default(), &currency);
            prop_assert_eq!(result.review.problems, []);
            prop_assert_eq!(&result.rows, &products);
        }
        for file in [&grids[1].to_csv(&currency).unwrap(), &workbook] {
            let result = Sheet::read(file).unwrap().parse_customers(&ImportOptions::default(), &currency);
            prop_assert_eq!(result.review.problems, []);
            prop_assert_eq!(&result.rows, &customers);
        }
    }

    #[test]
    fn no_text_makes_reading_panic(
        header in select(&["", "sku,name,price,stock,vat,barcode\n", "name;phone;due\n"][..]),
        body in vec(any_special_text(), 0..30),
    ) {
        if let Ok(sheet) = Sheet::read(format!("{header}{}", body.join(",")).as_bytes()) {
            let products = sheet.parse_products(&ImportOptions::default(), &build_taka());
            let customers = sheet.parse_customers(&ImportOptions::default(), &build_taka());
            prop_assert!(products.rows.len() + products.review.problem_count > 0);
            prop_assert!(customers.rows.len() + customers.review.problem_count > 0);
        }
    }
}

fn build_report(title: &str) -> Grid {
    let texts = ["=1+1", "-2+3", "0012345678905"].map(|text| Cell::Text(text.into()));
    let numbers =
        [Cell::Money(Money(-125_050)), Cell::Quantity(Quantity(1500)), Cell::Count(-3), Cell::Rate(Rate(7500))];
    Grid { title: title.into(), headers: vec!["@a".into(), "b".into()], rows: vec![[&texts[..], &numbers].concat()] }
}

#[test]
fn csv_escapes_formulas_and_leaves_numbers_and_barcodes_plain() {
    let csv = String::from_utf8(build_report("").to_csv(&build_taka()).unwrap()).unwrap();
    assert_eq!(csv, "\u{feff}'@a,b\n'=1+1,'-2+3,0012345678905,-1250.50,1.5,-3,7.5\n");
}

#[test]
fn xlsx_keeps_text_as_text_and_numbers_as_numbers_under_any_title() {
    let file = write_xlsx(&["Sales 1/2", "sales 1?2", ""].map(build_report), &build_taka()).unwrap();
    let mut workbook = Xlsx::new(Cursor::new(file)).unwrap();
    assert_eq!(workbook.sheet_names(), ["Sales 1 2", "sales 1 2 2", "Sheet"]);
    assert!(workbook.worksheet_formula("Sheet").unwrap().is_empty());
    let texts = ["=1+1", "-2+3", "0012345678905"].map(|text| Data::String(text.into()));
    let expected = [&texts[..], &[-1250.5, 1.5, -3.0, 7.5].map(Data::Float)].concat();
    assert_eq!(workbook.worksheet_range("Sheet").unwrap().rows().nth(1).unwrap(), expected);
}
