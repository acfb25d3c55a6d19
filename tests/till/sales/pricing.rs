//! Prices, tax, discounts and tenders, from item entry to the reports.

use roshid_documents::Language::{Bn, En};
use roshid_domain::country::build_country_settings;
use roshid_domain::{ErrorCode, Money, Quantity};
use roshid_tests::{TillTestExt, build_single_tender};
use roshid_till::reports::{self, Period, ReportKind};
use roshid_till::{catalog, sales, shifts};
use serde_json::json;

use crate::forms::{build_change, build_tenders, form};
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

#[tokio::test]
async fn a_discounted_line_is_the_same_in_the_cart_the_receipt_and_the_report() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "2.30", json!({})).await;
    shop.enter_item("TEA").await;
    let cart = shop.edit_line(0, "discount", "5%").await.unwrap();
    assert_eq!((cart.lines[0].amount.0, cart.totals.total.0), (219, 219));
    let paid = shop.pay_in_full("cash").await;
    assert!(shop.get_document_text(paid.uuid, En).await.contains("2.19"));
    let report = reports::get_report(&shop, ReportKind::Product, Period::default(), En, 10).await.unwrap();
    assert_eq!(report.rows[0].values[..3], [Some(1000), Some(219), Some(11)]);
}

#[tokio::test]
async fn tax_is_rounded_once_for_each_rate_and_after_discounts() {
    let added = false;
    let included = true;
    let four_lines = vec![("4", "1.48", "21"), ("1", "1.52", "21"), ("1", "1.54", "21"), ("1", "0.39", "21")];
    let cases = [
        (added, four_lines, "", vec![197], 1134),
        (included, vec![("1", "28.90", "22"), ("1", "1.25", "10")], "", vec![11, 521], 3015),
        (included, vec![("1", "8.01", "20")], "", vec![134], 801),
        (added, vec![("1", "6.00", "9.75")], "", vec![59], 659),
        (added, vec![("1", "100.00", "15")], "10%", vec![1350], 10_350),
        (included, vec![("1", "1300.00", "15")], "100%", vec![0], 0),
        (added, vec![("1", "10.00", "0"), ("1", "20.00", "")], "", vec![100], 3100),
    ];
    let shop = Shop::new().await;
    let mut tax_total = 0;
    for (case, (tax_included, lines, discount, taxes, total)) in cases.into_iter().enumerate() {
        shop.save_settings(json!({ "tax_included": tax_included, "tax_rate": "5" })).await;
        for (line, (quantity, price, rate)) in lines.into_iter().enumerate() {
            shop.add_product(&format!("P{case}{line}"), price, json!({ "tax_rate": rate })).await;
            shop.enter_item(&format!("{quantity}*P{case}{line}")).await;
        }
        let totals = sales::change_cart(&shop, build_change("discount", discount)).await.unwrap().totals;
        assert_eq!(totals.taxes.iter().map(|rate_total| rate_total.tax.0).collect::<Vec<_>>(), taxes, "case {case}");
        assert_eq!(shop.pay_in_full("cash").await.total.0, total, "case {case}");
        tax_total += taxes.iter().sum::<i64>();
        assert_eq!(reports::get_summary(&shop, Period::default()).await.unwrap().tax.0, tax_total);
    }
    shop.sync_fully().await;
    assert_eq!(shop.server.get_sales_totals().await, shop.get_sales_totals().await);
}

#[tokio::test]
async fn only_the_cash_part_is_rounded_and_a_quote_changes_nothing() {
    let shop = Shop::new().await;
    shop.save_settings(json!({ "cash_step": "0.05" })).await;
    shop.add_product("TEA", "10.23", json!({})).await;
    shop.enter_item("TEA").await;
    let split = build_tenders(&[("card", "5.00"), ("cash", "10.00")]);
    let quote = sales::quote_checkout(&shop, &split).await.unwrap();
    assert_eq!((quote.settlement.rounding.0, quote.settlement.change.0), (2, 475));
    sales::quote_checkout(&shop, &build_tenders(&[("card", "5.00"), ("cash", "10.00"), ("card", "0.01")]))
        .await
        .unwrap();
    assert_eq!(sales::quote_checkout(&shop, &split).await.unwrap(), quote);
    assert_eq!(shop.pay_with(&split).await.unwrap().change.0, 475);
    assert_eq!(shop.get_expected_cash().await, 525);
}

#[tokio::test]
async fn change_is_deducted_from_the_cash_tender_and_an_invalid_payment_keeps_the_cart() {
    let shop = Shop::new().await;
    shop.add_product("OIL", "150", json!({})).await;
    let cart = shop.enter_item("OIL").await;
    for (method, amount, code) in [
        ("cash", "149.99", ErrorCode::Underpaid),
        ("card", "150.01", ErrorCode::Overpaid),
        ("cheque", "", ErrorCode::UnknownTender),
        ("exchange", "", ErrorCode::UnknownTender),
        ("credit", "", ErrorCode::CustomerRequired),
        ("cash", "-200", ErrorCode::AmountOutOfRange),
        ("cash", "8941100500019", ErrorCode::AmountOutOfRange),
        ("cash", "lots", ErrorCode::NotANumber),
    ] {
        assert_eq!(get_error_code(shop.pay_with(&build_tenders(&[(method, amount)])).await), code, "{method} {amount}");
        assert_eq!(sales::get_cart(&shop).await.unwrap(), cart);
    }
    let paid = shop.pay_with(&build_tenders(&[("card", "100"), ("cash", "60")])).await.unwrap();
    assert_eq!((paid.change.0, &*paid.number), (1000, "A1-000001"));
    let report =
        shifts::get_shift_report(&shop, shifts::get_open_shift(&shop).await.unwrap().unwrap().uuid).await.unwrap();
    let net_amounts: Vec<_> = report.tenders.iter().map(|tender| (&*tender.method, tender.net.0)).collect();
    assert_eq!(net_amounts, [("cash", 5000), ("card", 10_000)]);
}

