//! Seeded trading on two tills, across the ends of months and years, with every kind of fact that a report reads.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use roshid_domain::records::Party;
use roshid_domain::{ErrorCode, ProductId};
use roshid_server::PolicyChange;
use roshid_tests::{DAY, TestTill, TillTestExt};
use roshid_till::queue::{self, QueueList, ResolutionAction};
use roshid_till::sales::{self, CartChange};
use roshid_till::{accounts, auth, customers, inventory, returns, shifts, suppliers};
use serde_json::json;

use crate::forms::{build_change, build_movement, build_payment, build_return_form, build_tenders, form};
use crate::shop::{Shop, create_staff};
use crate::till_actions::TillActions;

pub const FIRST_DAY: &str = "2031-11-20";
const STEP_COUNT: usize = 120;
/// Each product's SKU, price, cost, tax rate and category. The server rejects every sale of the last.
const PRODUCTS: [[&str; 5]; 5] = [
    ["RICE", "82.50", "70.13", "0", "Staples"],
    ["OIL", "189.99", "", "5", "Staples"],
    ["SOAP", "43.33", "31.07", "15", "Home"],
    ["GUM", "0.98", "0.61", "15", ""],
    ["SCARCE", "12", "9", "5", "Home"],
];

pub async fn generate_trading(seed: u64) -> (Shop, TestTill) {
    let shop = Shop::new().await;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    shop.server.change_policy(PolicyChange { refuse_oversell: Some(true), ..Default::default() }).await;
    let other = shop.add_till().await;
    let start = format!("{FIRST_DAY}T03:00:00Z").parse::<chrono::DateTime<chrono::Utc>>().unwrap().timestamp_millis();
    let clocks = [&shop.server.clock, &shop.clock, &other.clock];
    clocks.iter().for_each(|clock| clock.set(start));
    shop.save_settings(json!({ "tax_included": seed.is_multiple_of(2), "cash_step": "0.05" })).await;
    let mut product_ids: Vec<ProductId> = Vec::new();
    for [sku, price, cost, tax_rate, category] in PRODUCTS {
        let stock = if sku == "SCARCE" { "0" } else { "900" };
        product_ids.push(
            shop.add_product(
                sku,
                price,
                json!({ "cost": cost, "tax_rate": tax_rate, "category": category, "stock": stock }),
            )
            .await,
        );
    }
    let customers = [shop.add_customer("Karim", json!({})).await, shop.add_customer("Salma", json!({})).await];
    let supplier =
        suppliers::save_supplier(&shop, shop.generate_uuid(), None, form!({ "name": "Mill" })).await.unwrap();
    let [_, manager, _] = create_staff(&shop).await;
    shop.sync_with(&other).await;
    auth::unlock(&other, Some(manager), "2222").await.unwrap();

    let mut sold = [Vec::new(), Vec::new()];
    for step in 0..STEP_COUNT {
        if step == STEP_COUNT / 2 && seed.is_multiple_of(2) {
            // Enough records that the sales so far are compacted into the product aggregates, and the later ones are
            // not.
            let names: String = (0..2100).map(|index| format!("Neighbour {index}\n")).collect();
            customers::import_customers(&shop, format!("name\n{names}").into_bytes(), Default::default())
                .await
                .unwrap();
        }
        let max_gap = *[DAY / 8, DAY, 20 * DAY].choose(&mut rng).unwrap();
        let gap = rng.random_range(1000..max_gap);
        clocks.iter().for_each(|clock| clock.shift(gap));
        let till_index = rng.random_range(0..2);
        let till = [&shop.till, &other][till_index];
        let sold = &mut sold[till_index];
        let earlier = sold.choose(&mut rng).copied();
        let customer = *customers.choose(&mut rng).unwrap();
        let amount = format!("{}.{}", rng.random_range(1..200), rng.random_range(10..100));
        let result = match (rng.random_range(0..16), earlier) {
            (0..2, Some(sale)) => till.refund_line(sale, 0, ["0.25", "1"].choose(&mut rng).unwrap()).await.map(drop),
            (2, Some(sale)) => {
                let form = form!({ "sale": sale, "from": "cash", "to": "card", "amount": "", "reference": "" });
                returns::correct_tender(till, till.generate_uuid(), &form).await
            }
            (3, _) => {
                let reason = ["expense", "owner", "supplier"].choose(&mut rng);
                let form =
                    form!({ "into_drawer": rng.random_bool(0.2), "amount": amount, "reason": reason, "note": "" });
                shifts::move_cash(till, till.generate_uuid(), &form).await
            }
            (4, _) => {
                let party = if rng.random() { Party::Customer(customer) } else { Party::Supplier(supplier) };
                accounts::record_payment(till, till.generate_uuid(), &form!(build_payment(party, "repayment", &amount)))
                    .await
                    .map(drop)
            }
            (5, _) => {
                let reason = ["received", "received", "wasted", "returned"].choose(&mut rng).unwrap();
                let mut form = build_movement(reason, product_ids[[0, 2][till_index]], "7", &amount);
                form["supplier"] = json!(supplier);
                inventory::record_movement(till, till.generate_uuid(), &form!(form)).await
            }
            (6, _) => {
                shifts::close_shift(till, till.generate_uuid(), &form!({ "denominations": [], "loose": amount }), "")
                    .await
                    .map(drop)
            }
            (kind, earlier) => {
                for [sku, ..] in PRODUCTS[..4].sample(&mut rng, 1 + kind % 3).collect::<Vec<_>>() {
                    till.enter_item(&format!("{}*{sku}", ["1", "3", "0.375", "2.5"].choose(&mut rng).unwrap())).await;
                }
                match (kind, earlier) {
                    (7 | 8, _) => drop(till.enter_item("SCARCE").await),
                    (9, _) => drop(till.edit_line(0, "discount", "7.5%").await.unwrap()),
                    (10, _) => drop(sales::change_cart(till, build_change("discount", "12%")).await.unwrap()),
                    (11, _) => drop(till.edit_line(0, "remove", "").await.unwrap()),
                    // Nothing of the earlier sale may be left, and then this is a plain sale.
                    (12, Some(sale)) => drop(
                        sales::change_cart(till, CartChange::Exchange(Some(build_return_form(sale, 0, "0.25")))).await,
                    ),
                    _ => {}
                }
                let due = sales::change_cart(till, build_change("customer", customer)).await.unwrap().due;
                let rest = (*["cash", "cash", "card", "credit"].choose(&mut rng).unwrap(), "");
                let part = if due.0 > 2000 && rng.random() { "20" } else { "0" };
                sold.push(till.pay_with(&build_tenders(&[("card", part), rest])).await.unwrap().uuid);
                Ok(())
            }
        };
        let allowed_codes = [ErrorCode::OverRefund, ErrorCode::AmountOutOfRange, ErrorCode::NoOpenShift];
        assert!(result.as_ref().err().is_none_or(|error| allowed_codes.contains(&error.0.code)), "{result:?}");
    }
    for till in [&shop.till, &other] {
        till.try_sync().await;
        for (index, failed) in
            till.list_queue_items().await.iter().filter(|item| item.list == QueueList::Failed).enumerate()
        {
            let action = if index % 3 == 2 {
                ResolutionAction::Override
            } else {
                ResolutionAction::Dismiss { money_kept: rng.random() }
            };
            queue::resolve_record(till, failed.uuid, &action, "out of stock").await.unwrap();
        }
    }
    for till in [&shop.till, &other, &shop.till] {
        till.sync_fully().await;
    }
    assert_eq!(shop.dump_active_projections().await, other.dump_active_projections().await);
    (shop, other)
}
