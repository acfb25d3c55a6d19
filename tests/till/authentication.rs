//! PINs, approvals and the recovery code.

use roshid_domain::ErrorCode;
use roshid_domain::records::{Body, Role};
use roshid_tests::{DAY, MINUTE, TillTestExt, build_single_tender};
use roshid_till::{auth, customers, sales, settings, shifts, staff};
use serde_json::json;

use crate::forms::{build_change, build_staff_form, form};
use crate::shop::{Shop, create_staff, get_error_code};
use crate::till_actions::TillActions;

#[tokio::test]
async fn an_approval_covers_one_action_expires_and_ends_with_the_session() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "10", json!({})).await;
    let [owner, manager, cashier] = create_staff(&shop).await;
    auth::unlock(&shop, Some(cashier), "৩৩৩৩").await.unwrap();
    let sale = shop.create_sale("TEA", 5).await.uuid;
    let assert_approval_needed =
        async || assert_eq!(get_error_code(shop.refund_line(sale, 0, "1").await), ErrorCode::ApprovalNeeded);
    assert_eq!(get_error_code(auth::approve(&shop, cashier, "3333").await), ErrorCode::WrongPin);
    assert_eq!(get_error_code(auth::approve(&shop, manager, "3333").await), ErrorCode::WrongPin);
    assert_approval_needed().await;
    auth::approve(&shop, manager, "2222").await.unwrap();
    shop.refund_line(sale, 0, "1").await.unwrap();
    assert_approval_needed().await;
    auth::approve(&shop, manager, "2222").await.unwrap();
    shop.advance_clocks(MINUTE);
    assert_approval_needed().await;
    auth::approve(&shop, manager, "2222").await.unwrap();
    auth::unlock(&shop, Some(cashier), "3333").await.unwrap();
    assert_approval_needed().await;
    auth::unlock(&shop, Some(owner), "1111").await.unwrap();
    let refund = shop.list_records().await.pop().unwrap();
    assert!(
        matches!(refund.body, Body::Refund(body) if (refund.staff, body.approved_by) == (Some(cashier), Some(manager)))
    );
}

#[tokio::test]
async fn an_approved_discount_does_not_cover_the_next_one() {
    let shop = Shop::new().await;
    shop.add_product("SOAP", "40", json!({})).await;
    let radio = shop.add_product("RADIO", "4000", json!({})).await;
    let [_, manager, cashier] = create_staff(&shop).await;
    auth::unlock(&shop, Some(cashier), "3333").await.unwrap();
    shop.enter_item("SOAP").await;
    shop.edit_line(0, "discount", "10%").await.unwrap();
    assert_eq!(get_error_code(shop.edit_line(0, "discount", "100%").await), ErrorCode::ApprovalNeeded);
    auth::approve(&shop, manager, "2222").await.unwrap();
    shop.edit_line(0, "discount", "100%").await.unwrap();
    shop.enter_item("RADIO").await;
    for (change_type, value) in [("discount", "90%"), ("price", "400")] {
        assert_eq!(get_error_code(shop.edit_line(1, change_type, value).await), ErrorCode::ApprovalNeeded);
    }
    for (change_type, value) in [("discount", "90%"), ("total", "400")] {
        assert_eq!(
            get_error_code(sales::change_cart(&shop, build_change(change_type, value)).await),
            ErrorCode::ApprovalNeeded
        );
    }
    assert_eq!(
        get_error_code(sales::add_product(&shop, radio, form!({ "price": "1" })).await),
        ErrorCode::ApprovalNeeded
    );
    assert_eq!(shop.pay_in_full("cash").await.total.0, 400_000);
}

