//! Servers and tills that are restored from a copy of their files.

use std::collections::HashSet;

use roshid_server::PolicyChange;
use roshid_sync::status;
use roshid_tests::{SHOP, TillTestExt, wait_until};
use roshid_till::shifts;

use crate::shop::{Shop, compute_rice_totals, sell_rice};

async fn count_logged_records(shop: &Shop) -> usize {
    shop.server.get_shop(SHOP).await.expect("the shop").record_count as usize
}

#[tokio::test]
async fn a_server_restored_to_100_of_120_records_is_refilled_to_125_automatically() {
    let mut shop = Shop::open().await;
    let other = shop.add_till().await;
    shifts::open_shift(&other, other.generate_uuid(), "").await.unwrap();
    other.sync_fully().await;
    let early_sale_count = sell_rice(&shop.till, 100 - count_logged_records(&shop).await).await.len() as i64;
    shop.till.sync_fully().await;
    let copy = shop.server.copy_data().await;
    sell_rice(&shop.till, 10).await;
    shop.till.sync_fully().await;
    sell_rice(&other, 10).await;
    other.sync_fully().await;
    assert_eq!(status::get_sync_state(other.sync_client()).await.unwrap().pulled, 120);

    shop.server.restore(&copy).await;
    sell_rice(&shop.till, 15).await;
    let _first = shop.till.spawn_sync_loop();
    wait_until("the first till refills it", async || count_logged_records(&shop).await == 125).await;
    let _second = other.spawn_sync_loop();
    let expected = compute_rice_totals(early_sale_count + 35);
    wait_until("all three have everything", async || {
        [shop.server.get_sales_totals().await, shop.till.get_sales_totals().await, other.get_sales_totals().await]
            == [expected; 3]
    })
    .await;
    assert_eq!(shop.till.dump_active_projections().await, other.dump_active_projections().await);
}

#[tokio::test]
async fn refilled_records_bypass_the_plan_and_stock_limits() {
    let mut shop = Shop::open().await;
    let copy = shop.server.copy_data().await;
    shop.till.create_sale("OIL", 2).await;
    shop.till.sync_fully().await;
    shop.server.restore(&copy).await;
    let strict = PolicyChange { sale_limit: Some(Some(0)), refuse_oversell: Some(true), frozen: None };
    shop.server.change_policy(strict).await;
    shop.assert_converged(&[], (1, 71_000)).await;
}

#[tokio::test]
async fn a_till_restored_at_receipt_100_gets_101_to_115_back_and_issues_no_number_twice() {
    let mut shop = Shop::open().await;
    let mut numbers = sell_rice(&shop.till, 100).await;
    let copy = shop.till.copy_data().await;
    numbers.extend(sell_rice(&shop.till, 15).await);
    assert_eq!(numbers[114], "A1-000115", "a restart alone keeps the series");
    shop.till.sync_fully().await;

    shop.till.restore(&copy).await;
    assert_eq!(shop.till.get_sales_totals().await, compute_rice_totals(100));
    numbers.extend(sell_rice(&shop.till, 3).await);
    shop.assert_converged(&[], compute_rice_totals(118)).await;
    numbers.extend(sell_rice(&shop.till, 1).await);
    assert_eq!(numbers.iter().collect::<HashSet<_>>().len(), 119);
}

#[tokio::test]
async fn a_till_and_a_copy_of_it_both_sell_with_unique_receipt_numbers() {
    let mut shop = Shop::open().await;
    let mut numbers = sell_rice(&shop.till, 2).await;
    let mut cloned_till = shop.add_till().await;
    cloned_till.restore(&shop.till.copy_data().await).await;
    for till in [&shop.till, &cloned_till] {
        numbers.extend(sell_rice(till, 2).await);
    }
    assert_eq!(numbers.iter().collect::<HashSet<_>>().len(), 6);
    shop.assert_converged(&[&cloned_till], compute_rice_totals(6)).await;
}
