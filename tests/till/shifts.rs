//! Shifts, business dates, and clocks that are wrong.

use roshid_domain::ErrorCode;
use roshid_domain::records::Party;
use roshid_sync::status;
use roshid_tests::{DAY, MINUTE, TillTestExt};
use roshid_till::{reports, shifts, suppliers};
use serde_json::json;

use crate::forms::form;
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

#[tokio::test]
async fn a_shift_closed_offline_holds_its_synced_and_its_waiting_sales_everywhere() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "10", json!({})).await;
    let shift = shop.generate_uuid();
    shifts::open_shift(&shop, shift, "100").await.unwrap();
    assert_eq!(get_error_code(shifts::open_shift(&shop, shop.generate_uuid(), "5").await), ErrorCode::ShiftAlreadyOpen);
    shop.create_sale("TEA", 3).await;
    let other = shop.add_till().await;
    shop.create_sale("TEA", 2).await;
    let count = form!({ "denominations": [{ "denomination": 5000, "count": "২" }], "loose": "48" });
    let report = shifts::close_shift(&shop, shop.generate_uuid(), &count, "").await.unwrap();
    assert_eq!(
        (report.sales, report.expected_cash.0, report.closing.as_ref().unwrap().difference.0),
        (2, 15_000, -200)
    );
    assert_eq!(
        get_error_code(shifts::close_shift(&shop, shop.generate_uuid(), &count, "").await),
        ErrorCode::NoOpenShift
    );
    shop.create_sale("TEA", 1).await;
    shop.sync_with(&other).await;
    assert_eq!(shifts::get_shift_report(&other, shift).await, Ok(report));
    let past = shifts::list_shifts(&other, 0, 10).await.unwrap();
    assert_eq!(past.iter().map(|shift| shift.difference.map(|money| money.0)).collect::<Vec<_>>(), [None, Some(-200)]);
}

#[tokio::test]
async fn expected_cash_includes_every_kind_of_cash_movement() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "10", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    let supplier = Party::Supplier(
        suppliers::save_supplier(&shop, shop.generate_uuid(), None, form!({ "name": "Mill" })).await.unwrap(),
    );
    shifts::open_shift(&shop, shop.generate_uuid(), "500").await.unwrap();
    let sale = shop.create_sale("TEA", 10).await.uuid;
    shop.refund_line(sale, 0, "1").await.unwrap();
    shop.sell_on_credit(customer, "5*TEA").await;
    shop.record_payment(Party::Customer(customer), "repayment", "30").await.unwrap();
    shop.record_payment(supplier, "repayment", "200").await.unwrap();
    for (into_drawer, amount, reason) in [(false, "15", "expense"), (true, "7", "owner")] {
        let form = form!({ "into_drawer": into_drawer, "amount": amount, "reason": reason, "note": "" });
        shifts::move_cash(&shop, shop.generate_uuid(), &form).await.unwrap();
    }
    assert_eq!(shop.get_expected_cash().await, (500 + 100 - 10 + 30 - 200 - 15 + 7) * 100);
    let fractional_count = form!({ "denominations": [{ "denomination": 100, "count": "1.5" }], "loose": "" });
    assert_eq!(
        get_error_code(shifts::close_shift(&shop, shop.generate_uuid(), &fractional_count, "").await),
        ErrorCode::QuantityOutOfRange
    );
    shifts::close_shift(&shop, shop.generate_uuid(), &form!({ "denominations": [], "loose": "412" }), "")
        .await
        .unwrap();
    assert_eq!(shifts::list_shifts(&shop, 0, 1).await.unwrap()[0].difference.map(|money| money.0), Some(0));
}

#[tokio::test]
async fn the_business_date_is_in_the_shops_timezone() {
    let shop = Shop::new().await;
    shop.save_settings(json!({ "timezone": "America/Regina" })).await;
    shop.add_product("TEA", "10", json!({})).await;
    let time = chrono::DateTime::parse_from_rfc3339("2061-03-02T01:30:00Z").unwrap().timestamp_millis();
    shop.clock.advance(time - roshid_outbox::Clock::now(&*shop.clock));
    shop.create_sale("TEA", 1).await;
    for (date, sales) in [("2061-03-01", 1), ("2061-03-02", 0)] {
        assert_eq!(reports::get_summary(&shop, form!({ "from": date, "to": date })).await.unwrap().sales, sales);
    }
}

#[tokio::test]
async fn a_clock_that_jumps_back_causes_a_warning_and_corrupts_nothing() {
    let shop = Shop::new().await;
    let tea = shop.add_product("TEA", "10", json!({})).await;
    shop.create_sale("TEA", 1).await;
    let other = shop.add_till().await;
    assert_eq!(status::get_sync_state(shop.sync_client()).await.unwrap().clock.wrong_by, None);
    shop.clock.shift(-3 * DAY);
    assert!(status::get_sync_state(shop.sync_client()).await.unwrap().clock.wrong_by.is_some());
    shop.change_product(tea, form!({ "price": "11" })).await;
    assert_eq!(shop.create_sale("TEA", 1).await.number, "A1-000002");
    shop.sync_with(&other).await;
    let clock_error = status::get_sync_state(shop.sync_client()).await.unwrap().clock.wrong_by;
    assert!(clock_error.is_some_and(|error| (error.abs() - 3 * DAY).abs() < 10 * MINUTE));
    assert_eq!((other.create_sale("TEA", 1).await.total.0, shop.get_expected_cash().await), (1100, 2100));
}

#[tokio::test]
async fn counts_and_sales_keep_their_order_when_the_clock_is_set_back() {
    let shop = Shop::new().await;
    let tea = shop.add_product("TEA", "10", json!({ "stock": "10" })).await;
    shop.clock.shift(-DAY);
    shop.create_sale("TEA", 3).await;
    assert_eq!(shop.get_stock(tea).await, Some(7000));
    shop.clock.shift(-DAY);
    shop.change_product(tea, form!({ "stock": "5" })).await;
    shop.create_sale("TEA", 1).await;
    assert_eq!(shop.add_till().await.get_stock(tea).await, Some(4000));
}
