//! Editing and parking carts, and repeated submission of forms.

use roshid_domain::ErrorCode;
use roshid_domain::records::Party;
use roshid_store::maintenance;
use roshid_tests::TillTestExt;
use roshid_till::sales::{self, AddItemResult, CartChange};
use roshid_till::{catalog, inventory, reports, returns, settings, staff};
use serde_json::json;

use crate::forms::{build_change, build_movement, build_payment, build_return_form, build_staff_form, form};
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

#[tokio::test]
async fn a_box_a_strip_and_a_tablet_share_one_stock() {
    let shop = Shop::new().await;
    let tablet = shop.add_product("TAB", "2", json!({ "stock": "250" })).await;
    let strip = shop.add_product("STRIP", "18", json!({ "pack": { "of": tablet, "size": "10" } })).await;
    let carton = shop.add_product("BOX", "170", json!({ "pack": { "of": strip, "size": "10" } })).await;
    for text in ["2*BOX", "3*STRIP", "20*TAB"] {
        assert!(shop.enter_item(text).await.lines.iter().all(|line| !line.exceeds_stock));
    }
    assert!(shop.enter_item("TAB").await.lines[2].exceeds_stock);
    let paid = shop.pay_in_full("cash").await;
    shop.refund_line(paid.uuid, 0, "1").await.unwrap();
    let levels = [shop.get_stock(tablet).await, shop.get_stock(strip).await, shop.get_stock(carton).await];
    assert_eq!(levels, [Some(99_000), Some(9900), Some(990)]);
    let cyclic_pack = catalog::save_product(
        &shop,
        shop.generate_uuid(),
        Some(tablet),
        form!({ "pack": { "of": carton, "size": "2" } }),
    );
    assert_eq!(get_error_code(cyclic_pack.await), ErrorCode::Invalid);
}

#[tokio::test]
async fn an_open_price_is_prompted_for_and_is_not_a_discount() {
    let shop = Shop::new().await;
    let veg = shop.add_product("VEG", "", json!({})).await;
    let Ok(AddItemResult::NeedsPrice { mut quantity_input, .. }) =
        sales::submit_item_entry(&shop, "2*VEG", false).await
    else {
        panic!("expected NeedsPrice")
    };
    quantity_input.price = Some("30".into());
    sales::add_product(&shop, veg, quantity_input).await.unwrap();
    shop.enter_item("VEG=45").await;
    shop.edit_line(1, "price", "40").await.unwrap();
    assert_eq!(shop.pay_in_full("cash").await.total.0, 10_000);
    assert_eq!(reports::get_summary(&shop, form!({})).await.unwrap().discounts.0, 0);
}

#[tokio::test]
async fn an_invalid_change_is_rejected_and_leaves_the_cart_unchanged() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "12", json!({})).await;
    let cart = shop.enter_item("TEA").await;
    for (change_type, value, code) in [
        ("quantity", "0", ErrorCode::QuantityOutOfRange),
        ("quantity", "-1", ErrorCode::QuantityOutOfRange),
        ("quantity", "8941100500019", ErrorCode::QuantityOutOfRange),
        ("quantity", "0.0001", ErrorCode::TooManyDecimals),
        ("amount", "0", ErrorCode::QuantityOutOfRange),
        ("price", "99999999999999999999", ErrorCode::AmountOutOfRange),
        ("discount", "12.01", ErrorCode::DiscountTooLarge),
        ("discount", "101%", ErrorCode::AmountOutOfRange),
        ("note", &"x".repeat(100_000), ErrorCode::TextTooLong),
    ] {
        assert_eq!(get_error_code(shop.edit_line(0, change_type, value).await), code, "{change_type}");
    }
    assert_eq!(get_error_code(shop.edit_line(1, "remove", "").await), ErrorCode::CartGone);
    assert_eq!(
        get_error_code(sales::submit_item_entry(&shop, "100000*TEA", false).await),
        ErrorCode::QuantityOutOfRange
    );
    assert_eq!(
        get_error_code(sales::change_line(&shop, cart.uuid, 0, build_change("step", i32::MAX)).await),
        ErrorCode::QuantityOutOfRange
    );
    for input in ["", " ", "3*", "=50", "*"] {
        assert_eq!(sales::submit_item_entry(&shop, input, false).await, Ok(AddItemResult::NoMatch), "{input:?}");
    }
    assert_eq!(sales::get_cart(&shop).await.unwrap(), cart);
}

