//! A shop's currency, and parsing and formatting its amounts.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use crate::error::{Error, ErrorCode, Result};
use crate::text;
use crate::units::{Money, format_scaled, parse_scaled};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
pub struct Currency {
    /// ISO 4217.
    pub code: String,
    pub symbol: String,
    pub decimals: u8,
    /// Digits are grouped 1,23,45,678 rather than 12,345,678.
    pub lakh: bool,
}

impl Currency {
    pub const MAX_DECIMALS: u8 = 4;

    pub fn from_code(code: &str) -> Result<Self> {
        let code = code.trim().to_ascii_uppercase();
        let build_unknown_code_error =
            || ErrorCode::Invalid.with_subject(&code, format!("{code:?} is not an ISO 4217 currency code"));
        let iso = iso_currency::Currency::from_code(&code).ok_or_else(build_unknown_code_error)?;
        let decimals =
            iso.exponent().and_then(|exponent| u8::try_from(exponent).ok()).ok_or_else(build_unknown_code_error)?;
        let symbol = iso.symbol().symbol;
        // The bundled fonts cover Latin, Bengali and these currency signs; for other scripts the ISO code is the
        // symbol.
        let is_drawable =
            symbol.chars().all(|character| matches!(character, ' '..='ÿ' | '৳' | '€' | '₹') && character != '¤');
        let lakh = ["BDT", "INR", "NPR", "PKR"].contains(&code.as_str());
        Ok(Self { symbol: if is_drawable { symbol } else { code.clone() }, code, decimals, lakh })
    }

    /// Parses a non-negative amount in Latin or Bengali digits, with or without grouping commas.
    pub fn parse(&self, input: &str) -> Result<Money> {
        let amount = self.parse_signed(input)?;
        amount.validate_range().map_err(|_| build_range_error(input))
    }

    pub fn parse_signed(&self, input: &str) -> Result<Money> {
        // With three decimals, "1,250" could also mean 1.25.
        let are_commas_grouping = self.decimals < 3 || input.contains('.');
        let ungrouped = if are_commas_grouping { text::remove_digit_grouping(input.trim(), ',') } else { None };
        let amount = Money(parse_scaled(ungrouped.as_deref().unwrap_or(input), self.decimals)?);
        if amount.abs() > Money::MAX { Err(build_range_error(input)) } else { Ok(amount) }
    }

    /// `1234.50`: for files and scripts.
    pub fn format_plain(&self, amount: Money) -> String {
        format_scaled(amount.0, self.decimals)
    }
}

fn build_range_error(input: &str) -> Error {
    let excerpt = text::truncate_for_display(input.trim());
    ErrorCode::AmountOutOfRange.with_subject(&excerpt, format!("amount {excerpt} is negative or above the limit"))
}
