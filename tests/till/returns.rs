//! Returns, exchanges and corrected tenders.

use roshid_documents::Language::En;
use roshid_domain::{ErrorCode, Money};
use roshid_tests::TillTestExt;
use roshid_till::catalog;
use roshid_till::reports::{self, Period, ReportKind};
use roshid_till::returns::{self, ReturnForm};
use roshid_till::sales::{self, CartChange};
use serde_json::json;

use crate::forms::{build_change, build_return_form, build_tenders, form};
use crate::shop::{Shop, get_error_code, list_tender_amounts};
use crate::till_actions::TillActions;

#[tokio::test]
async fn an_order_discount_is_refunded_in_shares_that_add_up() {
    let shop = Shop::new().await;
    for (sku, price) in [("A", "200"), ("B", "200"), ("C", "150")] {
        shop.add_product(sku, price, json!({})).await;
        shop.enter_item(sku).await;
    }
    sales::change_cart(&shop, build_change("discount", "70")).await.unwrap();
    let sale = shop.pay_in_full("cash").await.uuid;
    for (index, share) in [17_454, 17_455, 13_091].into_iter().enumerate() {
        assert_eq!(shop.refund_line(sale, index, "1").await.unwrap().change.0, share);
    }
    assert_eq!(shop.get_expected_cash().await, 0);
}

#[tokio::test]
async fn returns_one_by_one_add_up_to_what_was_paid() {
    for (settings, price, shares) in [
        (json!({ "tax_included": false, "tax_rate": "10.1" }), "32", [3523, 3524, 3523]),
        (json!({ "cash_step": "0.05" }), "0.98", [100, 95, 100]),
    ] {
        let shop = Shop::new().await;
        shop.save_settings(settings).await;
        shop.add_product("TEA", price, json!({})).await;
        let sale = shop.create_sale("TEA", 3).await.uuid;
        for share in shares {
            assert_eq!(shop.refund_line(sale, 0, "1").await.unwrap().change.0, share);
        }
        let summary = reports::get_summary(&shop, Period::default()).await.unwrap();
        assert_eq!((shop.get_expected_cash().await, summary.net.0, summary.tax.0), (0, 0, 0));
    }
}

#[tokio::test]
async fn no_command_returns_more_than_is_left() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "10", json!({})).await;
    let sale = shop.create_sale("TEA", 3).await.uuid;
    let refund = shop.refund_line(sale, 0, "2").await.unwrap().uuid;
    assert_eq!(get_error_code(shop.refund_line(sale, 0, "1.001").await), ErrorCode::OverRefund);
    assert_eq!(get_error_code(shop.refund_line(refund, 0, "2").await), ErrorCode::OverRefund);
    assert_eq!(get_error_code(shop.refund_line(sale, 0, "-1").await), ErrorCode::QuantityOutOfRange);
    assert_eq!(
        get_error_code(sales::change_cart(&shop, CartChange::Exchange(Some(build_return_form(sale, 0, "2")))).await),
        ErrorCode::OverRefund
    );
    let mut duplicated_lines = build_return_form(sale, 0, "1");
    duplicated_lines.lines.extend(duplicated_lines.lines.clone());
    assert_eq!(
        get_error_code(returns::record_refund(&shop, shop.generate_uuid(), &duplicated_lines).await),
        ErrorCode::Invalid
    );

    // The last unit is added to an exchange, and refunded before the exchange is paid.
    sales::change_cart(&shop, CartChange::Exchange(Some(build_return_form(sale, 0, "1")))).await.unwrap();
    shop.enter_item("TEA").await;
    shop.refund_line(sale, 0, "1").await.unwrap();
    assert_eq!(get_error_code(shop.pay_with(&[]).await), ErrorCode::OverRefund);
    assert_eq!(shop.get_expected_cash().await, 0);
}

#[tokio::test]
async fn returning_an_unpaid_credit_sale_lowers_the_debt_and_takes_no_cash() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    let sale = shop.sell_on_credit(customer, "2*RICE").await.uuid;
    let refund = shop.refund_line(sale, 0, "1").await.unwrap();
    assert_eq!((refund.change.0, refund.cash, refund.new_due), (0, false, Some(Money(10_000))));
    assert_eq!((shop.get_due(customer).await, shop.get_expected_cash().await), (10_000, 0));
}

#[tokio::test]
async fn an_exchange_does_not_convert_an_unpaid_credit_sale_into_cash() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    let sale = shop.sell_on_credit(customer, "2*RICE").await.uuid;
    sales::change_cart(&shop, CartChange::Exchange(Some(build_return_form(sale, 0, "2")))).await.unwrap();
    shop.enter_item("2*RICE").await;
    let exchanged = shop.pay_with(&[]).await.unwrap().uuid;
    for due in [10_000, 0] {
        shop.refund_line(exchanged, 0, "1").await.unwrap();
        assert_eq!((shop.get_due(customer).await, shop.get_expected_cash().await), (due, 0));
    }
}

