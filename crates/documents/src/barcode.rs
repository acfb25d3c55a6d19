//! Barcode encoding: EAN-13 for a valid EAN-13 number, and otherwise Code 128.

use barcoders::sym::code128::Code128;
use barcoders::sym::ean13::EAN13;
use roshid_domain::barcode::has_check_digit;

/// The characters that select Code 128's sets B (text) and C (digit pairs) in `barcoders`.
const TEXT_SET: char = 'Ɓ';
const PAIR_SET: char = 'Ć';
/// Fewer digits are no shorter in set C, since a change of set takes one symbol.
const MIN_PAIRED_DIGITS: usize = 4;

/// The widths of alternating bars and spaces, in modules. `None` if `code` is empty or is not printable ASCII.
pub(crate) fn encode_barcode(code: &str) -> Option<Vec<u8>> {
    if !code.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return None;
    }
    let modules = if code.len() == 13 && has_check_digit(code) {
        EAN13::new(&code[..12]).ok()?.encode()
    } else {
        Code128::new(add_code_set_prefixes(code)?).ok()?.encode()
    };
    Some(modules.chunk_by(PartialEq::eq).map(|run| run.len() as u8).collect())
}

/// Encodes the trailing digits of `code` in set C, so that a receipt number fits on 58 mm paper.
fn add_code_set_prefixes(code: &str) -> Option<String> {
    let digit_count = code.bytes().rev().take_while(u8::is_ascii_digit).count();
    let paired_count = if digit_count < MIN_PAIRED_DIGITS { 0 } else { digit_count - digit_count % 2 };
    let (text, pairs) = code.split_at(code.len() - paired_count);
    let parts = [(TEXT_SET, text), (PAIR_SET, pairs)].into_iter().filter(|(_, part)| !part.is_empty());
    parts.map(|(set, part)| format!("{set}{part}")).reduce(|before, after| before + &after)
}
