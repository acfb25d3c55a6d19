//! Normalising barcodes and SKUs, and parsing scale labels.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use crate::text;
use crate::units::{Money, Quantity};

/// The form under which a SKU is stored and looked up. Leading zeros count: 0123 is not 123.
pub fn normalize_sku(sku: &str) -> String {
    text::to_latin_digits(sku.trim()).to_uppercase()
}

/// The form under which a barcode is stored and looked up. The UPC-A, EAN-13 and GTIN-14 forms of a number are equal.
pub fn normalize_barcode(barcode: &str) -> String {
    let code = normalize_sku(barcode);
    if matches!(code.len(), 12 | 13) && has_check_digit(&code) { format!("{code:0>14}") } else { code }
}

/// The key of the UPC-A that an eight-digit UPC-E abbreviates.
pub fn expand_upc_e(barcode: &str) -> Option<String> {
    let code = normalize_sku(barcode);
    let &[system @ (b'0' | b'1'), a, b, c, d, e, mode, check] = code.as_bytes() else { return None };
    let zero = b'0';
    let middle = match mode {
        b'0'..=b'2' => [mode, zero, zero, zero, zero, c, d, e],
        b'3' => [c, zero, zero, zero, zero, zero, d, e],
        b'4' => [c, d, zero, zero, zero, zero, zero, e],
        _ => [c, d, e, zero, zero, zero, zero, mode],
    };
    let full = String::from_utf8([&[system, a, b][..], &middle, &[check]].concat()).ok()?;
    has_check_digit(&full).then(|| normalize_barcode(&full))
}

/// Whether `code` is all digits and ends in its GS1 check digit.
pub fn has_check_digit(code: &str) -> bool {
    let weighted =
        code.chars().rev().zip([1, 3].into_iter().cycle()).map(|(digit, weight)| Some(digit.to_digit(10)? * weight));
    (2..=18).contains(&code.len()) && weighted.sum::<Option<u32>>().is_some_and(|sum| sum % 10 == 0)
}

/// How a scale lays out its EAN-13 labels: prefix, item code, value, check digit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
pub struct LabelLayout {
    /// Labels that start with one of these carry a weight in grams.
    pub weight_prefixes: Vec<String>,
    /// Labels that start with one of these carry a price in minor units.
    pub price_prefixes: Vec<String>,
    pub item_digits: u8,
    /// The digits just before the check digit. Any between the item and these are ignored.
    pub value_digits: u8,
}

impl Default for LabelLayout {
    fn default() -> Self {
        Self { weight_prefixes: vec!["21".into()], price_prefixes: vec!["22".into()], item_digits: 5, value_digits: 5 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelValue {
    Weight(Quantity),
    Price(Money),
}

impl LabelLayout {
    /// The item's code and the label's value, if `scanned` is such a label.
    pub fn parse_label(&self, scanned: &str) -> Option<(String, LabelValue)> {
        let code = normalize_sku(scanned);
        if code.len() != 13 || !has_check_digit(&code) {
            return None;
        }
        let (leading_digits, value) = code[..12].split_at_checked(12_usize.checked_sub(self.value_digits.into())?)?;
        let value = value.parse().ok()?;
        let find_item_code = |prefixes: &[String]| {
            let rest = prefixes.iter().find_map(|prefix| leading_digits.strip_prefix(prefix.as_str()))?;
            rest.get(..self.item_digits.into()).map(str::to_owned)
        };
        let weight_label =
            find_item_code(&self.weight_prefixes).map(|item_code| (item_code, LabelValue::Weight(Quantity(value))));
        weight_label.or_else(|| {
            find_item_code(&self.price_prefixes).map(|item_code| (item_code, LabelValue::Price(Money(value))))
        })
    }

    pub fn is_valid(&self) -> bool {
        let digits = usize::from(self.item_digits) + usize::from(self.value_digits);
        let is_prefix_valid = |prefix: &String| {
            !prefix.is_empty() && prefix.bytes().all(|byte| byte.is_ascii_digit()) && prefix.len() + digits <= 12
        };
        self.item_digits > 0
            && self.value_digits > 0
            && self.weight_prefixes.iter().chain(&self.price_prefixes).all(is_prefix_valid)
    }
}
