//! Importing and exporting products and customers as spreadsheets.

use roshid_domain::records::Party;
use roshid_domain::{ErrorCode, Quantity};
use roshid_store::maintenance;
use roshid_tests::TillTestExt;
use roshid_till::customers::{self, CustomerFilter};
use roshid_till::files::SheetFormat;
use roshid_till::imports::ImportCounts;
use roshid_till::{Result, Till, catalog};
use serde_json::json;

use crate::forms::form;
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

/// The numbers of added, changed and unchanged rows.
fn get_row_counts(counts: ImportCounts) -> [usize; 3] {
    [counts.added, counts.changed, counts.unchanged]
}

async fn import_products(till: &Till, file: impl Into<Vec<u8>>) -> Result<[usize; 3]> {
    catalog::import_products(till, file.into(), Default::default()).await.map(get_row_counts)
}

async fn import_customers(till: &Till, file: impl Into<Vec<u8>>) -> Result<[usize; 3]> {
    customers::import_customers(till, file.into(), Default::default()).await.map(get_row_counts)
}

/// Every product and customer with all its fields except the ids, which differ between shops.
async fn dump_entities(till: &Till) -> Vec<String> {
    let mut lines = Vec::new();
    for (status, filter) in [("all", CustomerFilter::All), ("archived", CustomerFilter::Archived)] {
        for listed in catalog::list_products(till, &form!({ "status": status }), 0, 100).await.unwrap().products {
            let mut product = listed.view.product;
            let stock = listed.view.stock;
            let pack = match product.pack.take() {
                Some(pack) => Some((catalog::get_product(till, pack.of).await.unwrap().product.name, pack.size)),
                None => None,
            };
            lines.push(format!("{product:?} {pack:?} {stock:?}"));
        }
        let listed = customers::list_customers(till, "", filter, 0, 100).await.unwrap().customers;
        lines.extend(listed.iter().map(|view| format!("{:?} {:?}", view.customer, view.due)));
    }
    lines.sort();
    lines
}

#[tokio::test]
async fn every_encoding_and_dialect_of_a_file_imports_the_same_catalog() {
    let shop = Shop::new().await;
    let plain = "name,price,stock\nCafé,12.50,3\nRice,1250.00,2.5\n";
    assert_eq!(import_products(&shop, plain).await, Ok([2, 0, 0]));
    let projections = maintenance::dump_projections(shop.store()).await;
    let encodings: [Vec<u8>; 5] = [
        format!("\u{feff}{plain}").into(),
        "name;price;stock\r\nCafé;12,50;3\r\nRice;1.250,00;2,5\r\n".into(),
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        plain.chars().map(|character| character as u8).collect(),
        "Price list,,\n,,\nNAME,Price,Stock\nCafé,12.50,3\n,,\n\nRice,1250,2.5\n".into(),
    ];
    for (index, file) in encodings.into_iter().enumerate() {
        assert_eq!(import_products(&shop, file).await, Ok([0, 0, 2]), "file {index}");
    }
    assert_eq!(maintenance::dump_projections(shop.store()).await, projections);
}

#[tokio::test]
async fn prices_are_parsed_with_grouping_currency_symbols_and_bengali_digits() {
    let shop = Shop::new().await;
    import_products(&shop, "sku,name,price\nA,A,\"1,250\"\nB,B,\"1,25,000.50\"\nC,C,৳১২০\nD,D,Tk 120/-\n")
        .await
        .unwrap();
    for (sku, price) in [("A", 125_000), ("B", 12_500_050), ("C", 12_000), ("D", 12_000)] {
        assert_eq!(shop.create_sale(sku, 1).await.total.0, price);
    }
}

