//! The data issues that concurrent changes on several tills can cause, and the resolution of each.

use roshid_domain::records::Party;
use roshid_domain::{ErrorCode, Quantity};
use roshid_store::maintenance;
use roshid_tests::{MINUTE, TillTestExt};
use roshid_till::customers::{self, CustomerFilter};
use roshid_till::{accounts, catalog, data_issues, reports, sales};
use serde_json::json;

use crate::forms::form;
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

#[tokio::test]
async fn two_refunds_of_the_last_unit_both_apply_and_are_listed() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "10", json!({})).await;
    let sale = shop.create_sale("TEA", 3).await.uuid;
    shop.refund_line(sale, 0, "2").await.unwrap();
    let other = shop.add_till().await;
    for till in [&shop.till, &other] {
        till.refund_line(sale, 0, "1").await.unwrap();
    }
    shop.sync_with(&other).await;
    assert_eq!(reports::get_summary(&shop, form!({})).await.unwrap().refunded.0, 4000);
    assert_eq!(get_error_code(shop.refund_line(sale, 0, "1").await), ErrorCode::OverRefund);
    let issues = data_issues::list_data_issues(&shop).await.unwrap().over_refunded;
    assert_eq!(issues.iter().map(|over| (over.sale, over.excess)).collect::<Vec<_>>(), [(sale, Quantity::ONE)]);
    data_issues::acknowledge_issue(&shop, &issues[0].key).await.unwrap();
    assert_eq!(data_issues::list_data_issues(&shop).await.unwrap().over_refunded, []);
}

#[tokio::test]
async fn an_oversell_is_listed_until_a_count_and_never_for_uncounted_products() {
    let shop = Shop::new().await;
    let tea = shop.create_product("TEA", "10", "2").await;
    shop.create_product("BAG", "1", "").await;
    shop.create_sale("TEA", 3).await;
    shop.create_sale("BAG", 3).await;
    assert_eq!(
        data_issues::list_data_issues(&shop).await.unwrap().oversold.iter().map(|view| view.id).collect::<Vec<_>>(),
        [tea]
    );
    shop.change_product(tea, form!({ "stock": "0" })).await;
    assert_eq!(data_issues::list_data_issues(&shop).await.unwrap().oversold, []);
}

#[tokio::test]
async fn one_barcode_made_on_two_tills_is_offered_as_a_merge() {
    let shop = Shop::new().await;
    let other = shop.add_till().await;
    let survivor = shop.add_product("GUM", "3", json!({ "barcodes": ["5550001"], "stock": "10" })).await;
    let duplicate = other.add_product("CHEW", "4", json!({ "barcodes": ["5550001"], "stock": "5" })).await;
    let pack = other.add_product("BOX", "20", json!({ "pack": { "of": duplicate, "size": "2" } })).await;
    shop.create_sale("5550001", 1).await;
    other.create_sale("5550001", 2).await;
    shop.sync_with(&other).await;
    assert_eq!(
        (shop.get_sales_totals().await, data_issues::list_data_issues(&shop).await.unwrap().duplicate_products.len()),
        ((2, 1100), 1)
    );
    catalog::merge_products(&shop, survivor, duplicate).await.unwrap();
    assert_eq!(get_error_code(catalog::merge_products(&shop, duplicate, survivor).await), ErrorCode::Invalid);
    other.create_sale("CHEW", 1).await;
    shop.sync_with(&other).await;
    assert_eq!((other.get_stock(survivor).await, other.get_stock(pack).await), (Some(11_000), Some(5500)));
    assert_eq!(other.enter_item("CHEW").await.lines[0].product, survivor);
    assert_eq!(data_issues::list_data_issues(&other).await.unwrap().duplicate_products, []);
    other.change_product(survivor, form!({ "stock": "7" })).await;
    assert_eq!(other.get_stock(survivor).await, Some(7000));
}

#[tokio::test]
async fn a_merge_keeps_the_stock_of_a_duplicate_that_alone_was_counted() {
    let shop = Shop::new().await;
    let survivor = shop.create_product("GUM", "3", "").await;
    let duplicate = shop.create_product("CHEW", "3", "12").await;
    catalog::merge_products(&shop, survivor, duplicate).await.unwrap();
    shop.create_sale("GUM", 2).await;
    assert_eq!(shop.get_stock(survivor).await, Some(10_000));
}