#[tokio::test]
async fn open_and_parked_carts_survive_a_restart() {
    let mut shop = Shop::new().await;
    shop.add_product("TEA", "12", json!({})).await;
    shop.enter_item("3*TEA").await;
    let parked = sales::change_cart(&shop, build_change("note", "blue shirt")).await.unwrap();
    assert!(sales::change_cart(&shop, CartChange::Park).await.unwrap().lines.is_empty());
    let open = shop.enter_item("TEA").await;
    shop.till.restart(|_| ()).await;
    assert_eq!(sales::get_cart(&shop).await.unwrap(), open);
    let recalled = sales::change_cart(&shop, CartChange::Recall(parked.uuid)).await.unwrap();
    assert_eq!((recalled.lines, recalled.note), (parked.lines, parked.note));
    assert_eq!(shop.pay_in_full("cash").await.uuid, parked.uuid);
    assert_eq!(get_error_code(sales::change_cart(&shop, CartChange::Recall(parked.uuid)).await), ErrorCode::CartGone);
    assert_eq!(
        sales::list_parked_carts(&shop).await.unwrap().iter().map(|cart| cart.uuid).collect::<Vec<_>>(),
        [open.uuid]
    );
}

#[tokio::test]
async fn every_change_that_lowers_a_carts_total_is_audited() {
    let shop = Shop::new().await;
    let tea = shop.add_product("TEA", "10", json!({})).await;
    shop.enter_item("5*TEA").await;
    for (change_type, value) in
        [("quantity", "6"), ("quantity", "4"), ("price", "9"), ("discount", "6"), ("remove", "")]
    {
        shop.edit_line(0, change_type, value).await.unwrap();
    }
    sales::add_product(&shop, tea, form!({ "price": "7" })).await.unwrap();
    sales::change_cart(&shop, CartChange::Clear).await.unwrap();
    let expected = [
        "QuantityLowered TEA 2000",
        "PriceOverridden TEA 400",
        "Discounted TEA 600",
        "LineRemoved TEA 3000",
        "PriceOverridden TEA 300",
        "CartCleared  700",
    ];
    assert_eq!(shop.list_audit_entries().await, expected);
}

#[tokio::test]
async fn every_form_is_idempotent() {
    let shop = Shop::new().await;
    let tea = shop.add_product("TEA", "10", json!({})).await;
    let customer = shop.add_customer("Karim", json!({})).await;
    macro_rules! assert_idempotent {
        ($($command:ident)::+($($argument:expr),*)) => {{
            let uuid = shop.generate_uuid();
            let first = $($command)::+(&shop, uuid, $($argument),*).await.unwrap();
            let projections = maintenance::dump_projections(shop.store()).await;
            assert_eq!($($command)::+(&shop, uuid, $($argument),*).await, Ok(first), stringify!($($command)::+));
            assert_eq!(maintenance::dump_projections(shop.store()).await, projections, stringify!($($command)::+));
            uuid
        }};
    }
    let opening = assert_idempotent!(roshid_till::shifts::open_shift("100"));
    let sale = shop.create_sale("TEA", 5).await.uuid;
    assert_idempotent!(roshid_till::returns::record_refund(&build_return_form(sale, 0, "1")));
    assert_idempotent!(roshid_till::returns::correct_tender(
        &form!({ "sale": sale, "from": "cash", "to": "card", "amount": "10", "reference": "" })
    ));
    assert_idempotent!(roshid_till::accounts::record_payment(&form!(build_payment(
        Party::Customer(customer),
        "repayment",
        "5"
    ))));
    assert_idempotent!(roshid_till::shifts::move_cash(
        &form!({ "into_drawer": true, "amount": "5", "reason": "bank", "note": "" })
    ));
    assert_idempotent!(roshid_till::inventory::record_movement(&form!(build_movement("received", tea, "10", "7"))));
    inventory::change_count(&shop, form!({ "type": "scan", "code": "TEA" })).await.unwrap();
    assert_idempotent!(roshid_till::inventory::finish_count());
    assert_idempotent!(roshid_till::catalog::save_product(
        None,
        form!({ "name": "Salt", "sku": "SALT", "price": "3", "stock": "4" })
    ));
    assert_idempotent!(roshid_till::customers::save_customer(None, form!({ "name": "Rahim" })));
    assert_idempotent!(roshid_till::suppliers::save_supplier(None, form!({ "name": "Wholesale" })));
    assert_idempotent!(roshid_till::sales::add_unknown_product("555000", "Gum", form!({ "price": "2" })));
    assert_idempotent!(roshid_till::shifts::close_shift(&form!({ "denominations": [], "loose": "140" }), ""));
    assert_eq!(
        get_error_code(returns::record_refund(&shop, opening, &build_return_form(sale, 0, "1")).await),
        ErrorCode::UuidReused
    );
    let uuid_of_staff_form = shop.generate_uuid();
    for _ in 0..2 {
        staff::save_staff(&shop, uuid_of_staff_form, None, form!(build_staff_form("Owner", "owner", "1111")))
            .await
            .unwrap();
    }
    assert_eq!(settings::get_overview(&shop).await.unwrap().staff.len(), 1);
    shop.sync_fully().await;
}
