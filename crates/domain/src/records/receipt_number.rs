//! The number that is printed on a receipt.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, ErrorCode, Result};

/// Till, series and counter, written `A1-000042`. It is for people, and never an identity.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub struct ReceiptNumber {
    pub till: String,
    pub series: u32,
    pub counter: u32,
}

/// Whether `code` can name a till on receipts: one to three capital letters.
pub fn is_till_code(code: &str) -> bool {
    (1..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_uppercase())
}

impl ReceiptNumber {
    /// The part that the numbers of one series share: `A1`.
    pub fn get_series_prefix(&self) -> String {
        format!("{}{}", self.till, self.series)
    }
}

impl fmt::Display for ReceiptNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}-{:06}", self.till, self.series, self.counter)
    }
}

impl FromStr for ReceiptNumber {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self> {
        let input = crate::barcode::normalize_sku(input);
        let parse_parts = || {
            let (prefix, counter) = input.split_once('-')?;
            let (till, series) = prefix.split_at(prefix.find(|character: char| character.is_ascii_digit())?);
            Some(Self { till: till.into(), series: series.parse().ok()?, counter: counter.parse().ok()? })
        };
        let number = parse_parts().filter(|number| is_till_code(&number.till));
        number.ok_or_else(|| ErrorCode::Invalid.with_detail("a receipt number must have the form A1-000042"))
    }
}

impl From<ReceiptNumber> for String {
    fn from(number: ReceiptNumber) -> Self {
        number.to_string()
    }
}

impl TryFrom<String> for ReceiptNumber {
    type Error = Error;
    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