#[tokio::test]
async fn merging_a_provisional_product_deducts_only_its_sales_since_the_count() {
    let shop = Shop::new().await;
    sales::add_unknown_product(&shop, shop.generate_uuid(), "5550001", "", form!({ "price": "3", "quantity": "4" }))
        .await
        .unwrap();
    shop.pay_in_full("cash").await;
    shop.advance_clocks(MINUTE);
    let survivor = shop.create_product("GUM", "3", "10").await;
    shop.advance_clocks(MINUTE);
    shop.create_sale("5550001", 1).await;
    catalog::merge_products(&shop, survivor, data_issues::list_data_issues(&shop).await.unwrap().provisional[0].id)
        .await
        .unwrap();
    assert_eq!(
        (shop.get_stock(survivor).await, data_issues::list_data_issues(&shop).await.unwrap().provisional),
        (Some(9000), Vec::new())
    );
}

#[tokio::test]
async fn merged_customers_have_one_account_that_includes_records_synced_later() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let other = shop.add_till().await;
    let survivor = shop.add_customer("Karim", json!({ "phone": "01711223344" })).await;
    let duplicate = other.add_customer("Korim", json!({ "phone": "+880 1711-223344" })).await;
    shop.sell_on_credit(survivor, "RICE").await;
    let sale = other.sell_on_credit(duplicate, "2*RICE").await.uuid;
    shop.sync_with(&other).await;
    assert_eq!(data_issues::list_data_issues(&shop).await.unwrap().duplicate_customers.len(), 1);
    customers::merge_customers(&shop, survivor, duplicate).await.unwrap();
    other.sell_on_credit(duplicate, "4*RICE").await;
    shop.sync_with(&other).await;
    other.refund_line(sale, 0, "1").await.unwrap();
    assert_eq!(
        (other.get_due(survivor).await, customers::get_receivables_total(&other).await.unwrap().amount.0),
        (60_000, 60_000)
    );
    assert_eq!(accounts::get_statement(&other, Party::Customer(duplicate), 10).await.unwrap().entries.len(), 4);
    assert_eq!(data_issues::list_data_issues(&other).await.unwrap().duplicate_customers, []);
}

#[tokio::test]
async fn concurrent_merges_in_a_chain_or_a_cycle_lose_no_due_and_no_stock() {
    for other_merge in [(2, 0), (1, 0)] {
        let shop = Shop::new().await;
        let mut customers = Vec::new();
        let mut products = Vec::new();
        for (name, amount) in [("A", "1"), ("B", "20"), ("C", "300")] {
            let id = shop.add_customer(name, json!({})).await;
            shop.record_payment(Party::Customer(id), "opening_balance", amount).await.unwrap();
            customers.push(id);
            products.push(shop.create_product(name, "1", amount).await);
        }
        let other = shop.add_till().await;
        for (till, (survivor, duplicate)) in [(&shop.till, (0, 1)), (&other, other_merge)] {
            customers::merge_customers(till, customers[survivor], customers[duplicate]).await.unwrap();
            catalog::merge_products(till, products[survivor], products[duplicate]).await.unwrap();
        }
        shop.sync_with(&other).await;
        let listed = customers::list_customers(&shop, "", CustomerFilter::All, 0, 10).await.unwrap().customers;
        assert_eq!(listed.iter().map(|view| view.due.0).sum::<i64>(), 32_100, "{other_merge:?}");
        assert_eq!(
            customers::get_customer(&shop, customers[0]).await,
            customers::get_customer(&shop, customers[1]).await
        );
        let listed = catalog::list_products(&shop, &form!({}), 0, 10).await.unwrap().products;
        assert_eq!(listed.iter().filter_map(|listed| listed.view.stock).sum::<Quantity>().0, 321_000);
        assert!(listed.iter().all(|listed| !listed.view.product.archived));
        assert_eq!(
            shop.enter_item("A").await.lines[0].product,
            shop.enter_item("B").await.lines.last().unwrap().product
        );
        maintenance::rebuild_projections(shop.store()).await.unwrap();
        assert_eq!(
            maintenance::dump_projections(shop.store()).await,
            maintenance::dump_projections(other.store()).await
        );
    }
}
