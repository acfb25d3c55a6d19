//! Freezing, the monthly limit, relaying, and the shop's statistics.

use roshid_domain::records::{Sale, SerializedRecord, Settings};
use roshid_domain::{Digest, Money};
use roshid_protocol::{QueueCounts, RESTORE_HEADER};

use crate::client::{START_TIME, encode_batch};
use crate::environment::{DAY, SHOP, TestEnvironment, test_on_each_database};
use crate::record_bodies::{PRICE, RICE, add_resolution, build_edit, build_product_edit, build_sale};

test_on_each_database!(a_frozen_shop_still_pulls_and_reports_and_accepts_records_when_unfrozen);
async fn a_frozen_shop_still_pulls_and_reports_and_accepts_records_when_unfrozen(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let sale = till.create_sale();
    environment.set_frozen(true).await;
    assert_eq!(till.send_record(&sale).await.get_outcome(), "402 SUBSCRIPTION_FROZEN");
    assert_eq!(till.get_whole_log().await.ids, [1]);
    assert_eq!(till.report_status(QueueCounts::default()).await.len(), 1);
    environment.set_frozen(false).await;
    assert_eq!(till.send_record(&sale).await.get_outcome(), "200");
}

test_on_each_database!(the_limit_rejects_only_new_sales_until_the_next_month);
async fn the_limit_rejects_only_new_sales_until_the_next_month(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let sales = till.create_sales(4);
    till.append_records(&sales[..1]).await;
    environment.set_sale_limit(Some(2)).await;
    let batch = [&sales[1], &sales[2], &sales[0], &till.create_record(build_product_edit(1))];
    assert_eq!(till.send_batch(batch).await, ["200", "422 PLAN_LIMIT", "200", "200"]);
    environment.advance_clock(20 * DAY);
    assert_eq!(till.send_batch([&sales[2], &sales[3], &till.create_sale()]).await, ["200", "200", "422 PLAN_LIMIT"]);
    environment.set_sale_limit(None).await;
    till.append_records([&till.create_sale()]).await;
    assert_eq!(environment.get_totals().await.0, 5);
}

test_on_each_database!(concurrent_sales_cannot_exceed_the_limit, flavor = "multi_thread");
async fn concurrent_sales_cannot_exceed_the_limit(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    environment.set_sale_limit(Some(3)).await;
    let responses =
        futures_util::future::join_all(till.create_sales(12).iter().map(|sale| till.send_record(sale))).await;
    assert_eq!(responses.iter().filter(|response| response.status == 200).count(), 3);
}

test_on_each_database!(a_fixed_sale_counts_once_in_whatever_order_its_records_arrive);
async fn a_fixed_sale_counts_once_in_whatever_order_its_records_arrive(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let mut fixed_count = 0;
    for order in [[0, 1], [1, 0]] {
        for is_one_batch in [true, false] {
            let original = till.create_sale();
            let replacement =
                till.create_record(Sale { replaces: Some(original.record.uuid), ..build_sale(&[(RICE, 2)]) });
            let replacement = add_resolution(replacement, &original);
            let records = order.map(|index| [&original, &replacement][index]);
            fixed_count += 1;
            environment.set_sale_limit(Some(fixed_count)).await;
            for batch in records.chunks(if is_one_batch { 2 } else { 1 }) {
                till.append_records(batch.iter().copied()).await;
            }
            till.append_records([&till.create_dismissal(&original)]).await;
            let shop = environment.server.get_shop(SHOP).await.unwrap();
            assert_eq!(
                (shop.sale_count, shop.month_sale_count, shop.sales_total),
                (fixed_count, fixed_count, Money(14_000 * fixed_count as i64))
            );
        }
    }
}

test_on_each_database!(a_resolution_of_another_digest_does_not_void_the_logged_sale);
async fn a_resolution_of_another_digest_does_not_void_the_logged_sale(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let [early, late] = [till.create_sale(), till.create_sale()];
    let dismiss_other_digest = |sale| {
        till.create_dismissal(&SerializedRecord { digest: Digest::compute(b"other"), ..SerializedRecord::clone(sale) })
    };
    till.append_records([&early, &dismiss_other_digest(&early), &dismiss_other_digest(&late)]).await;
    till.append_records([&late]).await;
    assert_eq!(environment.get_totals().await, (2, PRICE + PRICE));
}

test_on_each_database!(restored_records_bypass_the_limit_and_old_ones_do_not_count_against_it);
async fn restored_records_bypass_the_limit_and_old_ones_do_not_count_against_it(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    environment.set_sale_limit(Some(2)).await;
    let old: Vec<_> = (0..5).map(|_| till.create_record_at(START_TIME - 40 * DAY, build_sale(&[(RICE, 1)]))).collect();
    let restore =
        async |body| till.client.post_bytes("/pos/batch", &[(RESTORE_HEADER, "true")], body).await.list_outcomes();
    assert_eq!(restore(encode_batch(old.iter().chain([&till.create_sale()]))).await, ["200"; 6]);
    assert_eq!(till.send_batch(&till.create_sales(2)).await, ["200", "422 PLAN_LIMIT"]);
    assert_eq!(restore(encode_batch([&till.create_sale()])).await, ["200"]);
    environment.set_frozen(true).await;
    assert_eq!(restore(encode_batch([&till.create_sale()])).await, ["402 SUBSCRIPTION_FROZEN"]);
}

test_on_each_database!(only_a_till_that_the_owner_authorised_changes_settings_or_relays);
async fn only_a_till_that_the_owner_authorised_changes_settings_or_relays(environment: &TestEnvironment) {
    let owner = environment.sign_in_owner_till(1).await;
    let clerk = environment.sign_in_clerk_till("clerk", 2).await;
    assert_eq!((owner.auth.owner, clerk.auth.owner), (true, false));
    let settings = build_edit(owner.auth.shop.id, &Settings { footer: "Thanks".into(), ..Settings::default() });
    let records = [clerk.create_record(settings), owner.create_sale(), clerk.create_sale()];
    assert_eq!(clerk.send_batch(&records[..2]).await, ["422 OWNER_REQUIRED"; 2]);
    assert_eq!(owner.send_batch(&records).await, ["200"; 3]);
}
