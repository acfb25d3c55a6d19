//! Searching and repricing products.

use roshid_domain::{ErrorCode, Money};
use roshid_tests::TillTestExt;
use roshid_till::catalog::{self, Repricing};
use serde_json::json;

use crate::forms::form;
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

async fn search_skus(shop: &Shop, input: &str) -> Vec<String> {
    catalog::search_products(shop, input).await.unwrap().into_iter().map(|view| view.product.sku).collect()
}

#[tokio::test]
async fn search_distinguishes_bengali_vowels_and_tolerates_encodings_and_a_typo() {
    let shop = Shop::new().await;
    for (sku, name_bn) in
        [("HAIR", "চুল"), ("KITE", "চিল"), ("RICE", "চাল"), ("SPICE", "গুঁ\u{9dc}া"), ("WRAP", "র\u{200d}্যাপার")]
    {
        shop.add_product(sku, "5", json!({ "name_bn": name_bn })).await;
    }
    let napa = shop.add_product("NAPA", "2", json!({ "name": "Napa 500", "aliases": ["paracetamol"] })).await;
    for (input, sku) in [
        ("চাল", "RICE"),
        ("গুঁ\u{9dc}া", "SPICE"),
        ("গুঁ\u{9a1}\u{9bc}া", "SPICE"),
        ("র্যাপার", "WRAP"),
        ("napa ৫০০", "NAPA"),
        ("paracetmol", "NAPA"),
    ] {
        assert_eq!(search_skus(&shop, input).await, [sku], "{input}");
    }
    shop.change_product(napa, form!({ "name": "Ace" })).await;
    assert_eq!(search_skus(&shop, "ace").await[0], "NAPA");
}

#[tokio::test]
async fn a_repricing_applies_what_was_previewed_and_only_once() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "97", json!({ "category": "Drinks" })).await;
    shop.add_product("SALT", "30", json!({})).await;
    let build_repricing = |change| -> Repricing {
        form!({ "filter": { "category": "Drinks" }, "change": change, "from_cost": false, "round_to": "5" })
    };
    for invalid_change in ["-150%", "-200", "99999999999999%"] {
        assert!(catalog::preview_repricing(&shop, &build_repricing(invalid_change)).await.is_err(), "{invalid_change}");
    }
    let preview = catalog::preview_repricing(&shop, &build_repricing("10%")).await.unwrap();
    assert_eq!((preview.count, preview.first[0].after), (1, Money(10_500)));
    assert_eq!(catalog::reprice_products(&shop, &build_repricing("10%"), preview.preview_digest).await, Ok(1));
    assert_eq!(
        get_error_code(catalog::reprice_products(&shop, &build_repricing("10%"), preview.preview_digest).await),
        ErrorCode::PricesChanged
    );
    assert_eq!((shop.create_sale("TEA", 1).await.total.0, shop.create_sale("SALT", 1).await.total.0), (10_500, 3000));
}
