//! A shop's settings.

use chrono::{DateTime, NaiveDate, Timelike};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::edit::Entity;
use super::pack::Unit;
use super::tender::{CREDIT, EXCHANGE, MAX_TENDERS};
use super::validation::{MAX_LIST_LENGTH, validate_amounts};
use crate::barcode::LabelLayout;
use crate::currency::Currency;
use crate::error::{ErrorCode, Result};
use crate::ids::ShopId;
use crate::text::{self, MAX_NOTE_CHARS};
use crate::units::{Millis, Money, Rate};

/// The maximum size of the logo, as base64. It is stored in a record, and prints at 576 dots or fewer.
pub const MAX_LOGO_BYTES: usize = 400_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
pub struct TenderType {
    /// The identifier that records use.
    pub method: String,
    /// Empty for cash and card, whose names are translated.
    pub name: String,
}

impl TenderType {
    pub fn from_name(name: &str) -> Self {
        Self { method: text::normalize_text(name).replace(' ', "_"), name: name.trim().to_owned() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub address: String,
    pub phone: String,
    pub tax_id: String,
    pub footer: String,
    /// A PNG or JPEG in base64, or empty.
    pub logo: String,
    pub country: String,
    pub currency: Currency,
    #[ts(type = "string")]
    #[schema(value_type = String)]
    pub timezone: Tz,
    pub tax_included: bool,
    pub tax_rate: Rate,
    /// Cash is rounded to a multiple of this; 0 for no rounding.
    pub cash_step: Money,
    /// Notes and coins, largest first.
    pub denominations: Vec<Money>,
    pub tenders: Vec<TenderType>,
    pub weight_unit: Unit,
    pub labels: LabelLayout,
    /// Idle minutes before a till locks; 0 for never.
    pub lock_minutes: u32,
    /// The largest share of a cart that a cashier may take off without a manager.
    pub cashier_discount: Rate,
    /// Argon2id of the recovery code. Screens never receive it.
    pub recovery_hash: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            address: String::new(),
            phone: String::new(),
            tax_id: String::new(),
            footer: String::new(),
            logo: String::new(),
            country: String::new(),
            currency: Currency::default(),
            timezone: Tz::UTC,
            tax_included: true,
            tax_rate: Rate::ZERO,
            cash_step: Money::ZERO,
            denominations: Vec::new(),
            tenders: Vec::new(),
            weight_unit: Unit::Kilogram,
            labels: LabelLayout::default(),
            lock_minutes: 15,
            cashier_discount: Rate(10_000),
            recovery_hash: String::new(),
        }
    }
}

impl Settings {
    pub fn get_business_date(&self, at: Millis) -> NaiveDate {
        self.to_local_time(at).date_naive()
    }

    pub fn get_local_hour(&self, at: Millis) -> u8 {
        self.to_local_time(at).hour() as u8
    }

    /// Whether tax comes on top of the prices.
    pub fn is_tax_added(&self) -> bool {
        !self.tax_included
    }

    fn to_local_time(&self, at: Millis) -> DateTime<Tz> {
        DateTime::from_timestamp_millis(at).unwrap_or_default().with_timezone(&self.timezone)
    }
}

impl Entity for Settings {
    type Id = ShopId;
    const KIND_NAME: &'static str = "settings";
    const LATEST_FORMAT: u32 = 1;

    fn validate(&self) -> Result<()> {
        let Currency { code, symbol, decimals, .. } = &self.currency;
        text::validate_names([
            &self.name,
            &self.phone,
            &self.tax_id,
            &self.country,
            &self.recovery_hash,
            code,
            symbol,
        ])?;
        [&self.address, &self.footer].into_iter().try_for_each(|note| text::validate_length(note, MAX_NOTE_CHARS))?;
        validate_logo_size(&self.logo)?;
        ErrorCode::Invalid.ensure(*decimals <= Currency::MAX_DECIMALS, "the currency has too many decimals")?;
        ErrorCode::Invalid.ensure(self.labels.is_valid(), "the label layout does not fit 13 digits")?;
        self.tax_rate.validate_range()?;
        self.cashier_discount.validate_range()?;
        text::validate_count(self.denominations.len(), MAX_LIST_LENGTH, "denominations")?;
        validate_amounts(self.denominations.iter().copied().chain([self.cash_step]))?;
        text::validate_count(self.tenders.len(), MAX_TENDERS, "tenders")?;
        self.tenders.iter().try_for_each(|tender| {
            let is_reserved = ["", CREDIT, EXCHANGE].contains(&tender.method.as_str());
            ErrorCode::Invalid.ensure(!is_reserved, "a tender method must not be empty, credit or exchange")?;
            text::validate_names([&tender.method, &tender.name])
        })
    }
}

pub fn validate_logo_size(base64: &str) -> Result<()> {
    if base64.len() > MAX_LOGO_BYTES {
        return Err(ErrorCode::FileTooLarge.with_subject("300 KB", "the logo is larger than 300 KB"));
    }
    Ok(())
}
