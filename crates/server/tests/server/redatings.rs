//! Counts of format 2, which move changes that a wrong clock dated in the future back before themselves.

use roshid_domain::Millis;
use roshid_domain::records::{Body, SerializedRecord};

use crate::client::{START_TIME, Till};
use crate::environment::{TestEnvironment, test_on_each_database};
use crate::record_bodies::{OIL, build_count, build_sale};

const YEAR_2099: Millis = 4_070_908_800_000;

fn create_count(till: &Till, at: Millis, product: i64, units: i64) -> SerializedRecord {
    let Body::StockCount(mut body) = build_count(product, units) else { unreachable!() };
    body.lines[0].supersedes = vec![YEAR_2099];
    till.create_record_at(at, body)
}

/// Asserts that `units` can be sold at `at` and one more cannot, with incremental and with rebuilt stock levels.
async fn assert_stock(environment: &TestEnvironment, till: &Till, product: i64, at: Millis, units: i64) {
    for _ in 0..2 {
        let sales = [units + 1, units].map(|units| till.create_record_at(at, build_sale(&[(product, units)])));
        assert_eq!(till.send_batch(&sales).await, ["422 OUT_OF_STOCK", "200"], "product {product}");
        till.append_records([&till.create_dismissal(&sales[1])]).await;
        environment.set_refuse_oversell(false).await;
        environment.set_refuse_oversell(true).await;
    }
}

test_on_each_database!(a_count_supersedes_a_sale_or_a_count_dated_2099_in_any_order_of_arrival);
async fn a_count_supersedes_a_sale_or_a_count_dated_2099_in_any_order_of_arrival(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let mut product = 100;
    environment.set_refuse_oversell(true).await;
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        for (is_count, batch_size) in [(false, 1), (false, 3), (true, 1), (true, 3)] {
            product += 1;
            let misdated = if is_count { build_count(product, 900) } else { build_sale(&[(product, 1)]).into() };
            let records = [
                till.create_record_at(YEAR_2099, misdated),
                create_count(&till, START_TIME, product, 400),
                till.create_record_at(START_TIME + 1, build_sale(&[(product, 7)])),
            ];
            for batch in order.chunks(batch_size) {
                till.append_records(batch.iter().map(|index| &records[*index])).await;
            }
            assert_stock(environment, &till, product, START_TIME + 2, 393).await;
        }
    }
}

test_on_each_database!(voiding_a_redated_record_or_its_count_reverts_it);
async fn voiding_a_redated_record_or_its_count_reverts_it(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    environment.set_refuse_oversell(true).await;
    let misdated = [5, 20].map(|units| till.create_record_at(YEAR_2099, build_sale(&[(OIL, units)])));
    let first = create_count(&till, START_TIME, OIL, 400);
    let second = create_count(&till, START_TIME + 10, OIL, 0);
    till.append_records([&till.create_record_at(START_TIME - 9, build_count(OIL, 100)), &misdated[0], &first, &second])
        .await;
    // It takes effect before both counts, so a stock level of zero does not reject it.
    till.append_records([&misdated[1], &till.create_dismissal(&second)]).await;
    assert_stock(environment, &till, OIL, START_TIME + 20, 400).await;
    till.append_records([&till.create_dismissal(&misdated[0]), &till.create_dismissal(&first)]).await;
    assert_stock(environment, &till, OIL, START_TIME + 20, 80).await;
}
