//! Spreadsheets in and out: CSV and xlsx bytes become product and customer rows, and grids become files.
//!
//! Nothing here does I/O. Parsing never guesses: an ambiguous value is a [`Problem`] in the [`Review`], which the user
//! resolves through [`ImportOptions`].

mod codes;
mod columns;
mod customers;
mod delimited;
mod escaping;
mod fields;
mod grid;
mod header;
mod limits;
mod lists;
mod mapped_table;
mod numbers;
mod options;
mod products;
mod reader;
mod review;
mod row;
mod sheet;
mod source;
mod structure;
mod table;
mod workbook;

pub use customers::{CustomerRow, build_customer_grid};
pub use fields::{Field, Subject};
pub use grid::{Cell, Grid, write_xlsx};
pub use limits::*;
pub use numbers::DecimalMark;
pub use options::{CellOverride, ImportOptions};
pub use products::{ProductRow, build_product_grid};
pub use review::{ParseResult, Problem, ProblemCode, Review, Sample};
pub use sheet::Sheet;
pub use source::Source;
