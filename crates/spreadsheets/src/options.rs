//! The user's settings for one import.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fields::Field;
use crate::numbers::DecimalMark;

/// The user's settings for an import: sheet, column mapping, decimal mark, cell overrides and skipped rows.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ImportOptions {
    /// An index into `Review.sheets`; `null` selects the sheet whose headers match the most fields.
    pub sheet: Option<usize>,
    /// The field of each column; `null` matches them by their headers.
    pub columns: Option<Vec<Option<Field>>>,
    /// The decimal mark for ambiguous numbers such as 1,250.
    pub decimal_mark: Option<DecimalMark>,
    pub cell_overrides: Vec<CellOverride>,
    /// The rows to skip, by the numbers that a spreadsheet displays.
    pub skipped_rows: Vec<u32>,
}

/// Replacement text for one cell. The last override of a cell applies.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CellOverride {
    /// The row number that a spreadsheet displays.
    pub row: u32,
    /// The zero-based column index.
    pub column: usize,
    pub text: String,
}
