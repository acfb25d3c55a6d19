//! Normalising user input: digits, Bengali's alternative encodings, case and accents.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::error::{ErrorCode, Result};

/// The longest name, code or reference, in characters: several lines of receipt paper.
pub const MAX_NAME_CHARS: usize = 255;
/// The longest note, reason or address, in characters.
pub const MAX_NOTE_CHARS: usize = 1000;

pub fn to_latin_digits(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let to_latin_digit = |character: char| match character {
        '০'..='৯' => char::from_digit(u32::from(character) - u32::from('০'), 10).unwrap_or(character),
        _ => character,
    };
    text.chars().map(to_latin_digit).collect()
}

/// Lower-case words with one space between them, the same for every way of encoding the same spelling.
pub fn normalize_text(text: &str) -> String {
    let lowercase = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        // Old keyboards build ৎ from ত, a hasanta and a joiner, and আ from অ and a vowel sign.
        let text = to_latin_digits(text).replace("ত্\u{200d}", "ৎ").replace("অা", "আ");
        let is_ignorable = |character: &char| matches!(character, '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{ad}' | '\u{feff}');
        text.nfkd().filter(|character| !is_ignorable(character)).nfc().collect::<String>().to_lowercase()
    };
    let words = lowercase.split(|character: char| !character.is_alphanumeric() && !is_combining_mark(character));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Removes `separator` where it groups digits by thousands or by lakhs; `None` if it occurs anywhere else.
pub fn remove_digit_grouping(number: &str, separator: char) -> Option<String> {
    let count_leading_digits = |text: &str| text.chars().take_while(|character| character.is_numeric()).count();
    let (before, last) = number.rsplit_once(separator)?;
    let mut groups = before.trim_start_matches('-').split(separator);
    let is_valid_group = |group: &str, min_length: usize| {
        group.chars().count() == count_leading_digits(group) && (min_length..=3).contains(&count_leading_digits(group))
    };
    let is_first_valid = groups.next().is_some_and(|group| is_valid_group(group, 1) && !group.starts_with(['0', '০']));
    (is_first_valid && groups.all(|group| is_valid_group(group, 2)) && count_leading_digits(last) == 3)
        .then(|| number.replace(separator, ""))
}

/// The start of a text, short enough to quote in a message.
pub fn truncate_for_display(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    text.char_indices().nth(MAX_CHARS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn validate_length(text: &str, limit: usize) -> Result<()> {
    if text.len() <= limit || text.chars().count() <= limit {
        return Ok(());
    }
    Err(ErrorCode::TextTooLong
        .with_subject(limit, format!("{:?} is longer than {limit} characters", truncate_for_display(text))))
}

pub fn validate_names<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<()> {
    names.into_iter().try_for_each(|name| validate_length(name, MAX_NAME_CHARS))
}

pub fn validate_count(count: usize, limit: usize, item_name: &str) -> Result<()> {
    if count <= limit {
        Ok(())
    } else {
        Err(ErrorCode::TooMany.with_subject(limit, format!("more than {limit} {item_name}")))
    }
}
