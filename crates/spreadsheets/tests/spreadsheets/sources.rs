//! Exports of third-party programs.

use roshid_spreadsheets::{Source, build_product_grid};

use crate::*;

/// Asserts that `file` is detected as `source`, and that exporting its products gives the `expected` CSV rows.
fn assert_imports_as(file: &str, source: Source, expected: &[&str]) {
    assert_eq!(get_review(file).source, Some(source));
    let exported = String::from_utf8(build_product_grid(&parse_valid(file)).to_csv(&build_taka()).unwrap()).unwrap();
    assert_eq!(exported.lines().skip(1).map(|line| line.trim_end_matches(',')).collect::<Vec<_>>(), expected);
}

#[test]
fn loyverse_variants_packs_and_open_prices_are_imported() {
    let file = "\
Handle,SKU,Name,Category,Sold by weight,Option 1 name,Option 1 value,Barcode,SKU of included item,Quantity of included item,Track stock,Price [Main],In stock [Main],Price [Other],In stock [Other]
tea,1,Tea,Drinks,N,Size,Small,3752090000000,,,Y,10.00,100.000,11.00,7.000
tea,2,,,,,Large,3752090000000,,,,15.00,-36.000,16.00,
rice,3,Rice,,Y,,,,,,N,variable,0.000,,
box,4,Tea box,,N,,,,1,12.000,N,110.00,,,
gift,5,Hamper,,N,,,,1,2.000,N,,,500.00,
,,,,,,,,3,1.000,,,,,
";
    let expected = [
        "1,Tea,,Small,3752090000000,,Drinks,piece,10.00,,,100",
        "2,Tea,,Large,3752090000000,,Drinks,piece,15.00,,,-36",
        "3,Rice,,,,,,kg,variable",
        "4,Tea box,,,,,,piece,110.00,,,,,1,12",
        "5,Hamper,,,,,,piece,500.00",
    ];
    assert_imports_as(file, Source::Loyverse, &expected);
}

#[test]
fn square_takes_the_first_stores_price_and_stock() {
    let file = "\
Token,Item Name,Variation Name,SKU,Categories,Price,Archived,Current Quantity Main,New Quantity Main,Price Main,Current Quantity Mall,Price Mall,Tax - VAT (7.5%)
A,Coffee,Regular,C1,Drinks > Hot,3.50,N,8,,,1,9.00,Y
B,Beans,1 kg,,,\"$1,045.00\",N,-2,,1040.00,,,N
C,Repair,Regular,,,variable,Y,,,,,,N
D,Repair,Regular,,,5.00,N,,,,,,N
E,Mocha,Regular,C1,,4.00,N,,,,,,Y
";
    let expected = [
        "C1,Coffee,,,,,Hot,,3.50,,7.5,8,,,,,no",
        ",Beans,,1 kg,,,,,1040.00,,0,-2,,,,,no",
        ",Repair,,,,,,,variable,,0,,,,,,yes",
        ",Repair,,#2,,,,,5.00,,0,,,,,,no",
        ",Mocha,,,C1,,,,4.00,,7.5,,,,,,no",
    ];
    assert_imports_as(file, Source::Square, &expected);
}

#[test]
fn shopify_image_rows_are_skipped_under_old_and_new_headers() {
    let rows = "\
shirt,Shirt,\"<p>Soft,\nwarm</p>\",Clothes,S,Red,SH-S,shopify,4,1250.00,1500.00,'0012345678905,a.jpg,active
shirt,,,,M,Red,,shopify,-1,1300.00,,,b.jpg,
shirt,,,,,,,,,,,,c.jpg,
wrap,Gift wrap,,,Default Title,,,,0,20.00,,,,archived
";
    let expected = [
        "SH-S,Shirt,,S / Red,0012345678905,,Clothes,,1250.00,,,4,,,,,no",
        ",Shirt,,M / Red,,,Clothes,,1300.00,,,-1,,,,,no",
        ",Gift wrap,,,,,,,20.00,,,,,,,,yes",
    ];
    for header in [
        "Handle,Title,Body (HTML),Type,Option1 Value,Option2 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Variant Compare At Price,Variant Barcode,Image Src,Status",
        "URL handle,Title,Description,Type,Option1 value,Option2 value,SKU,Inventory tracker,Inventory quantity,Price,Compare-at price,Barcode,Product image URL,Status",
    ] {
        assert_imports_as(&format!("{header}\n{rows}"), Source::Shopify, &expected);
    }
}

#[test]
fn woocommerce_variations_inherit_from_their_parent_in_any_row_order() {
    let file = r#"ID,Type,SKU,Name,Published,In stock?,Stock,Sale price,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s)
45,variation,hood-r,Hoodie - Red,1,1,'-2,42,45,,hood,Colour,Red
44,variable,hood,Hoodie,1,1,9,,,"Clothing > Hoodies, Sale",,Colour,"Red, Blue"
46,variation,,Hoodie - Blue,1,1,parent,,46,,id:44,Colour,Blue
47,"simple, virtual",cap,Cap,1,1,,,18,Uncategorized,,Colour,"Red, Green"
48,grouped,set,Set,1,1,,,,Clothing,,,
"#;
    let expected =
        ["hood-r,Hoodie,,Red,,,Hoodies,,45.00,,,-2", ",Hoodie,,Blue,,,Hoodies,,46.00", "cap,Cap,,,,,,,18.00"];
    assert_imports_as(file, Source::WooCommerce, &expected);
}