#[tokio::test]
async fn an_approved_order_discount_rate_still_applies_after_more_scans() {
    let shop = Shop::new().await;
    shop.add_product("SOAP", "40", json!({})).await;
    let [_, manager, cashier] = create_staff(&shop).await;
    auth::unlock(&shop, Some(cashier), "3333").await.unwrap();
    shop.enter_item("SOAP").await;
    auth::approve(&shop, manager, "2222").await.unwrap();
    sales::change_cart(&shop, build_change("discount", "50%")).await.unwrap();
    shop.enter_item("SOAP").await;
    sales::change_cart(&shop, build_change("discount", "25%")).await.unwrap();
    assert_eq!(shop.pay_in_full("cash").await.total.0, 6000);
}

#[tokio::test]
async fn exceeding_or_raising_a_credit_limit_needs_a_manager() {
    let shop = Shop::new().await;
    shop.add_product("RICE", "100", json!({})).await;
    let [owner, manager, cashier] = create_staff(&shop).await;
    auth::unlock(&shop, Some(cashier), "3333").await.unwrap();
    let creation_uuid = shop.generate_uuid();
    let customer =
        customers::save_customer(&shop, creation_uuid, None, form!({ "name": "Karim", "credit_limit": "100" }))
            .await
            .unwrap()
            .id;
    shop.sell_on_credit(customer, "RICE").await;
    for (uuid, id, limit) in [
        (shop.generate_uuid(), Some(customer), "101"),
        (shop.generate_uuid(), Some(customer), ""),
        (creation_uuid, None, "900"),
    ] {
        assert_eq!(
            get_error_code(customers::save_customer(&shop, uuid, id, form!({ "credit_limit": limit })).await),
            ErrorCode::ApprovalNeeded
        );
    }
    shop.enter_item("RICE").await;
    sales::change_cart(&shop, build_change("customer", customer)).await.unwrap();
    assert_eq!(get_error_code(shop.pay_with(&build_single_tender("credit")).await), ErrorCode::ApprovalNeeded);
    auth::approve(&shop, manager, "2222").await.unwrap();
    shop.pay_in_full("credit").await;
    auth::unlock(&shop, Some(owner), "1111").await.unwrap();
    assert_eq!(shop.list_audit_entries().await, ["CreditLimitPassed Karim 10000"]);
}

#[tokio::test]
async fn wrong_pins_cause_growing_delays_that_survive_a_restart_or_a_clock_set_back() {
    let mut shop = Shop::new().await;
    let [_, manager, cashier] = create_staff(&shop).await;
    for _ in 0..5 {
        assert_eq!(get_error_code(auth::unlock(&shop, Some(manager), "0000").await), ErrorCode::WrongPin);
    }
    // Each rejection below follows a clock set back, which restarts the delay, so none depends on real time.
    let get_throttle_seconds = async |shop: &Shop| {
        shop.clock.shift(-DAY);
        let error = auth::approve(shop, manager, "2222").await.unwrap_err().0;
        assert_eq!(error.code, ErrorCode::Throttled);
        error.subject.unwrap()
    };
    shop.till.restart(|_| ()).await;
    assert_eq!(get_throttle_seconds(&shop).await, "30");
    auth::unlock(&shop, Some(cashier), "3333").await.unwrap();
    shop.clock.shift(MINUTE);
    assert_eq!(get_error_code(auth::unlock(&shop, Some(manager), "0000").await), ErrorCode::WrongPin);
    assert_eq!(get_throttle_seconds(&shop).await, "60");
    shop.clock.shift(2 * MINUTE);
    auth::unlock(&shop, Some(manager), "2222").await.unwrap();
}

#[tokio::test]
async fn a_cashiers_pin_does_not_reset_the_throttle_on_guesses_at_the_owners() {
    let shop = Shop::new().await;
    create_staff(&shop).await;
    for _ in 0..5 {
        auth::unlock(&shop, None, "3333").await.unwrap();
        assert_eq!(get_error_code(auth::unlock(&shop, None, "0000").await), ErrorCode::WrongPin);
    }
    shop.clock.shift(-DAY);
    assert_eq!(get_error_code(auth::unlock(&shop, None, "0001").await), ErrorCode::Throttled);
    shop.clock.shift(MINUTE);
    for pin in ["3333", "3333", "1111"] {
        auth::unlock(&shop, None, pin).await.unwrap();
    }
    for _ in 0..2 {
        assert_eq!(get_error_code(auth::unlock(&shop, None, "0000").await), ErrorCode::WrongPin);
    }
}

