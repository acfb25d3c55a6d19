//! Files on their way to and from a screen.

use roshid_domain::Currency;
use roshid_spreadsheets::{Grid, write_xlsx};
use roshid_store::Result;
use serde::{Deserialize, Serialize};
use serde_with::As;
use serde_with::base64::Base64;
use ts_rs::TS;

/// A file's contents. In JSON, base64.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(type = "string")]
pub struct FileContents(
    #[serde(with = "As::<Base64>")]
    #[ts(type = "string")]
    pub Vec<u8>,
);

/// A file for the user to save.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Download {
    pub name: String,
    #[serde(rename = "base64")]
    pub contents: FileContents,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SheetFormat {
    Csv,
    Xlsx,
}

impl Download {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), contents: FileContents(bytes) }
    }
}

impl SheetFormat {
    pub(crate) fn write_grid(self, file_stem: &str, grid: Grid, currency: &Currency) -> Result<Download> {
        Ok(match self {
            Self::Csv => Download::new(format!("{file_stem}.csv"), grid.to_csv(currency)?),
            Self::Xlsx => Download::new(format!("{file_stem}.xlsx"), write_xlsx(&[grid], currency)?),
        })
    }
}