#[tokio::test]
async fn a_refund_goes_to_the_original_tenders_and_spoiled_goods_are_not_restocked() {
    let shop = Shop::new().await;
    let rice = shop.add_product("RICE", "100", json!({ "stock": "10" })).await;
    shop.enter_item("3*RICE").await;
    let sale = shop.pay_with(&build_tenders(&[("card", "150"), ("cash", "200")])).await.unwrap().uuid;
    let mut spoiled = build_return_form(sale, 0, "2");
    spoiled.lines[0].restock = false;
    assert_eq!(
        list_tender_amounts(&returns::quote_refund(&shop, &spoiled).await.unwrap().paid_out),
        [("card", 15_000), ("cash", 5000)]
    );
    returns::record_refund(&shop, shop.generate_uuid(), &spoiled).await.unwrap();
    let to_card = ReturnForm { method: Some("card".into()), ..build_return_form(sale, 0, "1") };
    returns::record_refund(&shop, shop.generate_uuid(), &to_card).await.unwrap();
    assert_eq!((shop.get_stock(rice).await, shop.get_expected_cash().await), (Some(8000), 10_000));
}

#[tokio::test]
async fn an_exchange_settles_only_the_difference_on_one_receipt() {
    for (new_items, due, expected_change, drawer) in [("3*SOAP", 2000, 0, 12_000), ("SOAP", -6000, 6000, 4000)] {
        let shop = Shop::new().await;
        let rice = shop.add_product("RICE", "100", json!({ "stock": "10" })).await;
        shop.add_product("SOAP", "40", json!({})).await;
        let sale = shop.create_sale("RICE", 1).await.uuid;
        sales::change_cart(&shop, CartChange::Exchange(Some(build_return_form(sale, 0, "1")))).await.unwrap();
        assert_eq!(shop.enter_item(new_items).await.due.0, due);
        let paid = shop.pay_in_full("cash").await;
        assert_eq!(sales::pay_cart(&shop, paid.uuid, &[]).await.as_ref(), Ok(&paid));
        assert_eq!(
            (paid.change.0, shop.get_expected_cash().await, shop.get_stock(rice).await),
            (expected_change, drawer, Some(10_000))
        );
        let document = shop.get_document_text(paid.uuid, En).await;
        assert!(document.contains("RICE") && document.contains("SOAP"), "{document}");
        assert_eq!(reports::get_summary(&shop, Period::default()).await.unwrap().net.0, drawer);
        shop.sync_fully().await;
    }
}

#[tokio::test]
async fn a_corrected_tender_moves_the_money_and_later_refunds_follow_it() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let sale = shop.create_sale("RICE", 3).await.uuid;
    let customer = shop.add_customer("Karim", json!({})).await;
    let correct = async |to: &str, amount: &str, customer| {
        let form =
            form!({ "sale": sale, "from": "cash", "to": to, "amount": amount, "reference": "", "customer": customer });
        returns::correct_tender(&shop, shop.generate_uuid(), &form).await
    };
    assert_eq!(get_error_code(correct("card", "300.01", None).await), ErrorCode::AmountOutOfRange);
    assert_eq!(get_error_code(correct("credit", "100", None).await), ErrorCode::CustomerRequired);
    assert_eq!(get_error_code(correct("cash", "100", None).await), ErrorCode::Invalid);
    correct("credit", "100", Some(customer)).await.unwrap();
    correct("card", "", None).await.unwrap();
    assert_eq!((shop.get_expected_cash().await, shop.get_due(customer).await), (0, 10_000));
    assert_eq!(get_error_code(correct("card", "", None).await), ErrorCode::AmountOutOfRange);
    let paid_out = returns::quote_refund(&shop, &build_return_form(sale, 0, "2")).await.unwrap().paid_out;
    assert_eq!(list_tender_amounts(&paid_out), [("credit", 10_000), ("card", 10_000)]);
}

#[tokio::test]
async fn archiving_a_product_changes_no_reprint_refund_or_report() {
    let shop = Shop::new().await;
    let tea = shop.add_product("TEA", "10", json!({ "cost": "7" })).await;
    let sale = shop.create_sale("TEA", 2).await.uuid;
    let other = shop.add_till().await;
    let get_snapshot = async || {
        let report = reports::get_report(&other, ReportKind::Product, Period::default(), En, 10).await.unwrap();
        (
            other.get_document_text(sale, En).await,
            returns::quote_refund(&other, &build_return_form(sale, 0, "1")).await.unwrap(),
            report.rows,
        )
    };
    let before = get_snapshot().await;
    shop.change_product(tea, form!({ "archived": true, "price": "99", "cost": "50" })).await;
    shop.sync_with(&other).await;
    assert_eq!(get_snapshot().await, before);
    assert_eq!(catalog::search_products(&other, "TEA").await, Ok(Vec::new()));
    assert_eq!(other.refund_line(sale, 0, "2").await.unwrap().change.0, 2000);
}

#[tokio::test]
async fn a_refund_receipt_shows_the_discount_on_each_line() {
    let shop = Shop::new().await;
    shop.add_product("SOAP", "60", json!({})).await;
    shop.enter_item("3*SOAP").await;
    sales::change_cart(&shop, build_change("discount", "5%")).await.unwrap();
    let sale = shop.pay_in_full("cash").await.uuid;
    let refund = shop.refund_line(sale, 0, "3").await.unwrap().uuid;
    let document = shop.get_document_text(refund, En).await;
    assert!(document.contains("SOAP 171.00\n3 × 60.00\n9.00 off\n"), "{document}");
}
