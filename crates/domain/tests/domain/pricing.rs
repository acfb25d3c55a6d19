//! Line amounts, discounts, tax and totals.

use proptest::prelude::*;
use roshid_domain::pricing::{calculate_discount_for_total, calculate_quantity_for_amount, price_lines};
use roshid_domain::records::{Discount, Line};
use roshid_domain::{ErrorCode, Money, Quantity, Rate};

use crate::fixtures::*;

#[test]
fn carts_have_their_known_totals_and_taxes() {
    let build_unit_line = |price, rate| build_line("1", price, rate);
    let groceries = [
        build_line("4", "1.48", "21"),
        build_unit_line("1.52", "21"),
        build_unit_line("1.54", "21"),
        build_unit_line("0.39", "21"),
    ];
    let cases: [(Cart, &str, &[&str]); 9] = [
        (
            Cart::from_lines(&[Line { discount: build_percent_discount("5"), ..build_unit_line("2.30", "0") }]),
            "2.19",
            &[],
        ),
        (Cart::from_lines(&[build_unit_line("2.30", "0")]).with_discount(build_percent_discount("5")), "2.19", &[]),
        (Cart::from_lines(&groceries).with_tax_added(), "11.34", &["1.97"]),
        (
            Cart::from_lines(&[build_unit_line("28.90", "22"), build_unit_line("1.25", "10")]),
            "30.15",
            &["0.11", "5.21"],
        ),
        (Cart::from_lines(&[build_unit_line("8.01", "20")]), "8.01", &["1.34"]),
        (Cart::from_lines(&[build_unit_line("6.00", "9.75")]).with_tax_added(), "6.59", &["0.59"]),
        (
            Cart::from_lines(&[build_unit_line("100.00", "15")])
                .with_discount(build_percent_discount("10"))
                .with_tax_added(),
            "103.50",
            &["13.50"],
        ),
        (Cart::from_lines(&[build_line("2.750", "3.99", "0")]), "10.97", &[]),
        // Rounded once: 0.125 rounded first would give 0.13, and half of that 0.07.
        (
            Cart::from_lines(&[Line { discount: build_percent_discount("50"), ..build_line("0.5", "0.25", "0") }]),
            "0.06",
            &[],
        ),
    ];
    for (mut cart, total, taxes) in cases {
        let totals = cart.calculate_totals();
        assert_eq!(totals.total, parse_money(total), "{cart:?}");
        assert!(
            totals.taxes.iter().map(|at_rate| at_rate.tax).eq(taxes.iter().map(|tax| parse_money(tax))),
            "{totals:?}"
        );
    }
}

#[test]
fn with_tax_included_the_net_is_the_gross_less_the_tax() {
    assert_eq!(Cart::from_lines(&[build_line("1", "8.01", "20")]).calculate_totals().taxes[0].net, parse_money("6.67"));
}

#[test]
fn a_sale_with_a_full_discount_is_all_zeros_and_completes() {
    let full = build_line("1", "1300.00", "15");
    for cart in [
        Cart::from_lines(&[Line { discount: build_percent_discount("100"), ..full.clone() }]),
        Cart::from_lines(&[full]).with_discount(build_percent_discount("100")),
    ] {
        let sale = cart.into_sale(parse_money("1"), |_| Vec::new());
        assert_eq!([sale.total, sale.lines[0].tax, sale.rounding, sale.change], [Money::ZERO; 4]);
        assert!(build_record(sale).serialize_record().is_ok());
    }
}

#[test]
fn an_order_discount_goes_by_largest_remainder_with_ties_to_the_earlier_line() {
    let mut cart = Cart::from_lines(&["200", "200", "150"].map(|price| build_line("1", price, "0")))
        .with_discount(Some(Discount::Amount(parse_money("70"))));
    cart.calculate_totals();
    assert_eq!(
        cart.lines.iter().map(|line| line.order_discount).collect::<Vec<_>>(),
        ["25.46", "25.45", "19.09"].map(parse_money)
    );
}

#[test]
fn fifty_taka_of_lentils_costs_exactly_fifty() {
    let quantity = calculate_quantity_for_amount(parse_money("50"), parse_money("135")).unwrap();
    assert_eq!(quantity, Quantity(370));
    let lentils = Line { quantity, fixed: Some(parse_money("50")), ..build_line("1", "135", "0") };
    assert_eq!(Cart::from_lines(&[lentils]).calculate_totals().total, parse_money("50"));
    assert_eq!(
        calculate_quantity_for_amount(parse_money("50"), Money::ZERO).unwrap_err().code,
        ErrorCode::QuantityOutOfRange
    );
}

#[test]
fn a_target_total_of_500_gives_a_discount_of_12_and_a_higher_target_is_rejected() {
    let lines = [build_line("1", "500", "15"), build_line("1", "12", "0")];
    assert_eq!(calculate_discount_for_total(&lines, parse_money("500"), false), Ok(parse_money("12")));
    assert_eq!(
        calculate_discount_for_total(&lines, parse_money("513"), false).unwrap_err().code,
        ErrorCode::AmountOutOfRange
    );
}

#[test]
fn a_total_above_the_maximum_is_rejected() {
    let mut lines = [Line { price: Money::MAX, quantity: Quantity::MAX_SOLD, ..Line::default() }];
    assert_eq!(price_lines(&mut lines, None, false).unwrap_err().code, ErrorCode::AmountOutOfRange);
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn lines_discounts_and_tax_add_up_to_the_total(mut cart in any_cart()) {
        let totals = cart.calculate_totals();
        let tax: Money = totals.taxes.iter().map(|at_rate| at_rate.tax).sum();
        let added = if cart.tax_added { tax } else { Money::ZERO };
        prop_assert_eq!(totals.total, totals.subtotal - totals.order_discount + added);
        prop_assert_eq!(tax, cart.lines.iter().map(|line| line.tax).sum());
        if let Some(Discount::Amount(discount)) = cart.discount {
            prop_assert_eq!(totals.order_discount, discount.min(totals.subtotal));
        }
        for line in &cart.lines {
            prop_assert!([Money::ZERO, line.order_discount, line.amount, line.get_gross_amount()].is_sorted());
            prop_assert!(Money::ZERO <= line.tax && line.tax <= line.get_paid_amount(cart.tax_added));
        }
    }

    #[test]
    fn tax_at_each_rate_is_within_half_a_minor_unit_of_exact(mut cart in any_cart()) {
        for at_rate in cart.calculate_totals().taxes {
            let base = if cart.tax_added { at_rate.net } else { at_rate.net + at_rate.tax };
            let divisor = if cart.tax_added { Rate::WHOLE } else { Rate::WHOLE + at_rate.rate };
            prop_assert!(2 * (at_rate.tax.0 * divisor.0 - base.0 * at_rate.rate.0).abs() <= divisor.0);
        }
    }

    #[test]
    fn a_target_total_is_exact_with_tax_included_and_never_above_with_tax_added(
        cart in any_cart(),
        hundredths in 0..=100_i64,
    ) {
        let mut cart = cart.with_discount(None);
        let target = cart.calculate_totals().total.multiply_ratio(hundredths, 100);
        let discount = calculate_discount_for_total(&cart.lines, target, cart.tax_added).unwrap();
        cart.discount = Some(Discount::Amount(discount));
        let shortfall = target - cart.calculate_totals().total;
        prop_assert!((0..=if cart.tax_added { 4 } else { 0 }).contains(&shortfall.0), "shortfall {shortfall:?}");
    }
}
