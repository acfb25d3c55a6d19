//! Shops that refuse oversells.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use roshid_domain::records::{Pack, Sale, SerializedRecord};
use roshid_domain::stock::{StockCause, StockChange};
use roshid_domain::{ProductId, Quantity};
use roshid_protocol::RESTORE_HEADER;

use crate::client::{START_TIME, encode_batch};
use crate::environment::{TestEnvironment, run_on_database, test_on_each_database};
use crate::record_bodies::{OIL, RICE, build_count, build_delivery, build_sale};
use crate::storage::downgrade_to_schema_2;

const OUT_OF_STOCK: &str = "422 OUT_OF_STOCK";

test_on_each_database!(an_oversell_is_rejected_with_the_line_name_and_blocks_no_other_sale);
async fn an_oversell_is_rejected_with_the_line_name_and_blocks_no_other_sale(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let create_sale = |lines| till.create_record(build_sale(lines));
    till.append_records([&till.create_record_at(START_TIME - 1, build_count(OIL, 3)), &create_sale(&[(OIL, 1)])]).await;
    environment.set_refuse_oversell(true).await;
    let oversold = create_sale(&[(RICE, 500), (OIL, 2), (OIL, 1)]);
    let problem = till.send_record(&oversold).await.parse_json();
    assert_eq!([&problem["code"], &problem["subject"]], ["OUT_OF_STOCK", "Product 2"]);
    let batch = [
        create_sale(&[(OIL, 1)]),
        create_sale(&[(OIL, 2)]),
        create_sale(&[(OIL, 1)]),
        create_sale(&[(OIL, 1)]),
        create_sale(&[(RICE, 9)]),
    ];
    assert_eq!(till.send_batch(&batch).await, ["200", OUT_OF_STOCK, "200", OUT_OF_STOCK, "200"]);
    environment.set_refuse_oversell(false).await;
    till.append_records([&oversold]).await;
}

test_on_each_database!(an_approved_or_restored_oversell_is_accepted_and_lowers_the_stock);
async fn an_approved_or_restored_oversell_is_accepted_and_lowers_the_stock(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    environment.set_refuse_oversell(true).await;
    till.append_records([&till.create_record(build_delivery(OIL, 1))]).await;
    till.append_records([&till.create_record(Sale { oversell_approved: true, ..build_sale(&[(OIL, 2)]) })]).await;
    let restored = encode_batch([&till.create_record(build_sale(&[(OIL, 1)]))]);
    assert_eq!(
        till.client.post_bytes("/pos/batch", &[(RESTORE_HEADER, "true")], restored).await.list_outcomes(),
        ["200"]
    );
    let mut strip = build_sale(&[(RICE, 1)]);
    strip.lines[0].pack = Some(Pack { of: ProductId(OIL), size: Quantity(10_000) });
    let strip = till.create_record(strip);
    let single = till.create_record(build_delivery(OIL, 1));
    assert_eq!(
        till.send_batch([&till.create_record(build_delivery(OIL, 11)), &strip, &single, &strip]).await,
        ["200", OUT_OF_STOCK, "200", "200"]
    );
}

test_on_each_database!(stock_levels_are_preserved_by_the_upgrade_from_schema_2);
async fn stock_levels_are_preserved_by_the_upgrade_from_schema_2(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    environment.set_refuse_oversell(true).await;
    let count = till.create_record_at(START_TIME - 1, build_count(OIL, 10));
    till.append_records([&count, &till.create_record(build_sale(&[(OIL, 3)]))]).await;
    downgrade_to_schema_2(&environment.database).await;
    run_on_database(&environment.database, 1, async |upgraded| {
        let till = upgraded.sign_in_owner_till(1).await;
        let sales = [8, 7].map(|units| till.create_record(build_sale(&[(OIL, units)])));
        assert_eq!(till.send_batch(&sales).await, [OUT_OF_STOCK, "200"]);
    })
    .await;
}

/// The reference model: whether a sale oversells, computed only from the records that are not voided.
fn is_oversell(active_records: &[SerializedRecord], sale_change: StockChange) -> bool {
    let changes = active_records.iter().flat_map(|serialized| serialized.record.get_effects().stock_changes);
    let changes: Vec<_> = changes.filter(|change| change.product == sale_change.product).collect();
    let (counts, movements): (Vec<&StockChange>, Vec<_>) =
        changes.iter().partition(|single| single.cause == StockCause::Counted);
    let (counted_at, counted) = counts.iter().map(|count| (count.at, count.quantity)).max().unwrap_or_default();
    let level =
        counted + movements.iter().filter(|movement| movement.at > counted_at).map(|movement| movement.quantity).sum();
    let is_tracked = changes.iter().any(|change| change.cause != StockCause::Moved);
    is_tracked && sale_change.at > counted_at && level + sale_change.quantity < Quantity::ZERO
}

test_on_each_database!(rejections_match_a_reference_model_through_late_counts_resolutions_and_rebuilds);
async fn rejections_match_a_reference_model_through_late_counts_resolutions_and_rebuilds(
    environment: &TestEnvironment,
) {
    let till = environment.sign_in_owner_till(1).await;
    let mut rng = StdRng::seed_from_u64(7);
    let mut active_records = Vec::<SerializedRecord>::new();
    let mut rejected_count = 0;
    for round in 0..60 {
        environment.set_refuse_oversell(round % 7 != 0).await;
        environment.set_refuse_oversell(true).await;
        let mut batch = Vec::new();
        let mut expected = Vec::new();
        for _ in 0..rng.random_range(1..20) {
            let product = round / 10 + rng.random_range(0..2);
            let units = rng.random_range(1..5);
            let at = START_TIME + round + rng.random_range(0..6);
            let action = rng.random_range(0..10);
            let serialized = match action {
                0 if !active_records.is_empty() => {
                    let index = active_records.len().saturating_sub(rng.random_range(1..8));
                    till.create_dismissal(&active_records.remove(index))
                }
                0..=2 => till.create_record_at(at, build_count(product, units * 2)),
                3 => till.create_record_at(at, build_delivery(product, units)),
                _ => till.create_record_at(at, build_sale(&[(product, units)])),
            };
            let is_rejected =
                action > 3 && is_oversell(&active_records, serialized.record.get_effects().stock_changes[0]);
            expected.push(if is_rejected { OUT_OF_STOCK } else { "200" });
            rejected_count += usize::from(is_rejected);
            active_records.extend((!is_rejected).then(|| serialized.clone()));
            batch.push(serialized);
        }
        assert_eq!(till.send_batch(&batch).await, expected, "round {round}");
    }
    assert!(rejected_count > 20 && active_records.len() > 300);
}