#[tokio::test]
async fn one_approval_shows_and_prints_an_x_report_until_the_shift_changes() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "10", json!({})).await;
    let [_, manager, cashier] = create_staff(&shop).await;
    auth::unlock(&shop, Some(cashier), "3333").await.unwrap();
    shop.create_sale("TEA", 1).await;
    let shift = shifts::get_open_shift(&shop).await.unwrap().unwrap().uuid;
    auth::approve(&shop, manager, "2222").await.unwrap();
    assert_eq!(
        shifts::get_shift_report(&shop, shift).await.unwrap(),
        shifts::get_shift_report(&shop, shift).await.unwrap()
    );
    shop.create_sale("TEA", 1).await;
    assert_eq!(get_error_code(shifts::get_shift_report(&shop, shift).await), ErrorCode::ApprovalNeeded);
}

#[tokio::test]
async fn the_recovery_code_resets_an_owners_pin_and_nobody_elses() {
    let shop = Shop::new().await;
    let [owner, manager, _] = create_staff(&shop).await;
    assert_eq!(
        get_error_code(auth::reset_owner_pin(&shop, Some(owner), "", "9999").await),
        ErrorCode::WrongRecoveryCode
    );
    auth::set_recovery_code(&shop, "1234-5678").await.unwrap();
    auth::lock(&shop);
    assert_eq!(
        get_error_code(auth::reset_owner_pin(&shop, Some(owner), "1234-0000", "9999").await),
        ErrorCode::WrongRecoveryCode
    );
    assert_eq!(
        get_error_code(auth::reset_owner_pin(&shop, Some(manager), "1234-5678", "9999").await),
        ErrorCode::OwnerOnly
    );
    assert_eq!(get_error_code(auth::reset_owner_pin(&shop, Some(owner), "1234-5678", "99").await), ErrorCode::BadPin);
    auth::reset_owner_pin(&shop, Some(owner), "১২৩৪ ৫৬৭৮", "9999").await.unwrap();
    assert_eq!(shop.list_audit_entries().await, ["PinReset owner 0"]);
    assert_eq!(get_error_code(auth::unlock(&shop, Some(owner), "1111").await), ErrorCode::WrongPin);
    auth::unlock(&shop, Some(owner), "9999").await.unwrap();
}

#[tokio::test]
async fn the_last_owner_cannot_be_demoted_and_archived_staff_are_locked_out_on_every_till() {
    let shop = Shop::new().await;
    let [owner, manager, _] = create_staff(&shop).await;
    let demoted =
        staff::save_staff(&shop, shop.generate_uuid(), Some(owner), form!(build_staff_form("owner", "manager", "")))
            .await;
    assert_eq!(get_error_code(demoted), ErrorCode::LastOwner);
    shop.sync_fully().await;
    let other = roshid_tests::TestTill::join(&shop.server.get_url()).await;
    auth::unlock(&other, None, "2222").await.unwrap();
    assert_eq!(settings::get_overview(&other).await.unwrap().role, Some(Role::Manager));
    let archived_form = form!({ "name": "manager", "role": "manager", "pin": "", "archived": true });
    staff::save_staff(&shop, shop.generate_uuid(), Some(manager), archived_form).await.unwrap();
    shop.sync_with(&other).await;
    assert_eq!(get_error_code(sales::get_cart(&other).await), ErrorCode::Locked);
    assert_eq!(get_error_code(auth::unlock(&other, Some(manager), "2222").await), ErrorCode::WrongPin);
}
