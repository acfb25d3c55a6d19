//! Limits on input files. Reading stops as soon as one is exceeded.

use roshid_domain::{ErrorCode, Result};

const MEGABYTE: usize = 1 << 20;

/// Enough for 200,000 products at over 300 bytes each.
pub const MAX_FILE_BYTES: usize = 64 * MEGABYTE;
/// Non-empty rows in one sheet: 200,000 products, and the parent and image rows between them.
pub const MAX_ROWS: usize = 250_000;
/// WooCommerce adds a column for each plug-in's setting, and reaches a few hundred.
pub const MAX_COLUMNS: usize = 1000;
/// Non-empty cells in a whole file: 40 in each of `MAX_ROWS` rows.
pub const MAX_CELLS: usize = 40 * MAX_ROWS;
/// The decompressed size of an xlsx, and the total size of its cells' text. A cell takes about 50 bytes of XML.
pub const MAX_INFLATED_BYTES: usize = 256 * MEGABYTE;
/// Entries in an xlsx archive: a few for each sheet, and one for each image.
pub const MAX_PARTS: usize = 10_000;

pub(crate) fn validate_count(count: usize, limit: usize, item_name: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let detail = format!("the file has more than {limit} {item_name}; split it into smaller files");
    Err(ErrorCode::FileTooLarge.with_subject(format!("{limit} {item_name}"), detail))
}

pub(crate) fn validate_size(bytes: usize, limit: usize, verb: &str) -> Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    let limit = format!("{} MB", limit / MEGABYTE);
    let detail = format!("the file {verb} more than {limit}; split it into smaller files");
    Err(ErrorCode::FileTooLarge.with_subject(limit, detail))
}
