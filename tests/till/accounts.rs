//! Customers' accounts: credit, limits, advances, write-offs and statements.

use roshid_documents::Language::En;
use roshid_domain::records::Party;
use roshid_domain::{ErrorCode, Money};
use roshid_tests::{DAY, build_single_tender};
use roshid_till::customers::{self};
use roshid_till::reports::{self, Period, ReportKind};
use roshid_till::{accounts, data_issues, sales};
use serde_json::json;

use crate::forms::{build_change, build_tenders};
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

#[tokio::test]
async fn a_partial_payments_receipt_shows_the_previous_due_the_credit_and_the_new_due() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    shop.record_payment(Party::Customer(customer), "opening_balance", "215").await.unwrap();
    shop.enter_item("RICE").await;
    sales::change_cart(&shop, build_change("customer", customer)).await.unwrap();
    let paid = shop.pay_with(&build_tenders(&[("cash", "30"), ("credit", "")])).await.unwrap();
    assert_eq!((paid.new_due, shop.get_expected_cash().await), (Some(Money(28_500)), 3000));
    let document = shop.get_document_text(paid.uuid, En).await;
    assert!(["215.00", "70.00", "285.00"].iter().all(|amount| document.contains(amount)), "{document}");
}

#[tokio::test]
async fn a_statement_has_running_balances_through_an_advance_and_a_write_off() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    let party = Party::Customer(customer);
    shop.record_payment(party, "repayment", "150").await.unwrap();
    assert_eq!(customers::get_receivables_total(&shop).await.unwrap().customers, 0);
    shop.sell_on_credit(customer, "RICE").await;
    shop.record_payment(party, "pay_back", "20").await.unwrap();
    shop.sell_on_credit(customer, "RICE").await;
    for (purpose, amount) in [("write_off", "70.01"), ("repayment", "0"), ("repayment", "-5")] {
        assert_eq!(get_error_code(shop.record_payment(party, purpose, amount).await), ErrorCode::AmountOutOfRange);
    }
    shop.record_payment(party, "write_off", "60").await.unwrap();
    let statement = accounts::get_statement(&shop, party, 10).await.unwrap();
    assert_eq!(
        statement.entries.iter().map(|entry| entry.balance.0 / 100).collect::<Vec<_>>(),
        [-150, -50, -30, 70, 10]
    );
    let latest = accounts::get_statement(&shop, party, 2).await.unwrap();
    assert_eq!((latest.brought_forward.0, latest.has_more, latest.due.0), (-3000, true, 1000));
    assert_eq!(
        (customers::get_receivables_total(&shop).await.unwrap().amount.0, shop.get_expected_cash().await),
        (1000, 13_000)
    );
}

#[tokio::test]
async fn credit_given_on_two_offline_tills_adds_up() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let customer = shop.add_customer("Karim", json!({ "credit_limit": "120" })).await;
    let other = shop.add_till().await;
    shop.sell_on_credit(customer, "RICE").await;
    other.sell_on_credit(customer, "RICE").await;
    other.record_payment(Party::Customer(customer), "repayment", "50").await.unwrap();
    shop.sync_with(&other).await;
    assert_eq!((shop.get_due(customer).await, other.get_due(customer).await), (15_000, 15_000));
    assert_eq!(data_issues::list_data_issues(&shop).await.unwrap().over_limit[0].id, customer);
    shop.enter_item("RICE").await;
    sales::change_cart(&shop, build_change("customer", customer)).await.unwrap();
    assert!(sales::quote_checkout(&shop, &build_single_tender("credit")).await.unwrap().over_limit);
    assert!(!sales::quote_checkout(&shop, &build_single_tender("cash")).await.unwrap().over_limit);
    shop.record_payment(Party::Customer(customer), "repayment", "30").await.unwrap();
    assert_eq!(data_issues::list_data_issues(&shop).await.unwrap().over_limit, []);
}

#[tokio::test]
async fn repayments_settle_the_oldest_debt_first() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    for (text, days) in [("4*RICE", 30), ("3*RICE", 30), ("2*RICE", 30), ("RICE", 10)] {
        shop.sell_on_credit(customer, text).await;
        shop.advance_clocks(days * DAY);
    }
    shop.record_payment(Party::Customer(customer), "repayment", "350").await.unwrap();
    let report = reports::get_report(&shop, ReportKind::CustomerDues, Period::default(), En, 10).await.unwrap();
    assert_eq!(report.rows[0].values, [650, 100, 200, 300, 50].map(|taka| Some(taka * 100)));
}

#[tokio::test]
async fn settling_in_cash_is_rounded_and_leaves_nothing_on_the_account() {
    let shop = Shop::new().await;
    shop.save_settings(json!({ "cash_step": "1" })).await;
    shop.add_product("RICE", "97.50", json!({})).await;
    shop.add_product("DAL", "30.30", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    for (sku, input, cash_amount, due) in
        [("RICE", "97.50", 9800, 0), ("RICE", "98", 9800, 0), ("DAL", "30", 3000, 0), ("DAL", "31", 3100, -70)]
    {
        shop.sell_on_credit(customer, sku).await;
        let before = shop.get_expected_cash().await;
        let payment = shop.record_payment(Party::Customer(customer), "repayment", input).await.unwrap();
        assert_eq!(
            (payment.amount.0, shop.get_expected_cash().await - before, shop.get_due(customer).await),
            (cash_amount, cash_amount, due)
        );
        assert_eq!(shop.get_document_text(payment.uuid, En).await.contains("Rounding"), due == 0);
    }
    let before = shop.get_expected_cash().await;
    shop.record_payment(Party::Customer(customer), "pay_back", "0.70").await.unwrap();
    assert_eq!((shop.get_expected_cash().await - before, shop.get_due(customer).await), (-100, 0));
}