#[tokio::test]
async fn paying_a_cart_twice_makes_one_sale_and_leaves_the_next_cart_unchanged() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "12", json!({})).await;
    let cart = shop.enter_item("TEA").await.uuid;
    let cash = build_single_tender("cash");
    let (first, second) = tokio::join!(sales::pay_cart(&shop, cart, &cash), sales::pay_cart(&shop, cart, &cash));
    assert_eq!(first, second);
    let next = shop.enter_item("2*TEA").await;
    assert_eq!(sales::pay_cart(&shop, cart, &cash).await, first);
    assert_eq!(get_error_code(sales::change_line(&shop, cart, 0, build_change("step", 1)).await), ErrorCode::CartGone);
    assert_eq!(
        (shop.get_sales_totals().await, shop.get_expected_cash().await, sales::get_cart(&shop).await.unwrap()),
        ((1, 1200), 1200, next)
    );
}

#[tokio::test]
async fn a_line_entered_by_amount_costs_exactly_that_amount() {
    let shop = Shop::new().await;
    let lentils = shop.add_product("DAL", "135", json!({ "unit": "kilogram", "stock": "10" })).await;
    assert_eq!(shop.enter_item("dal=50").await.lines[0].quantity, Quantity(370));
    assert_eq!(shop.pay_in_full("cash").await.total, Money(5000));
    assert_eq!(shop.get_stock(lentils).await, Some(9630));
}

#[tokio::test]
async fn setting_the_total_creates_an_order_discount() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "256", json!({})).await;
    shop.enter_item("2*RICE").await;
    assert_eq!(
        get_error_code(sales::change_cart(&shop, build_change("total", "600")).await),
        ErrorCode::AmountOutOfRange
    );
    assert_eq!(sales::change_cart(&shop, build_change("total", "500")).await.unwrap().totals.order_discount.0, 1200);
    assert_eq!(shop.pay_in_full("cash").await.total.0, 50_000);
    assert_eq!(reports::get_summary(&shop, Period::default()).await.unwrap().discounts.0, 1200);
}

#[tokio::test]
async fn taka_are_grouped_in_lakhs_and_typed_in_either_script() {
    let shop = Shop::new().await;
    shop.add_product("LAND", "12345678.5", json!({})).await;
    let paid = shop.create_sale("LAND", 1).await;
    assert!(shop.get_document_text(paid.uuid, En).await.contains("৳1,23,45,678.50"));
    assert!(shop.get_document_text(paid.uuid, Bn).await.contains("৳১,২৩,৪৫,৬৭৮.৫০"));
    shop.add_product("PEN", "১২৩", json!({})).await;
    assert_eq!(shop.enter_item("১২৩*PEN").await.totals.total.0, 123 * 12_300);
}

#[tokio::test]
async fn currencies_with_no_decimals_and_with_three_work_throughout() {
    for (country, price, overprecise_price, tendered, total, change, formatted_total) in
        [("JP", "333", "333.5", "1000", 500, 500, "500"), ("KW", "1.235", "1.2355", "2", 1853, 145, "1.853")]
    {
        let shop = Shop::with_settings(&build_country_settings("Abroad", country).unwrap()).await;
        let result = catalog::save_product(
            &shop,
            shop.generate_uuid(),
            None,
            form!({ "name": "Tea", "price": overprecise_price }),
        )
        .await;
        assert_eq!(get_error_code(result), ErrorCode::TooManyDecimals);
        shop.add_product("TEA", price, json!({})).await;
        shop.enter_item("1.5*TEA").await;
        let paid = shop.pay_with(&build_tenders(&[("cash", tendered)])).await.unwrap();
        assert_eq!((paid.total.0, paid.change.0), (total, change));
        assert!(shop.get_document_text(paid.uuid, En).await.contains(&format!("{formatted_total}\n")));
        shop.refund_line(paid.uuid, 0, "1.5").await.unwrap();
        assert_eq!(shop.get_expected_cash().await, 0);
        shop.sync_fully().await;
    }
}

#[tokio::test]
async fn a_repeated_tender_reference_causes_a_warning() {
    let shop = Shop::with_settings(&build_country_settings("Mudi", "BD").unwrap()).await;
    shop.add_product("TEA", "12", json!({})).await;
    for (reference, repeated) in [("TX9A", 0), ("TX9B", 0), (" tx৯a", 1)] {
        shop.enter_item("TEA").await;
        let wallet = [form!({ "method": "bkash", "reference": reference })];
        assert_eq!(sales::quote_checkout(&shop, &wallet).await.unwrap().repeated_references.len(), repeated);
        shop.pay_with(&wallet).await.unwrap();
    }
}
