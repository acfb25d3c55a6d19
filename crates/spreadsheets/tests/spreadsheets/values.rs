//! Formats of amounts, quantities, rates and codes.

use roshid_domain::records::Unit;
use roshid_domain::{Quantity, Rate};
use roshid_spreadsheets::DecimalMark;
use roshid_spreadsheets::ProblemCode::*;

use crate::*;

fn build_price_file(price: &str) -> String {
    format!("name,price\nRice,\"{price}\"\n")
}

fn build_column_file(header: &str, cell: &str) -> String {
    format!("name,price,{header}\nRice,80,\"{cell}\"\n")
}

#[test]
fn prices_are_read_as_shopkeepers_write_them() {
    let cases = [
        ("1,250", 125_000),
        ("1,25,000.50", 12_500_050),
        ("৳১২০", 12_000),
        ("Tk 120/-", 12_000),
        ("Tk.50", 5000),
        ("$.50", 50),
        ("১,২৫০ টাকা", 125_000),
        ("BDT 1\u{a0}250,5", 125_050),
        ("1'250.00", 125_000),
        ("12,5", 1250),
        ("1.25E+02", 12_500),
    ];
    for (input, minor_units) in cases {
        assert_eq!(parse_valid(build_price_file(input))[0].price, to_price(minor_units), "{input}");
    }
    assert_eq!(parse_valid(build_price_file("Variable"))[0].price, Some(None));
}

#[test]
fn an_invalid_or_ambiguous_price_is_reported() {
    let cases = [
        ("", PriceMissing),
        ("10-12", NotANumber),
        ("2 for 50", NotANumber),
        ("5k", NotANumber),
        ("10 20", NotANumber),
        ("1,2,3", NotANumber),
        ("15%", NotANumber),
        ("15.000", AmbiguousNumber),
        ("0.125", TooManyDecimals),
        ("-5", OutOfRange),
        ("8941100500019", OutOfRange),
        ("#DIV/0!", FormulaError),
    ];
    for (input, code) in cases {
        assert_eq!(list_problems(build_price_file(input)), [(2, code)], "{input}");
    }
}

#[test]
fn an_ambiguous_weight_requires_a_decimal_mark() {
    let file = build_column_file("stock", "1,250");
    assert_eq!(list_problems(&file), [(2, AmbiguousNumber)]);
    for (mark, stock) in [(DecimalMark::Point, 1_250_000), (DecimalMark::Comma, 1250)] {
        let options = ImportOptions { decimal_mark: Some(mark), ..Default::default() };
        assert_eq!(parse_valid_with(&file, &options)[0].stock, Some(Quantity(stock)));
    }
}

#[test]
fn other_numbers_in_the_file_determine_the_decimal_mark_unless_they_disagree() {
    let file = |price| format!("name;price;stock\nRice;80;1,250\nDal;{price};1\n");
    assert_eq!(parse_valid(file("90,50"))[0].stock, Some(Quantity(1250)));
    assert_eq!(parse_valid(file("90.50"))[0].stock, Some(Quantity(1_250_000)));
    assert_eq!(list_problems(file("1,500")), [(2, AmbiguousNumber)]);
    assert_eq!(list_problems(file("90.50") + "Oil;5,5;1\n"), [(2, AmbiguousNumber)]);
}

#[test]
fn one_decimal_comma_does_not_shrink_a_price_a_thousandfold() {
    assert_eq!(list_problems(build_price_file("1,250") + "Dal,\"12,5\"\n"), [(2, AmbiguousNumber)]);
}

#[test]
fn stock_may_be_negative_or_carry_its_unit_but_not_grams() {
    for (input, stock) in [("-3", -3000), ("(3)", -3000), ("−3", -3000), ("2.5 kg", 2500), ("১০টি", 10_000)] {
        assert_eq!(parse_valid(build_column_file("stock", input))[0].stock, Some(Quantity(stock)), "{input}");
    }
    assert_eq!(list_problems(build_column_file("stock", "500 g")), [(2, NotANumber)]);
}

#[test]
fn a_tax_rate_below_one_needs_its_percent_sign() {
    for (input, rate) in [("15", 15_000), ("7,5 %", 7500), ("0.5%", 500), ("1", 1000), ("exempt", 0)] {
        assert_eq!(parse_valid(build_column_file("VAT", input))[0].tax_rate, Some(Some(Rate(rate))), "{input}");
    }
    assert_eq!(list_problems(build_column_file("VAT", "0.15")), [(2, AmbiguousRate)]);
    assert_eq!(list_problems(build_column_file("VAT", "150")), [(2, OutOfRange)]);
}

#[test]
fn a_barcode_that_lost_digits_is_reported_with_its_row() {
    for input in ["4.00638E+12", "4,00638E+12", "4E+12"] {
        assert_eq!(list_problems(build_column_file("barcode", input)), [(2, DroppedDigits)], "{input}");
    }
    let detail = get_review(build_column_file("barcode", "4.00638E+12")).into_result().unwrap_err().detail;
    assert!(detail.contains("row 2") && detail.contains("spreadsheet dropped"), "{detail}");
}

#[test]
fn codes_survive_number_formats() {
    for input in ["4006381333931.0", "4,006,381,333,931", "4 006381 333931", " '4006381333931"] {
        assert_eq!(
            parse_valid(build_column_file("barcode", input))[0].barcodes,
            Some(vec!["4006381333931".into()]),
            "{input}"
        );
    }
    for input in ["96385074, 00000017", "96385074 00000017", "96385074|00000017"] {
        assert_eq!(
            parse_valid(build_column_file("barcode", input))[0].barcodes,
            Some(vec!["96385074".into(), "00000017".into()])
        );
    }
    for (input, sku) in [("10,001", "10001"), ("10001.0", "10001"), ("1.0", "1.0"), ("12E4", "12E4")] {
        assert_eq!(parse_valid(build_column_file("sku", input))[0].sku, to_text(sku));
    }
}

#[test]
fn units_are_read_in_either_language() {
    for (input, unit) in [("KG", Unit::Kilogram), ("লিটার", Unit::Litre), ("per lb", Unit::Pound), ("box", Unit::Piece)]
    {
        assert_eq!(parse_valid(build_column_file("unit", input))[0].unit, Some(unit));
    }
}

#[test]
fn values_that_a_product_cannot_store_are_reported() {
    assert_eq!(list_problems(build_column_file("category", &"ক".repeat(256))), [(2, TooLong)]);
    assert_eq!(list_problems(build_column_file("aliases", &"a;".repeat(101))), [(2, TooLong)]);
    assert_eq!(list_problems(build_column_file("pack_of", "A")), [(2, PackIncomplete)]);
    assert_eq!(list_problems(build_column_file("archived", "maybe")), [(2, NotYesOrNo)]);
}
