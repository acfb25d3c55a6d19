//! A file that is read once, and parsed again each time the import options change.

use roshid_domain::{Currency, ErrorCode, Result};

use crate::customers::{self, CustomerRow};
use crate::fields::Subject;
use crate::limits::{self, MAX_FILE_BYTES};
use crate::options::ImportOptions;
use crate::products::{self, ProductRow};
use crate::reader::RowReader;
use crate::review::ParseResult;
use crate::table::Table;
use crate::{delimited, workbook};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The container of xls files, and of xlsx files that have a password.
const COMPOUND_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

#[derive(Debug)]
pub struct Sheet {
    /// At least one, and none is empty.
    tables: Vec<Table>,
}

impl Sheet {
    /// Reads CSV, TSV or xlsx. The format is detected from `bytes`.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        limits::validate_size(bytes.len(), MAX_FILE_BYTES, "holds")?;
        let detail = "the file is an old xls workbook, or has a password; save it as xlsx or CSV, with no password";
        ErrorCode::BadFile.ensure(!bytes.starts_with(COMPOUND_SIGNATURE), detail)?;
        let mut tables = if bytes.starts_with(ZIP_SIGNATURE) {
            workbook::read_tables(bytes)?
        } else {
            vec![delimited::read_table(bytes)?]
        };
        tables.retain(|table| !table.lines.is_empty());
        ErrorCode::BadFile.ensure(!tables.is_empty(), "the file is empty")?;
        Ok(Self { tables })
    }

    pub fn parse_products(&self, options: &ImportOptions, currency: &Currency) -> ParseResult<ProductRow> {
        products::parse_products(RowReader::new(&self.tables, Subject::Products, options, currency))
    }

    pub fn parse_customers(&self, options: &ImportOptions, currency: &Currency) -> ParseResult<CustomerRow> {
        customers::parse_customers(RowReader::new(&self.tables, Subject::Customers, options, currency))
    }
}