#[tokio::test]
async fn an_ambiguous_decimal_mark_must_be_chosen_before_importing() {
    let shop = Shop::new().await;
    let file = "name,price,unit,stock\nRice,80,kg,\"1,250\"\n";
    assert_eq!(catalog::preview_product_import(&shop, file.into(), Default::default()).await.unwrap().counts, None);
    assert_eq!(get_error_code(import_products(&shop, file).await), ErrorCode::BadFile);
    let options = roshid_spreadsheets::ImportOptions {
        decimal_mark: Some(roshid_spreadsheets::DecimalMark::Comma),
        ..Default::default()
    };
    catalog::import_products(&shop, file.into(), options).await.unwrap();
    assert_eq!(catalog::search_products(&shop, "Rice").await.unwrap()[0].stock, Some(Quantity(1250)));
}

#[tokio::test]
async fn an_invalid_row_is_reported_and_nothing_is_imported() {
    let shop = Shop::new().await;
    let tea = shop.add_product("TEA", "10", json!({})).await;
    shop.add_product("BOX", "50", json!({ "pack": { "of": tea, "size": "6" } })).await;
    let projections = maintenance::dump_projections(shop.store()).await;
    for (file, expected_message) in [
        ("sku,name,price,barcode\nTEA,Tea,11,\nPEN,Pen,5,4.00638E+12\n", "digits"),
        ("sku,name,price\nTEA,Tea,11\nPEN,Pen,cheap\n", "cheap"),
        ("sku,price\nTEA,11\nPEN,5\n", "name"),
        ("sku,name,price,pack_of,pack_quantity\nTEA,Tea,11,,\nPEN,Pen,5,INK,2\n", "INK"),
        ("sku,name,price,pack_of,pack_quantity\nLEAF,Leaf,1,,\nTEA,Tea,11,LEAF,2\n", "pack"),
    ] {
        let message = import_products(&shop, file).await.unwrap_err().to_string();
        assert!(message.contains("row 3") && message.contains(expected_message), "{message}");
    }
    assert!(
        import_customers(&shop, "name,due\nKarim,50\nSalma,much\n").await.unwrap_err().to_string().contains("row 3")
    );
    assert_eq!(maintenance::dump_projections(shop.store()).await, projections);
}

#[tokio::test]
async fn importing_again_duplicates_nothing_and_changes_only_what_differs() {
    for file in ["sku,name,price,stock\nT,Tea,10,5\nS,Salt,3,8\n", "name,price,stock\nTea,10,5\nSalt,3,8\n"] {
        let shop = Shop::new().await;
        assert_eq!(import_products(&shop, file).await, Ok([2, 0, 0]));
        let tea = catalog::search_products(&shop, "Tea").await.unwrap()[0].id;
        let salt = catalog::search_products(&shop, "Salt").await.unwrap()[0].id;
        shop.change_product(tea, form!({ "cost": "7" })).await;
        shop.sync_fully().await;
        assert_eq!(import_products(&shop, file).await, Ok([0, 0, 2]));
        assert_eq!(shop.list_queue_items().await, []);
        assert_eq!(import_products(&shop, file.replace("10", "11")).await, Ok([0, 1, 1]));
        let product = catalog::get_product(&shop, tea).await.unwrap().product;
        assert_eq!(
            (product.price.unwrap().0, product.cost.unwrap().0, shop.get_stock(tea).await),
            (1100, 700, Some(5000))
        );

        catalog::merge_products(&shop, tea, salt).await.unwrap();
        assert_eq!(import_products(&shop, file).await, Ok([0, 1, 1]), "a merged duplicate must not come back");
        assert_eq!(catalog::list_products(&shop, &form!({}), 0, 10).await.unwrap().count, 1);
    }
}

