//! B-tree pages, and the rows in their cells.

use super::pages::{RawDatabase, read_u16, read_u32};

/// Twice the largest record. It bounds what a damaged length can make the reader allocate.
const MAX_PAYLOAD_BYTES: usize = 2 * roshid_domain::records::MAX_RECORD_BYTES;
/// The database header, which precedes the first page's own.
const FILE_HEADER_BYTES: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Blob(Vec<u8>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// 0 in a table without rowids.
    pub rowid: i64,
    /// A column that is the rowid is null here, and columns added after the row was written are absent.
    pub values: Vec<Value>,
}

impl Row {
    pub fn get_integer(&self, column: usize) -> Option<i64> {
        if let Value::Integer(integer) = self.values.get(column)? { Some(*integer) } else { None }
    }

    pub fn get_text(&self, column: usize) -> Option<&str> {
        if let Value::Text(text) = self.values.get(column)? { Some(text) } else { None }
    }

    pub fn get_blob(&self, column: usize) -> Option<&[u8]> {
        if let Value::Blob(blob) = self.values.get(column)? { Some(blob) } else { None }
    }
}

pub(super) struct BtreePage {
    bytes: Vec<u8>,
    header_offset: usize,
    pub is_leaf: bool,
    /// False for an index, and for a table without rowids.
    pub has_rowids: bool,
    pub cell_count: usize,
}

impl BtreePage {
    pub fn read(database: &RawDatabase, number: u32) -> Option<Self> {
        let bytes = database.read_page(number)?;
        let header_offset = if number == 1 { FILE_HEADER_BYTES } else { 0 };
        let (is_leaf, has_rowids) = match bytes[header_offset] {
            0x02 => (false, false),
            0x05 => (false, true),
            0x0a => (true, false),
            0x0d => (true, true),
            _ => return None,
        };
        let cell_count = read_u16(&bytes, header_offset + 3).filter(|count| count * 2 < bytes.len())?;
        Some(Self { bytes, header_offset, is_leaf, has_rowids, cell_count })
    }

    fn get_cell(&self, index: usize) -> Option<&[u8]> {
        let pointers_offset = self.header_offset + if self.is_leaf { 8 } else { 12 };
        let offset = read_u16(&self.bytes, pointers_offset + index * 2)?;
        self.bytes.get(offset..).filter(|_| offset >= pointers_offset + self.cell_count * 2)
    }

    /// An interior page has one child for each cell, and a last one at `index == cell_count`.
    pub fn get_child(&self, index: usize) -> Option<u32> {
        if index == self.cell_count {
            read_u32(&self.bytes, self.header_offset + 8)
        } else {
            read_u32(self.get_cell(index)?, 0)
        }
    }

    pub fn read_row(&self, database: &RawDatabase, index: usize) -> Option<Row> {
        let mut cell = self.get_cell(index)?.get(if self.is_leaf { 0 } else { 4 }..)?;
        let length = usize::try_from(take_varint(&mut cell)?).ok().filter(|length| *length <= MAX_PAYLOAD_BYTES)?;
        let rowid = if self.has_rowids { take_varint(&mut cell)? } else { 0 };
        let local_length = self.get_local_length(length);
        let mut payload = cell.get(..local_length)?.to_vec();
        let mut next_page = read_u32(cell, local_length);
        while payload.len() < length {
            let overflow_page = database.read_page(next_page?)?;
            next_page = read_u32(&overflow_page, 0);
            payload.extend(overflow_page[4..].iter().take(length - payload.len()));
        }
        Some(Row { rowid, values: decode_values(&payload)? })
    }

    /// How much of a payload of this length is in the cell, rather than in overflow pages.
    fn get_local_length(&self, payload_length: usize) -> usize {
        let page_size = self.bytes.len();
        let max_local = if self.has_rowids { page_size - 35 } else { (page_size - 12) * 64 / 255 - 23 };
        if payload_length <= max_local {
            return payload_length;
        }
        let min_local = (page_size - 12) * 32 / 255 - 23;
        let filling_last_page = min_local + (payload_length - min_local) % (page_size - 4);
        if filling_last_page <= max_local { filling_last_page } else { min_local }
    }
}

fn take_varint(bytes: &mut &[u8]) -> Option<i64> {
    let mut value = 0_i64;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | i64::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(value);
        }
    }
    Some(value << 8 | i64::from(*bytes.split_off_first()?))
}

fn decode_values(payload: &[u8]) -> Option<Vec<Value>> {
    let header_length = usize::try_from(take_varint(&mut { payload })?).ok()?;
    let (mut header, mut body) = payload.split_at_checked(header_length)?;
    take_varint(&mut header)?;
    let mut values = Vec::new();
    while !header.is_empty() {
        let serial_type = usize::try_from(take_varint(&mut header)?).ok()?;
        values.push(match serial_type {
            0 => Value::Null,
            1..=6 => Value::Integer(decode_integer(body.split_off(..[1, 2, 3, 4, 6, 8][serial_type - 1])?)),
            7 => Value::Real(f64::from_be_bytes(*body.split_off(..8)?.first_chunk()?)),
            8 | 9 => Value::Integer(i64::from(serial_type == 9)),
            10 | 11 => return None,
            _ if serial_type % 2 == 0 => Value::Blob(body.split_off(..(serial_type - 12) / 2)?.to_vec()),
            _ => Value::Text(str::from_utf8(body.split_off(..(serial_type - 13) / 2)?).ok()?.to_owned()),
        });
    }
    body.is_empty().then_some(values)
}

/// Big-endian two's complement.
fn decode_integer(bytes: &[u8]) -> i64 {
    let sign_extension = if bytes.first().is_some_and(|byte| *byte >= 0x80) { -1 } else { 0 };
    bytes.iter().fold(sign_extension, |value, byte| value << 8 | i64::from(*byte))
}
