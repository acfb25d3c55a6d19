//! Reading delimited text: encoding and delimiter detection, row numbering, and quote validation.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use roshid_domain::{ErrorCode, Result};

use crate::header::find_best_header;
use crate::limits::{self, MAX_COLUMNS};
use crate::table::{RawCell, ResourceUsage, Table};

/// In ascending order of preference, which breaks ties in `detect_delimiter`.
const DELIMITERS: [u8; 4] = *b"|\t;,";
/// The size of the sample for encoding and delimiter detection, which are slow over a whole file.
const SAMPLE_BYTES: usize = 32 * 1024;

pub(crate) fn read_table(bytes: &[u8]) -> Result<Table> {
    let text = decode_text(bytes)?;
    let (declared, text) = split_delimiter_directive(&text);
    let mut table = Table::new("", Some(declared.unwrap_or_else(|| detect_delimiter(text))));
    read_rows(&mut table, text)?;
    Ok(table)
}

fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let sample_length = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_length], sample_length == bytes.len());
    let (text, _, has_errors) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let is_binary = text.lines().next().is_some_and(|line| line.contains('\0'));
    let detail = "the file is not readable text; save it from a spreadsheet as \"CSV UTF-8\" or as xlsx";
    ErrorCode::BadFile.ensure(!has_errors && !is_binary, detail)?;
    Ok(text)
}

/// Excel treats a first line such as `sep=;` as a directive, and does not count it as a row.
fn split_delimiter_directive(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once(['\r', '\n']).unwrap_or((text, ""));
    match first.trim_start_matches('"').as_bytes().split_at_checked(4) {
        Some((prefix, &[delimiter, ..])) if prefix.eq_ignore_ascii_case(b"sep=") && delimiter.is_ascii() => {
            let is_crlf = text[first.len()..].starts_with("\r\n");
            (Some(delimiter), &rest[usize::from(is_crlf)..])
        }
        _ => (None, text),
    }
}

/// The delimiter that gives the most matched headers, and then the most adjacent rows of equal width.
fn detect_delimiter(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let get_score = |delimiter: &u8| {
        let mut table = Table::new("", Some(*delimiter));
        // The sample may end inside a quoted cell. The preceding rows suffice, and the full read reports real errors.
        read_rows(&mut table, sample).ok();
        let equal_width_pairs =
            table.lines.windows(2).filter(|pair| pair[0].width > 1 && pair[0].width == pair[1].width);
        let field_count = find_best_header(&table).map_or(0, |candidate| candidate.field_count);
        (field_count, equal_width_pairs.count())
    };
    DELIMITERS.into_iter().max_by_key(get_score).unwrap_or(b',')
}

fn read_rows(table: &mut Table, text: &str) -> Result<()> {
    let delimiter = table.delimiter.unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut usage = ResourceUsage::default();
    let bytes = text.as_bytes();
    let mut row = 0_u32;
    loop {
        let mut start = usize::try_from(reader.position().byte()).unwrap_or(bytes.len());
        // The parser skips empty lines, which a spreadsheet counts as rows.
        while let Some(&ending @ (b'\r' | b'\n')) = bytes.get(start) {
            row += u32::from(ending == b'\r' || !bytes[..start].ends_with(b"\r"));
            start += 1;
        }
        row += 1;
        validate_row(bytes.get(start..).unwrap_or_default(), delimiter, row)?;
        if !reader.read_record(&mut record).map_err(|error| ErrorCode::BadFile.with_detail(error))? {
            return Ok(());
        }
        for (column, text) in record.iter().enumerate() {
            table.push_cell(row, RawCell { column, text, is_numeric: false }, &mut usage)?;
        }
        if let Some(line) = table.lines.last_mut().filter(|line| line.number == row) {
            line.width = record.len();
        }
    }
}

/// Validates the next row before the CSV parser reads it. The parser has no limit on cells, and after a quote that is
/// unclosed or closes mid-cell it silently joins the following rows.
fn validate_row(mut rest: &[u8], delimiter: u8, row: u32) -> Result<()> {
    let is_cell_end = |byte: &u8| *byte == delimiter || matches!(byte, b'\r' | b'\n');
    let build_unclosed_quote_error = || {
        let message =
            "a cell starts with a quotation mark (\") that is not closed at the cell's end; remove or close it";
        ErrorCode::BadFile.with_subject(row, format!("row {row}: {message}"))
    };
    for cell_count in 1.. {
        limits::validate_count(cell_count, MAX_COLUMNS, "columns")?;
        // An escaped quote is treated as two adjacent quoted segments.
        while let Some(quoted) = rest.strip_prefix(b"\"") {
            let closing_index = quoted.iter().position(|byte| *byte == b'"').ok_or_else(build_unclosed_quote_error)?;
            rest = &quoted[closing_index + 1..];
            let next = rest.iter().find(|byte| **byte != b' ');
            if !rest.starts_with(b"\"") && next.is_some_and(|byte| !is_cell_end(byte)) {
                return Err(build_unclosed_quote_error());
            }
        }
        match rest.iter().position(is_cell_end) {
            Some(end) if rest[end] == delimiter => rest = &rest[end + 1..],
            _ => break,
        }
    }
    Ok(())
}
