//! Delimited text as programs save it, and import options.

use roshid_domain::{ErrorCode, Quantity};
use roshid_spreadsheets::ProblemCode::*;
use roshid_spreadsheets::{CellOverride, Field, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS};

use crate::*;

const BASELINE_CSV: &str = "sku,name,price\n007,Café crème,1250.50\nB,\"Thé, glacé\",8\n";

fn parse_without_row_numbers(file: impl AsRef<[u8]>) -> Vec<ProductRow> {
    parse_valid(file).into_iter().map(|product| ProductRow { row: 0, ..product }).collect()
}

#[test]
fn every_way_of_saving_a_list_gives_one_catalogue() {
    let product = |sku, name, price| ProductRow {
        sku: to_text(sku),
        name: to_text(name),
        price: to_price(price),
        ..Default::default()
    };
    let expected = [product("007", "Café crème", 125_050), product("B", "Thé, glacé", 800)];
    let texts = [
        BASELINE_CSV.to_owned(),
        format!("\u{feff}{BASELINE_CSV}"),
        BASELINE_CSV.replace('\n', "\r\n"),
        BASELINE_CSV.replace('\n', "\r"),
        BASELINE_CSV.replace('\n', ",\n,,\n\n"),
        format!("Price list, January\nProducts,,\n\n{BASELINE_CSV}"),
        format!("{BASELINE_CSV}sku,name,price\n"),
        "SKU;NAME;PRICE\n007;Café crème;1.250,50\nB;Thé, glacé;8".into(),
        "sep=;\r\nItem Code;ProductName;Price (Tk)\r\n'007;Café crème;1250,5\r\nB;Thé, glacé;8".into(),
        "কোড\tপণ্যের নাম\tবিক্রয় মূল্য\n007\tCafé crème\t১২৫০.৫০\nB\tThé, glacé\t৮".into(),
        "sku, name, price\n=\"007\", \"Café crème\", 1250.50\nB,\"Thé, glacé\" , 8".into(),
        "SL|sku|name|price\n1|007|Café crème|1250.50\n2|B|Thé, glacé|8\n3|||".into(),
    ];
    let utf16 = format!("\u{feff}{BASELINE_CSV}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let code_page = encoding_rs::WINDOWS_1252.encode(BASELINE_CSV).0.into_owned();
    for file in texts.map(String::into_bytes).into_iter().chain([utf16, code_page]) {
        assert_eq!(parse_without_row_numbers(&file), expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    for ending in ["\n", "\r\n", "\r"] {
        let file = "sep=,\n\nStock list\nname,price\n\"Two\nlines\",1\n\n\nRice,?\n".replace('\n', ending);
        assert_eq!(list_problems(file), [(7, NotANumber)]);
    }
}

#[test]
fn a_stray_quote_never_joins_rows() {
    for file in ["name,price\nA,1\n\"Rice,80\nDal,90\n", "name,price\nA,1\n\"Rice,80\nDal,90\n\"Salt\",20\n"] {
        let error = Sheet::read(file.as_bytes()).unwrap_err();
        assert_eq!((error.code, error.subject), (ErrorCode::BadFile, to_text("3")));
    }
    assert_eq!(list_problems("name,price\n\"Rice,80\nPipe 6\",90\n"), [(2, JoinedRows)]);
    assert_eq!(parse_valid("name,price\nPipe 6\",90\n")[0].name, to_text("Pipe 6\""));
}

#[test]
fn a_ragged_row_never_shifts_values() {
    for row in ["B,Oil,1,250,7", "B,Oil,1,250,", "Oil,250,7"] {
        assert_eq!(list_problems(format!("sku,name,price,stock\nA,Rice,80,5\n{row}\n")), [(3, RaggedRow)], "{row}");
    }
}

#[test]
fn a_file_may_always_drop_or_always_add_empty_cells_at_the_end() {
    assert_eq!(parse_valid("name,price,stock\nRice,80\nDal,90,5\nSalt,20\n").len(), 3);
    assert_eq!(parse_valid("name,price\nRice,80,\nDal,90,\n").len(), 2);
}

#[test]
fn a_total_is_not_imported_as_a_product() {
    assert_eq!(list_problems("name,price\nRice,80\nDal,90\nমোট,170\n"), [(4, TotalRow)]);
    assert_eq!(parse_valid("name,sku,price\nRice,R,80\nTotal,GAS,1400\n").len(), 2);
}

#[test]
fn cell_overrides_and_skipped_rows_resolve_problems() {
    let file = "sku,name,price\nA,Rice,eighty\nB,,90\na,Salt,20\nC,Oil\n";
    assert_eq!(list_problems(file), [(2, NotANumber), (3, NameMissing), (4, RepeatedSku), (5, RaggedRow)]);
    let first = &get_review(file).problems[0];
    assert_eq!((first.column, first.text.as_str()), (Some(2), "eighty"));
    let overrides = [(2, 2, "80"), (3, 1, "Dal"), (5, 2, "5")].map(|(row, column, text)| CellOverride {
        row,
        column,
        text: text.into(),
    });
    let products = parse_valid_with(
        file,
        &ImportOptions { cell_overrides: overrides.into(), skipped_rows: vec![4], ..Default::default() },
    );
    let summary: Vec<_> = products.into_iter().map(|product| (product.name, product.price)).collect();
    assert_eq!(
        summary,
        [(to_text("Rice"), to_price(8000)), (to_text("Dal"), to_price(9000)), (to_text("Oil"), to_price(500))]
    );
}

#[test]
fn unknown_or_absent_headers_are_remapped_with_no_row_lost() {
    let options = ImportOptions { columns: Some(vec![Some(Field::Name), Some(Field::Price)]), ..Default::default() };
    for file in ["Ware;Preis\nReis;80\nSalz;20\n", "Reis,80\nSalz,20\n"] {
        assert_eq!(list_problems(file), [(1, MissingColumn), (1, MissingColumn)]);
        assert_eq!(parse_valid_with(file, &options).len(), 2);
    }
}

#[test]
fn two_columns_that_match_equally_are_reported() {
    assert_eq!(list_problems("name,Price (dozen),Price (one)\nEgg,120,11\n"), [(1, RepeatedColumn)]);
    assert_eq!(parse_valid("name,MRP,Selling price\nEgg,12,11\n")[0].price, to_price(1100));
}

#[test]
fn a_list_of_skus_sets_only_its_non_blank_fields() {
    let counted = ProductRow { row: 2, sku: to_text("A"), stock: Some(Quantity(4000)), ..Default::default() };
    assert_eq!(parse_valid("sku,stock,barcode,cost\nA,4,,\n"), [counted]);
    assert_eq!(list_problems("sku,Preis\nA,4\n"), [(1, MissingColumn)]);
}

#[test]
fn rows_that_would_match_one_product_are_rejected() {
    assert_eq!(list_problems("name,size,price\nTee,S,1\nTee,M,2\ntee,s,3\n"), [(4, RepeatedName)]);
}

#[test]
fn all_problems_are_counted_and_the_first_are_listed() {
    let rows: String = (0..300).map(|number| format!("Item {number},free\n")).collect();
    let review = get_review(format!("name,price\n{rows}"));
    assert_eq!((review.problem_count, review.problems.len()), (300, 200));
    let error = review.into_result().unwrap_err();
    assert_eq!(error.code, ErrorCode::BadFile);
    assert!(error.detail.contains("row 2, column \"price\": \"free\"") && error.detail.ends_with("and 290 more"));
}

#[test]
fn empty_and_unsupported_files_are_rejected() {
    for file in [&b""[..], b" \n,,\n", b"\xD0\xCF\x11\xE0old", b"PK\x03\x04cut short", b"\xFF\xD8\xFF\xE0\0\x10JFIF\0"]
    {
        assert_eq!(Sheet::read(file).unwrap_err().code, ErrorCode::BadFile);
    }
    assert_eq!(list_problems("name,price\n"), [(1, NoRows)]);
}

#[test]
fn files_over_a_limit_are_rejected() {
    for file in [vec![0; MAX_FILE_BYTES + 1], b"a\n".repeat(MAX_ROWS + 1), b"name,".repeat(MAX_COLUMNS + 1)] {
        assert_eq!(Sheet::read(&file).unwrap_err().code, ErrorCode::FileTooLarge);
    }
}
