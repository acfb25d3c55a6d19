//! Settling a total: the remainder, cash rounding and change.

use proptest::prelude::*;
use roshid_domain::records::{CARD, CASH};
use roshid_domain::tendering::{calculate_settlement, suggest_cash_amounts};
use roshid_domain::{ErrorCode, Money, country};

use crate::fixtures::*;

#[test]
fn payments_leave_their_known_remainder_rounding_and_change() {
    let cases = [
        ("10.23", build_tenders(&[(CARD, "5"), (CASH, "10")]), ["0", "0.02", "4.75"]),
        ("10.23", build_tenders(&[(CASH, "10"), (CARD, "5")]), ["0", "0.02", "4.75"]),
        ("10.23", build_tenders(&[(CARD, "5"), ("bkash", "0.03"), (CASH, "10")]), ["0", "0", "4.80"]),
        ("10.23", build_tenders(&[(CARD, "10.23")]), ["0", "0", "0"]),
        ("10.23", build_tenders(&[(CASH, "10.23")]), ["0", "0", "0"]),
        ("10.22", build_tenders(&[(CASH, "10.20")]), ["0", "-0.02", "0"]),
        ("10.22", build_tenders(&[(CARD, "10.20")]), ["0.02", "0", "0"]),
        ("10.23", build_tenders(&[(CASH, "10")]), ["0.23", "0", "0"]),
        ("150", build_tenders(&[(CARD, "100"), (CASH, "60")]), ["0", "0", "10"]),
    ];
    for (total, tenders, expected) in cases {
        let settlement = calculate_settlement(parse_money(total), &tenders, parse_money("0.05")).unwrap();
        assert_eq!(
            [settlement.remaining, settlement.rounding, settlement.change],
            expected.map(parse_money),
            "{total} {tenders:?}"
        );
    }
}

#[test]
fn the_drawer_gains_the_cash_less_the_change() {
    let sale = Cart::from_lines(&[build_line("1", "150", "0")])
        .into_sale(Money::ZERO, |_| build_tenders(&[(CARD, "100"), (CASH, "60")]));
    let received: Vec<_> =
        sale.get_tender_movements().iter().map(|movement| (movement.method, movement.amount)).collect();
    assert_eq!(received, [(CARD, parse_money("100")), (CASH, parse_money("50"))]);
}

#[test]
fn only_cash_can_exceed_the_total() {
    assert_eq!(
        calculate_settlement(parse_money("10"), &build_tenders(&[(CARD, "10.01")]), Money::ZERO).unwrap_err().code,
        ErrorCode::Overpaid
    );
}

#[test]
fn cash_suggestions_are_the_next_multiples_of_each_denomination() {
    let taka = country::build_country_settings("Shop", "BD").unwrap().denominations;
    assert_eq!(suggest_cash_amounts(parse_money("435"), &taka), ["450", "500", "600", "1000"].map(parse_money));
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn tender_movements_add_up_to_the_total_rounded_by_at_most_half_a_step((sale, cash_step) in any_sale()) {
        let received: Money = sale.get_tender_movements().iter().map(|movement| movement.amount).sum();
        prop_assert_eq!(received, sale.total + sale.rounding);
        prop_assert!(2 * sale.rounding.abs().0 <= cash_step.0);
        prop_assert!(sale.rounding.is_zero() || sale.tenders.iter().any(|tender| tender.method == CASH));
    }

    #[test]
    fn the_order_of_tenders_changes_nothing((sale, cash_step) in any_sale()) {
        let reversed: Vec<_> = sale.tenders.iter().rev().cloned().collect();
        let expected = calculate_settlement(sale.total, &sale.tenders, cash_step);
        prop_assert_eq!(calculate_settlement(sale.total, &reversed, cash_step), expected);
    }
}
