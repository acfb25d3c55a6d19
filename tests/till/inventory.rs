//! Deliveries, costs, stock counts, and the expiry and low-stock lists.

use chrono::Days;
use roshid_domain::records::Party;
use roshid_domain::{ErrorCode, Money};
use roshid_tests::TillTestExt;
use roshid_till::catalog::{self};
use roshid_till::{inventory, reports, settings, suppliers};
use serde_json::json;

use crate::forms::{build_movement, form};
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

#[tokio::test]
async fn a_delivery_moves_the_average_cost_and_past_sales_keep_theirs() {
    let shop = Shop::new().await;
    let egg = shop.add_product("EGG", "15", json!({ "cost": "10", "stock": "12" })).await;
    let tray = shop.add_product("TRAY", "400", json!({ "pack": { "of": egg, "size": "30" } })).await;
    let get_cost = async |id| catalog::get_product(&shop, id).await.unwrap().product.cost.map(|cost| cost.0);
    shop.create_sale("EGG", 2).await;
    inventory::record_movement(&shop, shop.generate_uuid(), &form!(build_movement("received", tray, "1", "360")))
        .await
        .unwrap();
    assert_eq!(
        (get_cost(egg).await, get_cost(tray).await, shop.get_stock(egg).await),
        (Some(1150), Some(34_500), Some(40_000))
    );
    shop.create_sale("EGG", 50).await;
    assert_eq!(reports::get_summary(&shop, form!({})).await.unwrap().profit.0, 2 * 500 + 50 * 350);
    // Negative stock has no weight in the average.
    inventory::record_movement(&shop, shop.generate_uuid(), &form!(build_movement("received", egg, "20", "9")))
        .await
        .unwrap();
    assert_eq!((get_cost(egg).await, shop.get_stock(egg).await), (Some(900), Some(10_000)));
}

#[tokio::test]
async fn a_suppliers_account_follows_deliveries_returns_and_payments_but_not_waste() {
    let shop = Shop::new().await;
    let rice = shop.add_product("RICE", "100", json!({})).await;
    let supplier =
        suppliers::save_supplier(&shop, shop.generate_uuid(), None, form!({ "name": "Mill" })).await.unwrap();
    let record_movement = async |reason, quantity, cost| {
        let mut form = build_movement(reason, rice, quantity, cost);
        form["supplier"] = json!(supplier);
        inventory::record_movement(&shop, shop.generate_uuid(), &form!(form)).await
    };
    assert_eq!(get_error_code(record_movement("received", "10", "").await), ErrorCode::CostRequired);
    assert_eq!(get_error_code(record_movement("received", "0", "80").await), ErrorCode::QuantityOutOfRange);
    for (reason, quantity, cost) in [("received", "10", "80"), ("returned", "2", ""), ("wasted", "1", "")] {
        record_movement(reason, quantity, cost).await.unwrap();
    }
    shop.record_payment(Party::Supplier(supplier), "repayment", "500").await.unwrap();
    assert_eq!(
        (suppliers::list_suppliers(&shop).await.unwrap()[0].due, shop.get_stock(rice).await),
        (Money(14_000), Some(7000))
    );
    let history = inventory::list_stock_history(&shop, rice, 0, 10).await.unwrap();
    assert_eq!(history.iter().map(|event| event.quantity.0).collect::<Vec<_>>(), [-1000, -2000, 10_000]);
}

#[tokio::test]
async fn sales_made_after_a_product_was_counted_are_still_deducted() {
    let mut shop = Shop::new().await;
    let tea = shop.create_product("TEA", "10", "20").await;
    let salt = shop.create_product("SALT", "5", "20").await;
    let unlisted = shop.create_product("OIL", "5", "20").await;
    shop.add_product("BOX", "50", json!({ "pack": { "of": tea, "size": "6" } })).await;
    for code in ["TEA", "BOX", "TEA"] {
        inventory::change_count(&shop, form!({ "type": "scan", "code": code })).await.unwrap();
    }
    shop.create_sale("TEA", 3).await;
    shop.create_sale("SALT", 2).await;
    shop.till.restart(|_| ()).await;
    let sheet =
        inventory::change_count(&shop, form!({ "type": "set", "product": salt, "quantity": "17" })).await.unwrap();
    let lines: Vec<_> = sheet.lines.iter().map(|line| (line.counted.0, line.difference.unwrap().0)).collect();
    assert_eq!(lines, [(17_000, -1000), (8000, -12_000)]);
    inventory::finish_count(&shop, shop.generate_uuid()).await.unwrap();
    let levels = [shop.get_stock(tea).await, shop.get_stock(salt).await, shop.get_stock(unlisted).await];
    assert_eq!(levels, [Some(5000), Some(17_000), Some(20_000)]);
    assert_eq!(inventory::get_count_sheet(&shop).await.unwrap().lines, []);
}

#[tokio::test]
async fn expiring_batches_have_first_in_first_out_remainders() {
    let shop = Shop::new().await;
    let milk = shop.add_product("MILK", "50", json!({})).await;
    let today = settings::get_overview(&shop).await.unwrap().today;
    for days in [3, 10, 100] {
        let mut delivery = build_movement("received", milk, "10", "40");
        delivery["lines"][0]["expiry"] = json!(today + Days::new(days));
        inventory::record_movement(&shop, shop.generate_uuid(), &form!(delivery)).await.unwrap();
    }
    for (sold, expected) in [(4, vec![6000, 10_000]), (9, vec![7000]), (7, vec![])] {
        shop.create_sale("MILK", sold).await;
        let batches = inventory::list_expiring_batches(&shop, 30).await.unwrap();
        assert_eq!(batches.iter().map(|batch| batch.remaining.0).collect::<Vec<_>>(), expected);
    }
}

#[tokio::test]
async fn low_stock_lists_what_to_reorder_and_how_much() {
    let shop = Shop::new().await;
    for (sku, stock, low) in [("LOW", "6", "5"), ("NONE", "0", ""), ("PLENTY", "6", "5"), ("UNCOUNTED", "", "5")] {
        shop.add_product(sku, "1", json!({ "stock": stock, "low_stock": low })).await;
    }
    shop.create_sale("LOW", 2).await;
    let low = catalog::list_products(&shop, &form!({ "status": "low_stock" }), 0, 10).await.unwrap().products;
    let low: Vec<_> =
        low.iter().map(|listed| (&*listed.view.product.sku, listed.reorder.map(|quantity| quantity.0))).collect();
    assert_eq!(low, [("LOW", Some(6000)), ("NONE", None)]);
}
