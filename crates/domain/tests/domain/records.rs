//! Serialising, parsing and merging records.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use roshid_domain::records::*;
use roshid_domain::{Digest, Millis, Money};
use serde_json::{Value, json};

use crate::fixtures::*;

fn build_sale_json() -> Value {
    let sale =
        Cart::from_lines(&[build_line("2", "5", "15")]).into_sale(Money::ZERO, |_| build_tenders(&[(CASH, "20")]));
    serde_json::from_slice(&build_record(sale).serialize_record().unwrap().bytes).unwrap()
}

fn parse_with(mut record: Value, pointer: &str, value: Value) -> Result<Record, RecordParseError> {
    *record.pointer_mut(pointer).unwrap() = value;
    Record::parse(record.to_string().as_bytes())
}

fn build_rename(state: &Edit<Product>, name: &str, at: Millis) -> Edit<Product> {
    state.diff_to(&Product { name: name.into(), ..state.to_entity().unwrap() }, at).unwrap().unwrap()
}

fn merge_edits<'a>(edits: impl IntoIterator<Item = &'a Edit<Product>>) -> Edit<Product> {
    let mut state = Edit::new_empty(1.into());
    edits.into_iter().for_each(|edit| state.merge(edit));
    state
}

#[test]
fn a_sale_that_does_not_add_up_is_invalid() {
    let cases = [
        ("/body/total", json!(999)),
        ("/body/change", json!(1001)),
        ("/body/lines", json!([])),
        ("/body/lines/0/quantity", json!(0)),
        ("/body/tenders/0/method", json!(CARD)),
        ("/at", json!(-1)),
    ];
    for (pointer, value) in cases {
        assert!(
            matches!(parse_with(build_sale_json(), pointer, value), Err(RecordParseError::Invalid(_))),
            "{pointer}"
        );
    }
}

#[test]
fn an_unknown_kind_or_format_is_unsupported_rather_than_invalid() {
    assert_eq!(parse_with(build_sale_json(), "/format", json!(2)), Err(RecordParseError::UnsupportedVersion));
    assert_eq!(parse_with(build_sale_json(), "/kind", json!("gift_card")), Err(RecordParseError::UnsupportedVersion));
}

#[test]
fn the_business_date_is_the_shops_own() {
    let chicago = Settings { timezone: "America/Chicago".parse().unwrap(), ..Settings::default() };
    let at = chrono::DateTime::parse_from_rfc3339("2026-03-02T01:30:00Z").unwrap().timestamp_millis();
    assert_eq!(chicago.get_business_date(at).to_string(), "2026-03-01");
}

#[test]
fn a_later_edit_takes_precedence_though_it_arrives_first_and_the_clock_went_back() {
    let first = build_rename(&merge_edits([]), "First", 5000);
    let second = build_rename(&first, "Second", 1000);
    assert_eq!(merge_edits([&second, &first]).to_entity().unwrap().name, "Second");
}

#[test]
fn edits_of_different_fields_both_apply() {
    let start = build_rename(&merge_edits([]), "Tea", 1);
    let repriced =
        start.diff_to(&Product { price: Some(Money(10)), ..start.to_entity().unwrap() }, 3).unwrap().unwrap();
    let product = merge_edits([&start, &build_rename(&start, "Green tea", 2), &repriced]).to_entity().unwrap();
    assert_eq!((product.name.as_str(), product.price), ("Green tea", Some(Money(10))));
}

/// Few values and few times, so that ties are common.
fn any_edit() -> impl Strategy<Value = Edit<Product>> {
    ("[ab]?", "[ab]", proptest::option::of(0..3_i64), 0..3_i64).prop_map(|(name, sku, price, at)| {
        merge_edits([])
            .diff_to(&Product { name, sku, price: price.map(Money), ..Product::default() }, at)
            .unwrap()
            .unwrap()
    })
}

fn list_number_pointers(value: &Value, pointer: String) -> Vec<String> {
    match value {
        Value::Number(_) => vec![pointer],
        Value::Array(items) => (0..)
            .zip(items)
            .flat_map(|(index, item)| list_number_pointers(item, format!("{pointer}/{index}")))
            .collect(),
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, field)| list_number_pointers(field, format!("{pointer}/{name}"))).collect()
        }
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn serializing_and_parsing_a_record_round_trip(
        body in prop_oneof![any_sale().prop_map(|(sale, _)| Body::from(sale)), any_edit().prop_map(Body::from)],
    ) {
        let serialized = build_record(body).serialize_record().unwrap();
        prop_assert_eq!(serialized.digest, Digest::compute(&serialized.bytes));
        prop_assert_eq!(Record::parse(&serialized.bytes), Ok(serialized.record));
    }

    #[test]
    fn edits_merge_to_one_state_in_any_order_repeated_or_collapsed(
        (edits, shuffled) in
            vec(any_edit(), 1..6).prop_flat_map(|edits| (Just(edits.clone()), Just(edits).prop_shuffle())),
        split: Index,
    ) {
        let (early, late) = shuffled.split_at(split.index(shuffled.len()));
        prop_assert_eq!(merge_edits(&shuffled), merge_edits(&edits));
        prop_assert_eq!(merge_edits([&merge_edits(late), &merge_edits(early), &edits[0]]), merge_edits(&edits));
    }

    #[test]
    fn a_record_with_an_extreme_number_is_rejected_or_still_adds_up(
        (sale, _) in any_sale(),
        index: Index,
        number in prop::sample::select(&[i64::MIN, -1, 0, Money::MAX.0, i64::MAX]),
    ) {
        let record: Value = serde_json::from_slice(&build_record(sale).serialize_record().unwrap().bytes).unwrap();
        let pointer = index.get(&list_number_pointers(&record, String::new())).clone();
        if let Ok(Record { body: Body::Sale(sale), .. }) = parse_with(record, &pointer, number.into()) {
            let received: Money = sale.get_tender_movements().iter().map(|movement| movement.amount).sum();
            prop_assert_eq!(received, sale.total + sale.rounding);
        }
    }

    #[test]
    fn damaged_bytes_are_rejected_or_are_a_valid_record(index: Index, byte: u8, is_truncated: bool) {
        let mut bytes = build_sale_json().to_string().into_bytes();
        let index = index.index(bytes.len());
        if is_truncated { bytes.truncate(index) } else { bytes[index] = byte }
        if let Ok(record) = Record::parse(&bytes) {
            prop_assert!(!is_truncated && record.serialize_record().is_ok());
        }
    }

    #[test]
    fn any_text_is_a_receipt_number_or_an_error(
        input in prop_oneof!["[a-cAé]{0,4}[0-9১]{0,2}-[0-9১]{0,11}", "\\PC{0,12}"],
    ) {
        prop_assert!(input.parse::<ReceiptNumber>().into_iter().all(|number| number.to_string().parse() == Ok(number)));
    }
}
