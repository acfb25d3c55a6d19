//! The access tables' layouts, by which a valid row is distinguished from a damaged one.

use roshid_store::salvage::{RawDatabase, Row, Value};

use self::ColumnType::{Blob, Boolean, Digest, Integer, OptionalInteger, OptionalText, Text};
use crate::tls::Tls;

#[derive(Clone, Copy)]
enum ColumnType {
    Integer,
    OptionalInteger,
    Boolean,
    Text,
    OptionalText,
    Blob,
    Digest,
}

pub struct Table {
    pub name: &'static str,
    /// Its name in earlier schemas, if a migration renamed it.
    former_name: Option<&'static str>,
    /// In the order of the migrations. A row from an older schema lacks the last, optional ones.
    columns: &'static [ColumnType],
}

/// What one source holds of a table.
pub struct TableCopy {
    pub rows: Vec<Row>,
    pub is_complete: bool,
}

pub const ACCOUNTS: Table = Table::new("accounts", &[Text, Text, OptionalInteger]);
#[rustfmt::skip]
pub const SHOPS: Table = Table::new("shops", &[
    Integer, Text, Text, Text, Text, Boolean, OptionalInteger, Boolean, Integer, Integer, Blob, Boolean, Boolean,
    Integer, Integer, Integer, Integer, OptionalText,
]);
pub const TILLS: Table = Table::new("tills", &[Integer, Integer, Text, Text, Boolean, OptionalInteger, Text]);
pub const TILL_CODES: Table = Table { former_name: Some("letters"), ..Table::new("till_codes", &[Integer, Text]) };
pub const TOKENS: Table = Table::new("tokens", &[Digest, Integer, Integer, Text, Boolean, Boolean]);
pub const CERTIFICATE: Table = Table::new("certificate", &[Integer, Blob, Blob]);

impl Table {
    const fn new(name: &'static str, columns: &'static [ColumnType]) -> Self {
        Self { name, former_name: None, columns }
    }

    /// One copy for each source, in order.
    pub fn read_copies(&self, sources: &mut [RawDatabase]) -> Vec<TableCopy> {
        sources.iter_mut().map(|source| self.read_copy(source)).collect()
    }

    fn read_copy(&self, source: &mut RawDatabase) -> TableCopy {
        let copy = self.read_named_table(source, self.name);
        match self.former_name {
            Some(name) if !copy.is_complete && copy.rows.is_empty() => self.read_named_table(source, name),
            _ => copy,
        }
    }

    fn read_named_table(&self, source: &mut RawDatabase, name: &str) -> TableCopy {
        let mut rows = Vec::new();
        let mut has_invalid_row = false;
        let is_reachable = source.visit_table(name, |row| {
            if self.is_valid_row(&row) {
                rows.push(row);
            } else {
                has_invalid_row = true;
            }
        });
        TableCopy { rows, is_complete: is_reachable && !has_invalid_row }
    }

    fn is_valid_row(&self, row: &Row) -> bool {
        let mut columns = self.columns.iter().enumerate();
        row.values.len() <= self.columns.len()
            && columns.all(|(index, column)| column.accepts(row.values.get(index).unwrap_or(&Value::Null)))
            && (self.name != CERTIFICATE.name || is_usable_certificate(row))
    }
}

impl ColumnType {
    fn accepts(self, value: &Value) -> bool {
        match (self, value) {
            (Digest, Value::Blob(bytes)) => roshid_domain::Digest::try_from(&bytes[..]).is_ok(),
            (Integer | OptionalInteger, Value::Integer(_))
            | (Boolean, Value::Integer(0 | 1))
            | (Text | OptionalText, Value::Text(_))
            | (Blob, Value::Blob(_))
            | (OptionalInteger | OptionalText, Value::Null) => true,
            _ => false,
        }
    }
}

fn is_usable_certificate(row: &Row) -> bool {
    let pair = row.get_blob(1).zip(row.get_blob(2));
    pair.is_some_and(|(certificate, key)| Tls::from_der(certificate.to_vec(), key.to_vec()).is_ok())
}
