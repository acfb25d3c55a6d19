//! Escaping text with an apostrophe, so that a spreadsheet does not evaluate it and an import does not alter it.

use std::borrow::Cow;

use crate::codes::{has_dropped_digits, is_digits};

const FORMULA_PREFIXES: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const FORMULA_ERRORS: [&str; 8] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

pub(crate) struct UnescapedCell<'a> {
    pub text: &'a str,
    /// The cell had an apostrophe prefix, which marks it as literal text.
    pub is_escaped: bool,
}

/// Removes padding and escaping from `cell`.
pub(crate) fn unescape_cell(cell: &str) -> UnescapedCell<'_> {
    if let Some(text) = cell.trim_start().strip_prefix('\'') {
        let unprefixed = text.trim_start_matches('\'');
        if is_formula(unprefixed) || is_altered_on_import(unprefixed) || is_digits(unprefixed) {
            return UnescapedCell { text, is_escaped: true };
        }
    }
    let text = trim_padding(cell);
    // The formula ="0123" is the usual way to make Excel keep leading zeros. The CSV parser keeps quotes that follow a
    // space.
    let prefix = if cell.starts_with(" \"") { "\"" } else { "=\"" };
    let text = text.strip_prefix(prefix).and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    UnescapedCell { text, is_escaped: false }
}

/// Escapes `text` so that a spreadsheet does not evaluate it and [`unescape_cell`] restores it.
pub(crate) fn escape_for_csv(text: &str) -> Cow<'_, str> {
    if is_formula(text) { prefix_apostrophe(text) } else { escape_for_xlsx(text) }
}

/// Escapes `text` so that [`unescape_cell`] restores it. An xlsx string cell is never evaluated.
pub(crate) fn escape_for_xlsx(text: &str) -> Cow<'_, str> {
    if is_altered_on_import(text) || unescape_cell(text).text != text { prefix_apostrophe(text) } else { text.into() }
}

pub(crate) fn prefix_apostrophe(text: &str) -> Cow<'_, str> {
    format!("'{text}").into()
}

fn trim_padding(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}'))
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(char::is_control).starts_with(FORMULA_PREFIXES)
}

fn is_altered_on_import(text: &str) -> bool {
    trim_padding(text) != text || is_formula_error(text) || has_dropped_digits(text)
}

pub(crate) fn is_formula_error(text: &str) -> bool {
    text.starts_with('#') && FORMULA_ERRORS.contains(&text)
}