#[tokio::test]
async fn importing_customers_again_duplicates_no_due_even_after_their_details_changed() {
    let shop = Shop::new().await;
    let file = "name,phone,due\nKarim,,500\nSalma,01899000111,70\nSalma,01899000222,-20\n";
    assert_eq!(import_customers(&shop, file).await, Ok([3, 0, 0]));
    let owing = customers::list_customers(&shop, "", CustomerFilter::Owing, 0, 10).await.unwrap().customers;
    shop.record_payment(Party::Customer(owing[0].id), "repayment", "500").await.unwrap();
    assert_eq!(import_customers(&shop, file).await, Ok([0, 0, 3]));
    customers::save_customer(&shop, shop.generate_uuid(), Some(owing[0].id), form!({ "phone": "01711223344" }))
        .await
        .unwrap();
    customers::save_customer(&shop, shop.generate_uuid(), Some(owing[1].id), form!({ "name": "Salma Begum" }))
        .await
        .unwrap();
    assert_eq!(import_customers(&shop, file).await.unwrap()[0], 0);
    assert_eq!(customers::get_receivables_total(&shop).await.unwrap().amount.0, 7000);
    assert_eq!(
        import_customers(&shop, "name,due\nKarim,35\n").await,
        Ok([1, 0, 0]),
        "another Karim is another account"
    );
}

#[tokio::test]
async fn export_then_import_is_lossless() {
    let shop = Shop::new().await;
    let full = json!({
        "name": "Rice, \"fine\"", "name_bn": "চাল", "variant": "5 kg", "barcodes": ["0036000291452", "0099"],
        "aliases": ["chal", "miniket"], "category": "Staples", "unit": "kilogram", "cost": "70.25", "tax_rate": "0.15",
        "low_stock": "1.25", "favourite": true, "stock": "-1.125",
    });
    let rice = shop.add_product("00123", "1250", full).await;
    shop.add_product("SACK", "9000", json!({ "pack": { "of": rice, "size": "12.5" }, "tax_rate": "0" })).await;
    for (name, price) in
        [("=1+1", ""), ("<b>x</b>", "0"), ("'quoted", "1"), ("Total", "2"), ("Twin", "3"), ("Twin", "4")]
    {
        shop.add_product("", price, json!({ "name": name })).await;
    }
    shop.add_product("OLD", "5", json!({ "archived": true, "stock": "0" })).await;
    let customer_fields = json!({ "nickname": "চাচা", "phone": "+8801711223344", "address": "1 Road\nDhaka", "tax_id": "0042", "credit_limit": "0" });
    for (name, fields, due) in [
        ("Karim", customer_fields, "1250.50"),
        ("@home", json!({ "archived": true }), "-20"),
        ("@home", json!({}), "3"),
    ] {
        shop.record_payment(Party::Customer(shop.add_customer(name, fields).await), "opening_balance", due)
            .await
            .unwrap();
    }
    let before = dump_entities(&shop).await;
    for format in [SheetFormat::Csv, SheetFormat::Xlsx] {
        let product_file = catalog::export_products(&shop, format).await.unwrap();
        let customer_file = customers::export_customers(&shop, format).await.unwrap();
        for till in [&Shop::new().await.till, &shop.till] {
            import_products(till, product_file.contents.0.clone()).await.unwrap();
            import_customers(till, customer_file.contents.0.clone()).await.unwrap();
            assert_eq!(dump_entities(till).await, before, "{format:?}");
        }
    }
    let csv = String::from_utf8(catalog::export_products(&shop, SheetFormat::Csv).await.unwrap().contents.0).unwrap();
    assert!(!csv.split([',', '\n']).any(|cell| cell.trim_start_matches('"').starts_with('=')), "{csv}");
}

#[tokio::test]
async fn an_export_imports_after_an_archived_products_sku_was_reused() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "5", json!({ "name": "Old tea", "archived": true })).await;
    let tea = shop.add_product("TEA", "6", json!({})).await;
    shop.add_product("BOX", "30", json!({ "pack": { "of": tea, "size": "6" } })).await;
    let file = catalog::export_products(&shop, SheetFormat::Csv).await.unwrap().contents.0;
    assert_eq!(import_products(&shop, file.clone()).await, Ok([0, 0, 3]));
    assert_eq!(import_products(&Shop::new().await.till, file).await, Ok([3, 0, 0]));
}
