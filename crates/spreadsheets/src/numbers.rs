//! Parsing formatted numbers into plain decimals. Nothing is rounded.

use std::borrow::Cow;

use roshid_domain::{Currency, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The character between a number's integer part and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    /// 1,250 is over a thousand.
    Point,
    /// 1,250 is one and a quarter.
    Comma,
}

/// Longer than any amount with its grouping and its currency.
const MAX_NUMBER_BYTES: usize = 100;
const CURRENCY_LABELS: &[&str] =
    &["৳", "tk", "taka", "টাকা", "ট", "$", "€", "£", "¥", "₹", "฿", "₱", "₦", "₩", "₫", "rs", "rp", "rm"];
/// Unit labels that a quantity may have. Grams are excluded: 500 g is not 500.
const UNIT_LABELS: &[&str] = &[
    "pc",
    "pcs",
    "piece",
    "pieces",
    "ea",
    "each",
    "nos",
    "unit",
    "units",
    "kg",
    "kgs",
    "lb",
    "lbs",
    "l",
    "ltr",
    "litre",
    "liter",
    "m",
    "টি",
    "টা",
    "পিস",
    "কেজি",
    "লিটার",
];

/// The kind of a number, which determines the labels that it may have.
#[derive(Clone, Copy)]
pub(crate) enum NumberKind<'a> {
    Money(&'a Currency),
    Quantity,
    Rate,
}

impl NumberKind<'_> {
    fn allows_label(self, label: &str) -> bool {
        let label = label.trim_matches(|character: char| character == '.' || character.is_whitespace()).to_lowercase();
        label.is_empty()
            || match self {
                Self::Money(currency) => {
                    let shop_labels =
                        [&currency.code, &currency.symbol].map(|label| label.trim_matches('.').to_lowercase());
                    CURRENCY_LABELS.contains(&label.as_str()) || shop_labels.contains(&label)
                }
                Self::Quantity => UNIT_LABELS.contains(&label.as_str()),
                Self::Rate => label == "%",
            }
    }
}

/// A number without its label, whose decimal mark is not yet determined.
pub(crate) struct NumberText<'a> {
    is_negative: bool,
    numeral: Cow<'a, str>,
}

impl<'a> NumberText<'a> {
    pub fn parse(cell: &'a str, kind: NumberKind<'_>) -> Option<Self> {
        if cell.len() > MAX_NUMBER_BYTES {
            return None;
        }
        if !cell.is_empty() && cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')) {
            return Some(Self { is_negative: false, numeral: cell.into() });
        }
        if let Some(plain) = expand_exponent(cell) {
            return Some(Self { is_negative: cell.starts_with('-'), numeral: plain.into() });
        }
        let latin = text::to_latin_digits(cell).replace("/-", "").replace("/=", "").replace(['−', '–'], "-");
        let latin = latin.trim_end_matches(".-").trim_end_matches(",-");
        let mut start = latin.find(|character: char| character.is_ascii_digit())?;
        let end = latin.rfind(|character: char| character.is_ascii_digit())? + 1;
        // The point in "$.50" belongs to the number, and the one in "Tk.50" to the label.
        if latin[..start].strip_suffix(['.', ',']).is_some_and(|label| !label.ends_with(char::is_alphabetic)) {
            start -= 1;
        }
        let (before, after) = (&latin[..start], &latin[end..]);
        let is_parenthesized = before.contains('(') && after.contains(')');
        let minus_count = before.matches('-').count() + after.matches('-').count() + usize::from(is_parenthesized);
        let sign_characters: &[char] = if is_parenthesized { &['(', ')'] } else { &['-', '+'] };
        let are_labels_valid =
            [before, after].iter().all(|label| kind.allows_label(&label.replace(sign_characters, "")));
        let numeral = latin[start..end].replace(['\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'], " ");
        let numeral = if numeral.contains(' ') { text::remove_digit_grouping(&numeral, ' ')? } else { numeral };
        (are_labels_valid && minus_count <= 1)
            .then_some(Self { is_negative: minus_count == 1, numeral: numeral.into() })
    }

    /// The plain decimal if `mark` is the decimal mark, or `None` if the number is then malformed.
    pub fn to_plain(&self, mark: DecimalMark) -> Option<Cow<'_, str>> {
        let (decimal, group) = match mark {
            DecimalMark::Point => ('.', ','),
            DecimalMark::Comma => (',', '.'),
        };
        let (integer_part, fraction) = self.numeral.split_once(decimal).unwrap_or((&self.numeral, ""));
        let digits: Cow<'_, str> = if integer_part.contains(group) {
            text::remove_digit_grouping(integer_part, group)?.into()
        } else {
            integer_part.into()
        };
        if digits.len() + fraction.len() == 0
            || !digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        {
            return None;
        }
        if !self.is_negative && !self.numeral.contains(',') && digits.len() == integer_part.len() {
            return Some(Cow::Borrowed(&self.numeral));
        }
        let (sign, point) = (if self.is_negative { "-" } else { "" }, if fraction.is_empty() { "" } else { "." });
        Some(format!("{sign}{digits}{point}{fraction}").into())
    }

    /// The decimal mark, if the number is valid with only one of them, as are 12,5 and 1,250.00.
    pub fn infer_decimal_mark(&self) -> Option<DecimalMark> {
        match (self.to_plain(DecimalMark::Point), self.to_plain(DecimalMark::Comma)) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    pub fn has_comma(&self) -> bool {
        self.numeral.contains(',')
    }
}

/// Converts 1.2E+02 to 120. A fraction is padded with zeros so that its point is not parsed as a group separator.
fn expand_exponent(cell: &str) -> Option<String> {
    let number: f64 = cell.contains(['E', 'e']).then(|| cell.parse().ok())??;
    let plain = number.is_finite().then(|| number.abs().to_string())?;
    Some(if plain.contains('.') { plain + "0000" } else { plain })
}

pub(crate) fn is_number(cell: &str) -> bool {
    NumberText::parse(cell.trim(), NumberKind::Money(&Currency::default()))
        .is_some_and(|number| number.to_plain(DecimalMark::Point).or(number.to_plain(DecimalMark::Comma)).is_some())
}
