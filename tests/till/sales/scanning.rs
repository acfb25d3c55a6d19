//! Scanning barcodes, scale labels and receipt codes.

use roshid_domain::Quantity;
use roshid_tests::TillTestExt;
use roshid_till::sales::{self, AddItemResult, QuantityInput};
use serde_json::json;

use crate::forms::form;
use crate::shop::Shop;
use crate::till_actions::TillActions;

#[tokio::test]
async fn equivalent_forms_of_a_barcode_are_one_product_but_skus_keep_their_leading_zeros() {
    let shop = Shop::new().await;
    shop.add_product("TISSUE", "5", json!({ "barcodes": ["036000291452"] })).await;
    shop.add_product("0123", "1", json!({})).await;
    shop.add_product("123", "2", json!({})).await;
    for code in ["036000291452", "0036000291452", "০৩৬০০০২৯১৪৫২", "0123", "123"] {
        sales::submit_item_entry(&shop, code, true).await.unwrap();
    }
    let lines = sales::get_cart(&shop).await.unwrap().lines;
    let lines: Vec<_> = lines.iter().map(|line| (&*line.name, line.quantity.0)).collect();
    assert_eq!(lines, [("TISSUE", 3000), ("0123", 1000), ("123", 1000)]);
}

#[tokio::test]
async fn ten_concurrent_scans_add_ten_units() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "5", json!({})).await;
    futures_util::future::try_join_all((0..10).map(|_| sales::submit_item_entry(&shop, "TEA", true))).await.unwrap();
    assert_eq!(sales::get_cart(&shop).await.unwrap().lines[0].quantity, Quantity(10_000));
}

#[tokio::test]
async fn a_scales_label_carries_a_weight_or_a_price() {
    let shop = Shop::new().await;
    shop.add_product("00001", "3.99", json!({ "unit": "kilogram" })).await;
    shop.add_product("12345", "29.90", json!({ "unit": "kilogram" })).await;
    shop.enter_item("2100001027506").await;
    let lines = shop.enter_item("2212345005000").await.lines;
    assert_eq!(
        lines.iter().map(|line| (line.quantity.0, line.amount.0)).collect::<Vec<_>>(),
        [(2750, 1097), (167, 500)]
    );
}

#[tokio::test]
async fn an_unknown_code_is_sold_as_a_new_product_or_linked_and_a_shared_one_offers_a_choice() {
    let shop = Shop::new().await;
    let tea = shop.add_product("TEA", "5", json!({})).await;
    let Ok(AddItemResult::Unknown { code, quantity_input }) = sales::submit_item_entry(&shop, "2*5550001", true).await
    else {
        panic!("expected Unknown")
    };
    sales::add_unknown_product(
        &shop,
        shop.generate_uuid(),
        &code,
        "Gum",
        QuantityInput { price: Some("3".into()), ..quantity_input },
    )
    .await
    .unwrap();
    sales::link_code(&shop, "5550002", tea, QuantityInput::default()).await.unwrap();
    shop.enter_item("5550001").await;
    assert_eq!(shop.enter_item("5550002").await.totals.total.0, 3 * 300 + 2 * 500);
    shop.change_product(tea, form!({ "barcodes": ["5550001"] })).await;
    assert!(
        matches!(sales::submit_item_entry(&shop, "5550001", true).await, Ok(AddItemResult::Choose { products, .. }) if products.len() == 2)
    );
    assert!(matches!(sales::submit_item_entry(&shop, "5550002", true).await, Ok(AddItemResult::Unknown { .. })));
}

#[tokio::test]
async fn a_receipt_is_found_by_its_code_or_its_counter() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "5", json!({})).await;
    let paid = shop.create_sale("TEA", 1).await;
    shop.create_sale("TEA", 1).await;
    let other = shop.add_till().await;
    assert_eq!(
        sales::submit_item_entry(&other, &paid.number, true).await,
        Ok(AddItemResult::Receipt { uuid: paid.uuid })
    );
    let listed = sales::list_receipts(&other, &form!({ "number": "১" }), 0, 10).await.unwrap().receipts;
    assert_eq!(listed.iter().map(|row| row.uuid).collect::<Vec<_>>(), [paid.uuid]);
}
