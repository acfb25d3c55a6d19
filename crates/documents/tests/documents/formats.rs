//! Formatting of amounts, quantities, times and tenders.

use roshid_domain::{Money, Quantity, Rate, country};

use crate::fixtures::*;

#[test]
fn taka_are_grouped_in_lakhs_in_either_set_of_digits() {
    let shop = build_settings();
    assert_eq!(build_english_formatter(&shop).format_money(Money(1_234_567_850)), "৳1,23,45,678.50");
    assert_eq!(build_bengali_formatter(&shop).format_money(Money(1_234_567_850)), "৳১,২৩,৪৫,৬৭৮.৫০");
}

#[test]
fn each_currency_has_its_own_symbol_grouping_and_decimals() {
    let cases = [
        ("BD", 0, "৳0.00"),
        ("BD", -5, "−৳0.05"),
        ("BD", 99_999, "৳999.99"),
        ("BD", 100_000, "৳1,000.00"),
        ("IN", 10_000_000, "₹1,00,000.00"),
        ("US", 1_234_567_850, "$12,345,678.50"),
        ("JP", 1_234_567, "¥1,234,567"),
        ("KW", 1_250, "KWD\u{a0}1.250"),
        ("US", i64::MIN, "−$92,233,720,368,547,758.08"),
    ];
    for (code, amount, expected) in cases {
        assert_eq!(
            build_english_formatter(&country::build_country_settings("Shop", code).unwrap())
                .format_money(Money(amount)),
            expected
        );
    }
}

#[test]
fn quantities_and_rates_drop_trailing_zeros() {
    let shop = build_settings();
    assert_eq!(build_english_formatter(&shop).format_quantity(Quantity(1_200_000)), "1,200");
    assert_eq!(build_bengali_formatter(&shop).format_quantity(Quantity(370)), "০.৩৭");
    assert_eq!(build_bengali_formatter(&shop).format_rate(Rate(7500)), "৭.৫%");
}

#[test]
fn times_are_in_the_shops_zone() {
    let mut shop = build_settings();
    assert_eq!(build_english_formatter(&shop).format_date_time(RECORD_TIME), "2 Mar 2026, 7:30 AM");
    assert_eq!(build_bengali_formatter(&shop).format_date_time(RECORD_TIME), "২ মার্চ ২০২৬, সকাল ৭:৩০");
    shop.timezone = "America/Chicago".parse().unwrap();
    assert_eq!(build_english_formatter(&shop).format_date_time(RECORD_TIME), "1 Mar 2026, 7:30 PM");
    assert_eq!(build_english_formatter(&shop).format_date_time(RECORD_TIME + 5 * 3_600_000), "2 Mar 2026, 12:30 AM");
}

#[test]
fn tenders_are_shown_with_their_translation_or_the_shops_name_for_them() {
    let shop = build_settings();
    let names = ["card", "credit", "bangla_qr", "old_wallet"]
        .map(|method| build_bengali_formatter(&shop).format_tender(method));
    assert_eq!(names, ["কার্ড", "বাকি", "Bangla QR", "old wallet"]);
}
