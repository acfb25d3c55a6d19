//! Detecting and undoing a spreadsheet's number formatting of SKUs, barcodes and phone numbers.

use std::borrow::Cow;

use roshid_domain::text;

use crate::lists::SEPARATORS;

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether one of `codes` is in scientific notation, such as 4.00638E+12.
pub(crate) fn has_dropped_digits(codes: &str) -> bool {
    codes.contains(['E', 'e']) && codes.split(SEPARATORS).any(|code| is_scientific_notation(code.trim()))
}

/// A code such as 12E4, with neither a point nor a plus sign, is not scientific notation.
fn is_scientific_notation(code: &str) -> bool {
    let Some((mantissa, exponent)) = code.split_once(['E', 'e']) else { return false };
    let (integer_part, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let has_point_or_plus = mantissa.contains('.') || exponent.starts_with('+');
    has_point_or_plus && is_digits(integer_part) && is_digits(fraction) && is_digits(exponent.trim_start_matches('+'))
}

/// Whether `phone` is a Bangladeshi mobile number without its leading zero.
pub(crate) fn has_dropped_zero(phone: &str) -> bool {
    matches!(phone.as_bytes(), [b'1', b'3'..=b'9', ..]) && phone.len() == 10 && is_digits(phone)
}

/// Removes number formatting from `code`: 10,001 and 10001.0 become 10001.
pub(crate) fn strip_number_format(code: &str) -> Option<String> {
    /// A shorter code, such as 1.0, may be intentional.
    const MIN_LENGTH: usize = 4;
    let integer_part = code.strip_suffix(".0").or(code.strip_suffix(".00"));
    let digits =
        text::remove_digit_grouping(integer_part.unwrap_or(code), ',').or_else(|| integer_part.map(str::to_owned))?;
    (digits.len() >= MIN_LENGTH && is_digits(&digits)).then_some(digits)
}

/// Removes number formatting from a barcode cell, where a space may group digits or separate whole barcodes.
pub(crate) fn normalize_barcode_cell(cell: &str) -> Cow<'_, str> {
    /// EAN-8. The groups printed under the bars are shorter.
    const MIN_LENGTH: usize = 8;
    if is_digits(cell) {
        return cell.into();
    }
    let list_groups = || cell.split(char::is_whitespace);
    if list_groups().all(is_digits) {
        let separator = if list_groups().all(|code| code.len() >= MIN_LENGTH) { ";" } else { "" };
        return cell.replace(char::is_whitespace, if cell.contains('\n') { ";" } else { separator }).into();
    }
    strip_number_format(cell).filter(|code| code.len() >= MIN_LENGTH).map_or(cell.into(), Cow::Owned)
}
