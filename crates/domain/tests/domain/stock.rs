//! The stock rule: the latest count, plus the movements dated after it.

use proptest::collection::vec;
use proptest::prelude::*;
use roshid_domain::stock::StockCause::{Counted, Moved, Received};
use roshid_domain::stock::{StockCause, StockChange, StockLevel};
use roshid_domain::{Millis, ProductId, Quantity};

use crate::fixtures::build_seeded_config;

fn build_change(cause: StockCause, at: Millis, quantity: i64) -> StockChange {
    StockChange { product: ProductId(1), at, quantity: Quantity(quantity), cause }
}

/// Applies `changes` in order. As `apply_change` requires, a new latest count is followed by the earlier movements.
fn apply_changes(changes: &[StockChange]) -> StockLevel {
    let mut level = StockLevel::default();
    for (index, change) in changes.iter().enumerate() {
        if level.apply_change(change.cause, change.at, change.quantity) {
            for movement in changes[..index].iter().filter(|earlier| earlier.cause != Counted) {
                level.apply_change(movement.cause, movement.at, movement.quantity);
            }
        }
    }
    level
}

#[test]
fn stock_is_tracked_from_the_first_count_or_delivery() {
    assert!(!StockLevel::default().is_tracked);
    let sale = build_change(Moved, 0, -2);
    let levels = [Moved, Received, Counted].map(|cause| apply_changes(&[sale, build_change(cause, 10, 5)]));
    assert_eq!(levels.map(|level| (level.is_tracked, level.quantity.0)), [(false, 3), (true, 3), (true, 5)]);
}

#[test]
fn only_movements_dated_after_the_count_change_the_quantity() {
    for (at, expected) in [(99, 10), (100, 10), (101, 7)] {
        let level = apply_changes(&[build_change(Counted, 100, 10), build_change(Moved, at, -3)]);
        assert_eq!((level.quantity, level.is_affected_at(at)), (Quantity(expected), expected == 7), "time {at}");
    }
}

#[test]
fn the_latest_count_applies_and_the_larger_quantity_breaks_a_tie() {
    let mut level = StockLevel::default();
    let cases = [
        (100, 10, true, 10),
        (99, 50, false, 10),
        (100, 9, false, 10),
        (100, 10, false, 10),
        (100, 11, true, 11),
        (101, 0, true, 0),
    ];
    for (at, quantity, is_latest, expected) in cases {
        assert_eq!(level.apply_change(Counted, at, Quantity(quantity)), is_latest, "count of {quantity} at {at}");
        assert_eq!(level.quantity, Quantity(expected), "count of {quantity} at {at}");
    }
}

#[test]
fn a_count_that_arrives_late_keeps_the_movements_dated_after_it() {
    let changes = [
        build_change(Received, 10, 20),
        build_change(Moved, 20, -4),
        build_change(Moved, 40, -3),
        build_change(Received, 50, 6),
        build_change(Counted, 30, 15),
    ];
    // 15 counted, less 3 sold, plus 6 received.
    let expected = StockLevel { quantity: Quantity(18), is_tracked: true, counted_at: 30, counted: Quantity(15) };
    assert_eq!(apply_changes(&changes), expected);
}

/// Few times and few quantities, so that ties are common.
fn any_changes() -> impl Strategy<Value = Vec<StockChange>> {
    let change = (prop::sample::select(&[Counted, Received, Moved]), 0..6_i64, -5..=5_i64);
    vec(change.prop_map(|(cause, at, quantity)| build_change(cause, at, quantity)), 0..12)
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn the_level_does_not_depend_on_the_order_of_arrival(
        (changes, shuffled) in
            any_changes().prop_flat_map(|changes| (Just(changes.clone()), Just(changes).prop_shuffle())),
    ) {
        prop_assert_eq!(apply_changes(&shuffled), apply_changes(&changes));
    }

    #[test]
    fn the_quantity_is_the_latest_count_plus_the_later_movements(changes in any_changes()) {
        let counts = changes.iter().filter(|change| change.cause == Counted);
        let movements = changes.iter().filter(|change| change.cause != Counted);
        let latest_count = counts.max_by_key(|count| (count.at, count.quantity));
        let later_movements = movements.filter(|movement| latest_count.is_none_or(|count| movement.at > count.at));
        let expected: i64 = latest_count.into_iter().chain(later_movements).map(|change| change.quantity.0).sum();
        prop_assert_eq!(apply_changes(&changes).quantity, Quantity(expected));
    }
}
