//! Formatting amounts, quantities, times and tenders for one shop and language.

use chrono::{DateTime, Datelike, NaiveDate, Timelike};
use roshid_domain::pricing::TaxAtRate;
use roshid_domain::records::{CARD, CASH, CREDIT, EXCHANGE, Kind, Line, Settings, Unit};
use roshid_domain::{Millis, Money, Quantity, Rate};

use crate::i18n::Language;

#[derive(Debug, Clone, Copy)]
pub struct Formatter<'a> {
    pub settings: &'a Settings,
    pub language: Language,
}

impl Formatter<'_> {
    /// `৳1,23,45,678.50`. A negative amount starts with a true minus sign, U+2212.
    pub fn format_money(self, amount: Money) -> String {
        let symbol = &self.settings.currency.symbol;
        let space = if symbol.ends_with(char::is_alphabetic) { "\u{a0}" } else { "" };
        self.format_decimal(&self.settings.currency.format_plain(amount), &format!("{symbol}{space}"))
    }

    /// An amount without the currency's symbol, for columns.
    pub fn format_amount(self, amount: Money) -> String {
        self.format_decimal(&self.settings.currency.format_plain(amount), "")
    }

    pub fn format_quantity(self, quantity: Quantity) -> String {
        self.format_decimal(&quantity.to_string(), "")
    }

    /// `7.5%`.
    pub fn format_rate(self, rate: Rate) -> String {
        self.format_decimal(&rate.to_string(), "") + "%"
    }

    /// A whole number, such as a count of sales.
    pub fn format_count(self, count: impl std::fmt::Display) -> String {
        self.format_decimal(&count.to_string(), "")
    }

    /// `2 Mar 2026`.
    pub fn format_date(self, date: NaiveDate) -> String {
        format!("{} {}", self.format_count(date.day()), self.format_month(date))
    }

    /// `Mar 2026`.
    pub fn format_month(self, date: NaiveDate) -> String {
        self.localize_digits(&format!("{} {}", self.translate(&format!("month-{}", date.month())), date.year()))
    }

    /// `2 Mar 2026, 5:08 PM`, in the shop's time zone.
    pub fn format_date_time(self, time: Millis) -> String {
        format!("{}, {}", self.format_date(self.settings.get_business_date(time)), self.format_time(time))
    }

    /// `5:08 PM`, in the shop's time zone.
    pub fn format_time(self, time: Millis) -> String {
        let local = DateTime::from_timestamp_millis(time).unwrap_or_default().with_timezone(&self.settings.timezone);
        // Bengali names the part of the day where English has only AM and PM.
        let message_id = match local.hour() {
            0..=3 => "clock-small-hours",
            4..=5 => "clock-dawn",
            6..=11 => "clock-morning",
            12..=14 => "clock-noon",
            15..=17 => "clock-afternoon",
            18..=19 => "clock-evening",
            _ => "clock-night",
        };
        self.translate_with(
            message_id,
            &[("time", &self.localize_digits(&format!("{}:{:02}", local.hour12().1, local.minute())))],
        )
    }

    /// The display name of `method`. A method that is no longer in the settings is shown as recorded.
    pub fn format_tender(self, method: &str) -> String {
        let configured = self.settings.tenders.iter().find(|tender| tender.method == method && !tender.name.is_empty());
        match configured {
            Some(tender) => tender.name.clone(),
            None if [CASH, CARD, CREDIT, EXCHANGE].contains(&method) => self.translate(&format!("tender-{method}")),
            None => method.replace('_', " "),
        }
    }

    pub fn translate(self, message_id: &str) -> String {
        self.translate_with(message_id, &[])
    }

    pub fn translate_with(self, message_id: &str, values: &[(&str, &str)]) -> String {
        self.language.translate(message_id, values)
    }

    /// The message for an enum's variant: `cash-expense` for `CashReason::Expense`.
    pub fn translate_variant(self, prefix: &str, variant: impl Into<&'static str>) -> String {
        self.translate(&format!("{prefix}-{}", variant.into()))
    }

    pub(crate) fn translate_kind(self, kind: Kind) -> String {
        self.translate_variant("kind", kind.as_str())
    }

    pub(crate) fn format_tax_label(self, message_id: &str, tax: &TaxAtRate) -> String {
        self.translate_with(message_id, &[("rate", &self.format_rate(tax.rate)), ("net", &self.format_amount(tax.net))])
    }

    pub(crate) fn get_line_name(self, line: &Line) -> &str {
        self.language.select_name(&line.name, &line.name_bn)
    }

    /// `3` for pieces, `0.37 kg` for the rest.
    pub(crate) fn format_quantity_with_unit(self, quantity: Quantity, unit: Unit) -> String {
        match unit {
            Unit::Piece => self.format_quantity(quantity),
            Unit::Kilogram | Unit::Pound | Unit::Litre | Unit::Metre => {
                format!("{} {}", self.format_quantity(quantity), self.translate_variant("unit", unit))
            }
        }
    }

    /// Groups a plain decimal such as `-1234.50`, and puts `symbol` after its sign.
    fn format_decimal(self, plain: &str, symbol: &str) -> String {
        let (sign, unsigned) = plain.strip_prefix('-').map_or(("", plain), |rest| ("−", rest));
        let integer_length = unsigned.find('.').unwrap_or(unsigned.len());
        let group_size = if self.settings.currency.lakh { 2 } else { 3 };
        let mut grouped = unsigned.to_owned();
        for from_end in (3..integer_length).step_by(group_size) {
            grouped.insert(integer_length - from_end, ',');
        }
        format!("{sign}{symbol}{}", self.localize_digits(&grouped))
    }

    fn localize_digits(self, text: &str) -> String {
        let to_bengali_digit =
            |character: char| character.to_digit(10).and_then(|digit| char::from_u32(u32::from('০') + digit));
        match self.language {
            Language::En => text.to_owned(),
            Language::Bn => text.chars().map(|character| to_bengali_digit(character).unwrap_or(character)).collect(),
        }
    }
}
