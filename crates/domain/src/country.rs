//! The default settings for each country. Every value can be changed in Settings, except the currency.

use chrono_tz::{Africa, America, Asia, Australia, Europe, Tz};
use serde::Serialize;
use ts_rs::TS;

use crate::currency::Currency;
use crate::error::{ErrorCode, Result};
use crate::records::{CARD, CASH, Settings, TenderType, Unit};
use crate::units::Money;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Country {
    /// ISO 3166. Screens name the country from it.
    pub code: &'static str,
    pub currency: &'static str,
    #[ts(type = "string")]
    pub timezone: Tz,
    #[serde(skip)]
    tax_included: bool,
    #[serde(skip)]
    cash_step: i64,
    /// Notes and coins in minor units, largest first.
    #[serde(skip)]
    denominations: &'static [i64],
    #[serde(skip)]
    wallets: &'static [&'static str],
}

const fn build_country(
    code: &'static str,
    currency: &'static str,
    timezone: Tz,
    cash_step: i64,
    denominations: &'static [i64],
) -> Country {
    Country { code, currency, timezone, tax_included: true, cash_step, denominations, wallets: &[] }
}

const TAKA: &[i64] = &[100_000, 50_000, 20_000, 10_000, 5000, 2000, 1000, 500, 200, 100];
const RUPEES: &[i64] = &[100_000, 50_000, 10_000, 5000, 2000, 1000, 500, 200, 100];
const EUROS: &[i64] = &[20_000, 10_000, 5000, 2000, 1000, 500, 200, 100, 50, 20, 10, 5, 2, 1];
const DOLLARS: &[i64] = &[10_000, 5000, 2000, 1000, 500, 200, 100, 25, 10, 5];

pub const COUNTRIES: &[Country] = &[
    Country {
        wallets: &["bKash", "Nagad", "Rocket", "Bangla QR"],
        ..build_country("BD", "BDT", Asia::Dhaka, 100, TAKA)
    },
    Country { wallets: &["UPI"], ..build_country("IN", "INR", Asia::Kolkata, 100, TAKA.split_at(1).1) },
    Country { wallets: &["Easypaisa", "JazzCash"], ..build_country("PK", "PKR", Asia::Karachi, 100, RUPEES) },
    Country { wallets: &["eSewa"], ..build_country("NP", "NPR", Asia::Kathmandu, 100, RUPEES) },
    build_country("MY", "MYR", Asia::Kuala_Lumpur, 5, &[10_000, 5000, 2000, 1000, 500, 100, 50, 20, 10, 5]),
    Country { wallets: &["PromptPay"], ..build_country("TH", "THB", Asia::Bangkok, 25, RUPEES) },
    build_country("JP", "JPY", Asia::Tokyo, 0, &[10_000, 5000, 1000, 500, 100, 50, 10, 5, 1]),
    build_country("AE", "AED", Asia::Dubai, 25, &[100_000, 50_000, 20_000, 10_000, 5000, 2000, 1000, 500, 100, 50, 25]),
    build_country("KW", "KWD", Asia::Kuwait, 5, &[20_000, 10_000, 5000, 1000, 500, 250, 100, 50, 20, 10, 5]),
    Country { wallets: &["M-Pesa"], ..build_country("KE", "KES", Africa::Nairobi, 100, TAKA) },
    build_country("GB", "GBP", Europe::London, 0, EUROS.split_at(2).1),
    build_country("DE", "EUR", Europe::Berlin, 0, EUROS),
    build_country("IE", "EUR", Europe::Dublin, 5, EUROS),
    build_country("AU", "AUD", Australia::Sydney, 5, &[10_000, 5000, 2000, 1000, 500, 200, 100, 50, 20, 10, 5]),
    Country { tax_included: false, ..build_country("CA", "CAD", America::Toronto, 5, DOLLARS) },
    Country {
        tax_included: false,
        ..build_country("US", "USD", America::New_York, 0, &[10_000, 5000, 2000, 1000, 500, 100, 25, 10, 5, 1])
    },
];

/// A shop with no tax and no cash rounding that takes cash and card.
pub fn build_basic_settings(name: &str, currency: &str, timezone: Option<Tz>) -> Result<Settings> {
    let currency = Currency::from_code(currency)?;
    let currency_country = COUNTRIES.iter().find(|country| country.currency == currency.code);
    Ok(Settings {
        name: name.trim().to_owned(),
        timezone: timezone.or(currency_country.map(|country| country.timezone)).unwrap_or(Tz::UTC),
        denominations: currency_country
            .map_or(&[][..], |country| country.denominations)
            .iter()
            .copied()
            .map(Money)
            .collect(),
        tenders: [CASH, CARD].map(|method| TenderType { method: method.into(), name: String::new() }).into(),
        currency,
        ..Settings::default()
    })
}

/// The country's defaults. The tax rate starts at zero, as most small shops charge none.
pub fn build_country_settings(name: &str, code: &str) -> Result<Settings> {
    let country = COUNTRIES.iter().find(|country| country.code.eq_ignore_ascii_case(code));
    let country = country.ok_or_else(|| {
        ErrorCode::NotFound.with_subject(code, format!("there is no preset for the country {code:?}"))
    })?;
    let mut settings = build_basic_settings(name, country.currency, Some(country.timezone))?;
    settings.country = country.code.into();
    settings.tax_included = country.tax_included;
    settings.cash_step = Money(country.cash_step);
    settings.weight_unit = if country.code == "US" { Unit::Pound } else { Unit::Kilogram };
    settings.tenders.extend(country.wallets.iter().map(|name| TenderType::from_name(name)));
    Ok(settings)
}
