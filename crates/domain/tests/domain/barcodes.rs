//! Barcode normalisation, and scale labels.

use proptest::prelude::*;
use roshid_domain::Quantity;
use roshid_domain::barcode::*;

use crate::fixtures::*;

#[test]
fn all_gtin_forms_of_one_number_normalize_equally() {
    for spelling in ["0036000291452", "00036000291452", " 036000291452\n", "০৩৬০০০২৯১৪৫২"] {
        assert_eq!(normalize_barcode(spelling), normalize_barcode("036000291452"), "{spelling}");
    }
}

#[test]
fn leading_zeros_count_in_skus_and_in_house_codes() {
    assert_ne!(normalize_sku("0123"), normalize_sku("123"));
    assert_ne!(normalize_barcode("0123"), normalize_barcode("123"));
    assert_ne!(normalize_barcode("036000291453"), normalize_barcode("0036000291453"));
    assert_eq!(normalize_sku("85123a"), normalize_sku("৮৫১২৩A"));
}

#[test]
fn only_digits_that_end_in_their_check_digit_have_one() {
    assert!(["96385074", "036000291452", "4006381333931"].into_iter().all(has_check_digit));
    assert!(!["", "4006381333932", "400638133393A"].into_iter().any(has_check_digit));
}

#[test]
fn upc_e_expands_in_each_of_its_four_ways() {
    let cases = [
        ("04252614", "042100005264"),
        ("01234531", "012300000451"),
        ("01234543", "012340000053"),
        ("01234565", "012345000065"),
    ];
    for (short, full) in cases {
        assert_eq!(expand_upc_e(short), Some(normalize_barcode(full)), "{short}");
    }
    assert_eq!(["04252615", "96385074", "0425261"].map(expand_upc_e), [None, None, None]);
}

#[test]
fn a_scales_label_gives_its_item_and_a_weight_or_a_price() {
    let cases = [
        ("2100001027506", Some(("00001".into(), LabelValue::Weight(Quantity(2750))))),
        ("2212345005000", Some(("12345".into(), LabelValue::Price(parse_money("5.00"))))),
        ("2100001027507", None),
        ("4006381333931", None),
    ];
    for (scanned, expected) in cases {
        assert_eq!(LabelLayout::default().parse_label(scanned), expected, "{scanned}");
    }
}

#[test]
fn a_label_layout_can_skip_digits_but_must_fit_thirteen() {
    let layout = LabelLayout { item_digits: 4, ..LabelLayout::default() };
    assert_eq!(layout.parse_label("2212345005000"), Some(("1234".into(), LabelValue::Price(parse_money("5.00")))));
    assert!(layout.is_valid() && !LabelLayout { item_digits: 6, ..layout }.is_valid());
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn any_scan_has_a_stable_key_and_parses_consistently_with_any_layout(
        scanned in prop_oneof!["2[12][0-9]{11}", "[01][0-9aé০]{5,7}", "\\PC{0,14}"],
        item_digits in 0..16_u8,
        value_digits in 0..16_u8,
    ) {
        prop_assert_eq!(normalize_barcode(&normalize_barcode(&scanned)), normalize_barcode(&scanned));
        prop_assert!(expand_upc_e(&scanned).is_none_or(|key| key.len() == 14));
        let parsed = LabelLayout { item_digits, value_digits, ..LabelLayout::default() }.parse_label(&scanned);
        prop_assert!(parsed.is_none_or(|(item, _)| item.len() == usize::from(item_digits)));
    }
}
