//! The preview of an import: its column mapping, sample rows and problems.

use roshid_domain::{Error, ErrorCode, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fields::Field;
use crate::source::Source;

/// More problems than this are corrected in the spreadsheet, not in the preview.
const MAX_LISTED_PROBLEMS: usize = 200;
/// As many as fit in a terminal's error message.
const MAX_PROBLEMS_IN_ERROR: usize = 10;

#[derive(Debug, Clone)]
pub struct ParseResult<R> {
    /// The rows that have no problem. None may be imported while the review has one.
    pub rows: Vec<R>,
    pub review: Review,
}

/// How a file was interpreted, and the problems that prevent its import.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Review {
    /// The names of a workbook's non-empty sheets. A CSV file has one, with an empty name.
    pub sheets: Vec<String>,
    /// The index of the sheet that was parsed.
    pub sheet: usize,
    /// One for each column; empty where a column has none.
    pub headers: Vec<String>,
    /// The field that each column fills.
    pub columns: Vec<Option<Field>>,
    /// The program that exported the file, if it was recognised.
    pub source: Option<Source>,
    /// The first few rows.
    pub samples: Vec<Sample>,
    pub problem_count: usize,
    /// The first 200.
    pub problems: Vec<Problem>,
}

/// A row's raw cells, truncated for display.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Sample {
    pub row: u32,
    pub cells: Vec<String>,
}

/// An error that must be resolved before anything is imported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Problem {
    /// The row number that a spreadsheet displays. A problem with the whole file has the header's row.
    pub row: u32,
    /// The row's name, truncated for display; empty if it has none.
    pub name: String,
    /// The zero-based column of the invalid cell; `null` if no cell override can resolve the problem.
    pub column: Option<usize>,
    /// The cell's text. For a missing or repeated column, the field's name.
    pub text: String,
    pub code: ProblemCode,
    /// The row, the value and the fix, in English.
    pub detail: String,
}

/// The kind of a problem, for a screen to translate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProblemCode {
    /// No column maps to a required field. `ImportOptions.columns` resolves it.
    MissingColumn,
    /// Two columns match one field. `ImportOptions.columns` resolves it.
    RepeatedColumn,
    /// Several sheets have the same headers. `ImportOptions.sheet` resolves it.
    SeveralSheets,
    /// There is nothing under the headers.
    NoRows,
    /// The row has more or fewer cells than the header, so its values may have shifted.
    RaggedRow,
    /// Stray quotation marks seem to have joined several rows into one cell.
    JoinedRows,
    /// The last row seems to be a total.
    TotalRow,
    /// The cell holds a spreadsheet's error, such as #N/A.
    FormulaError,
    NotANumber,
    /// A number such as 1,250 is ambiguous. `ImportOptions.decimal_mark` resolves it.
    AmbiguousNumber,
    /// A tax rate of 0.15 could be 15% or 0.15%.
    AmbiguousRate,
    TooManyDecimals,
    /// Negative where that is not allowed, or above the field's maximum.
    OutOfRange,
    /// A spreadsheet rounded a long code, as in 4.00638E+12.
    DroppedDigits,
    NotYesOrNo,
    NameMissing,
    PriceMissing,
    /// A pack has no base product or no size.
    PackIncomplete,
    /// A text or a list is too long.
    TooLong,
    RepeatedSku,
    /// An earlier row has the same name, and no other field distinguishes them.
    RepeatedName,
    /// The row names a product that is neither in the file nor in the shop.
    UnknownProduct,
}

impl Review {
    /// Counts `problem`, and lists it unless the list is full.
    pub fn add_problem(&mut self, problem: Problem) {
        self.problem_count += 1;
        if self.problems.len() < MAX_LISTED_PROBLEMS {
            self.problems.push(problem);
        }
    }

    /// Fails with an error that lists the first problems, if there are any.
    pub fn into_result(self) -> Result<()> {
        let Some(first) = self.problems.first() else { return Ok(()) };
        let mut lines = vec!["nothing was imported".to_owned()];
        lines.extend(self.problems.iter().take(MAX_PROBLEMS_IN_ERROR).map(|problem| problem.detail.clone()));
        if self.problem_count > MAX_PROBLEMS_IN_ERROR {
            lines.push(format!("and {} more", self.problem_count - MAX_PROBLEMS_IN_ERROR));
        }
        Err(ErrorCode::BadFile.with_subject(first.row, lines.join("\n  ")))
    }
}

/// A problem with a value, before its row and column are attached.
#[derive(Debug)]
pub(crate) struct CellError {
    pub code: ProblemCode,
    pub message: String,
}

impl CellError {
    pub fn new(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl From<Error> for CellError {
    fn from(error: Error) -> Self {
        let (code, hint) = match error.code {
            ErrorCode::NotANumber => (ProblemCode::NotANumber, "write it in digits"),
            ErrorCode::TooManyDecimals => (ProblemCode::TooManyDecimals, "round it"),
            ErrorCode::TextTooLong | ErrorCode::TooMany => (ProblemCode::TooLong, "shorten it"),
            _ => (ProblemCode::OutOfRange, "correct it"),
        };
        Self::new(code, format!("{}; {hint}", error.detail))
    }
}
