//! Parsing and formatting amounts, quantities and rates.

use proptest::prelude::*;
use roshid_domain::ErrorCode::{AmountOutOfRange, NotANumber, TooManyDecimals};
use roshid_domain::{Currency, Money, Quantity, Rate, country};

use crate::fixtures::*;

fn get_currency(code: &str) -> Currency {
    Currency::from_code(code).unwrap()
}

#[test]
fn amounts_are_parsed_exactly_or_rejected() {
    let cases = [
        ("BDT", "১২৩", Ok(12_300)),
        ("BDT", "1,23,45,678.5", Ok(1_234_567_850)),
        ("BDT", " ১,২৫০ ", Ok(125_000)),
        ("BDT", ".5", Ok(50)),
        ("BDT", "12,50", Err(NotANumber)),
        ("BDT", "1e3", Err(NotANumber)),
        ("BDT", "", Err(NotANumber)),
        ("BDT", "1.005", Err(TooManyDecimals)),
        ("BDT", "-1", Err(AmountOutOfRange)),
        ("BDT", "4006381333931", Err(AmountOutOfRange)),
        ("BDT", "99999999999999999999999", Err(AmountOutOfRange)),
        ("JPY", "1,250", Ok(1250)),
        ("JPY", "100.00", Ok(100)),
        ("JPY", "100.5", Err(TooManyDecimals)),
        ("KWD", "1.25", Ok(1250)),
        ("KWD", "1,250", Err(NotANumber)),
        ("KWD", "1,250.500", Ok(1_250_500)),
        ("KWD", "1.2505", Err(TooManyDecimals)),
    ];
    for (code, input, expected) in cases {
        assert_eq!(get_currency(code).parse(input).map_err(|error| error.code), expected.map(Money), "{code} {input}");
    }
}

#[test]
fn amounts_are_formatted_with_the_currencys_decimals() {
    assert_eq!(
        ["JPY", "BDT", "KWD"].map(|code| get_currency(code).format_plain(Money(-50))),
        ["-50", "-0.50", "-0.050"]
    );
}

#[test]
fn tax_is_rounded_to_the_currencys_own_minor_unit() {
    for (code, price, total) in [("JPY", "105", "116"), ("KWD", "0.105", "0.116")] {
        let mut cart = Cart::from_lines(&[build_line("1", "0", "10")]).with_tax_added();
        cart.lines[0].price = get_currency(code).parse(price).unwrap();
        assert_eq!(get_currency(code).format_plain(cart.calculate_totals().total), total);
    }
}

#[test]
fn ties_round_away_from_zero() {
    assert_eq!([25, 35, -25].map(|amount| Money(amount).multiply_ratio(1, 10)), [3, 4, -3].map(Money));
    assert_eq!([149, 150, 250].map(|amount| Money(amount).round_to_step(Money(100))), [100, 200, 300].map(Money));
}

#[test]
fn every_country_preset_is_valid_and_lists_its_largest_note_first() {
    use roshid_domain::records::Entity;
    for preset in country::COUNTRIES {
        let settings = country::build_country_settings("Shop", preset.code).unwrap();
        assert_eq!(settings.validate(), Ok(()));
        assert!(settings.denominations.is_sorted_by(|larger, smaller| larger > smaller), "{}", preset.code);
    }
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn formatting_and_parsing_round_trip(
        value in -Money::MAX.0..=Money::MAX.0,
        decimals in 0..=Currency::MAX_DECIMALS,
    ) {
        let currency = Currency { decimals, ..Currency::default() };
        prop_assert_eq!(currency.parse_signed(&currency.format_plain(Money(value))), Ok(Money(value)));
        prop_assert_eq!(Quantity::parse(&Quantity(value).to_string()), Ok(Quantity(value)));
    }

    #[test]
    fn any_text_is_a_number_in_range_or_an_error(input in prop_oneof!["[-0-9০-৯.,% ²]{0,30}", "\\PC{0,80}"]) {
        prop_assert!(get_currency("BDT").parse(&input).iter().all(|amount| amount.validate_range().is_ok()));
        prop_assert!(Rate::parse(&input).iter().all(|rate| rate.validate_range().is_ok()));
        prop_assert!(Quantity::parse(&input).iter().all(|&parsed| Quantity::parse(&parsed.to_string()) == Ok(parsed)));
    }
}
