//! Changing the shop's settings, and previewing them on a receipt.

use std::cmp::Reverse;

use roshid_documents::{Document, Formatter, Language, PrintMetadata, layout_record, validate_logo};
use roshid_domain::barcode::LabelLayout;
use roshid_domain::records::{CASH, Line, Sale, Settings, Tender, TenderType, Unit};
use roshid_domain::sales::build_sale;
use roshid_domain::{Currency, ErrorCode, Money, Quantity, Rate, pricing};
use roshid_store::Result;
use roshid_store::edits::try_update_entity;
use roshid_store::numbering::peek_receipt_number;
use serde::Deserialize;
use ts_rs::TS;
use uuid::Uuid;

use crate::forms::{parse_optional_field, set_field, set_text_field};
use crate::till::Till;

/// Only the fields that are sent change. Numbers are as typed.
#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SettingsForm {
    pub name: Option<String>,
    pub address: Option<String>,
    pub phone: Option<String>,
    pub tax_id: Option<String>,
    pub footer: Option<String>,
    /// A PNG or JPEG in base64; blank removes it.
    pub logo: Option<String>,
    /// An IANA name.
    pub timezone: Option<String>,
    pub tax_included: Option<bool>,
    pub tax_rate: Option<String>,
    pub cash_step: Option<String>,
    pub denominations: Option<Vec<String>>,
    /// In order. A new one has an empty `method`. Cash cannot be removed.
    pub tenders: Option<Vec<TenderType>>,
    pub weight_unit: Option<Unit>,
    pub labels: Option<LabelLayout>,
    pub lock_minutes: Option<u32>,
    pub cashier_discount: Option<String>,
}

impl SettingsForm {
    fn apply_to(self, settings: &mut Settings) -> Result<()> {
        set_text_field(&mut settings.name, &self.name);
        set_text_field(&mut settings.address, &self.address);
        set_text_field(&mut settings.phone, &self.phone);
        set_text_field(&mut settings.tax_id, &self.tax_id);
        set_text_field(&mut settings.footer, &self.footer);
        if let Some(logo) = self.logo.as_ref().filter(|logo| !logo.is_empty()) {
            validate_logo(logo)?;
        }
        set_field(&mut settings.logo, self.logo);
        if let Some(name) = self.timezone {
            let build_error = |_| ErrorCode::NotFound.with_subject(&name, format!("{name:?} is not a time zone"));
            settings.timezone = name.trim().parse().map_err(build_error)?;
        }
        set_field(&mut settings.tax_included, self.tax_included);
        set_field(&mut settings.tax_rate, parse_or_zero(&self.tax_rate, Rate::parse)?);
        set_field(&mut settings.cash_step, parse_or_zero(&self.cash_step, |input| settings.currency.parse(input))?);
        set_field(&mut settings.cashier_discount, parse_or_zero(&self.cashier_discount, Rate::parse)?);
        set_field(&mut settings.weight_unit, self.weight_unit);
        set_field(&mut settings.labels, self.labels);
        set_field(&mut settings.lock_minutes, self.lock_minutes);
        if let Some(inputs) = self.denominations {
            settings.denominations = parse_denominations(&inputs, &settings.currency)?;
        }
        if let Some(tenders) = self.tenders {
            settings.tenders = normalize_tenders(tenders)?;
        }
        Ok(())
    }
}

/// `None` if the form lacks the field, and zero if it is blank.
fn parse_or_zero<T: Default>(
    input: &Option<String>,
    parse: impl Fn(&str) -> roshid_domain::Result<T>,
) -> Result<Option<T>> {
    Ok(parse_optional_field(input, parse)?.map(Option::unwrap_or_default))
}

/// Largest first, without zero or repeats.
fn parse_denominations(inputs: &[String], currency: &Currency) -> Result<Vec<Money>> {
    let mut denominations = inputs.iter().map(|input| currency.parse(input)).collect::<Result<Vec<Money>, _>>()?;
    denominations.sort_unstable_by_key(|denomination| Reverse(*denomination));
    denominations.dedup();
    denominations.retain(|denomination| !denomination.is_zero());
    Ok(denominations)
}

/// Gives each new tender its method, and drops repeats.
fn normalize_tenders(inputs: Vec<TenderType>) -> Result<Vec<TenderType>> {
    let mut tenders: Vec<TenderType> = Vec::new();
    for input in inputs {
        let tender = if input.method.is_empty() { TenderType::from_name(&input.name) } else { input };
        if tenders.iter().all(|known| known.method != tender.method) {
            tenders.push(tender);
        }
    }
    ErrorCode::Invalid.ensure(tenders.iter().any(|tender| tender.method == CASH), "cash cannot be removed")?;
    Ok(tenders)
}

fn build_sample_sale(settings: &Settings) -> Result<Sale> {
    let mut lines = Vec::new();
    for (name, name_bn, quantity, price) in [("Tea", "চা", Quantity(1000), "125"), ("Soap", "সাবান", Quantity(2000), "60")]
    {
        lines.push(Line {
            name: name.into(),
            name_bn: name_bn.into(),
            quantity,
            price: settings.currency.parse(price)?,
            tax_rate: settings.tax_rate,
            ..Line::default()
        });
    }
    let tax_added = settings.is_tax_added();
    let total = pricing::price_lines(&mut lines, None, tax_added)?.total;
    let tenders = vec![Tender::new(CASH, total.round_to_step(settings.cash_step))];
    Ok(build_sale(Sale { tax_added, ..Sale::default() }, lines, tenders, settings)?)
}

/// A sample receipt under the settings as `form` would leave them. Nothing is saved.
pub async fn preview_receipt(till: &Till, form: SettingsForm, language: Language) -> Result<Document> {
    let (transaction, user) = till.begin_read().await?;
    user.require_owner()?;
    let mut settings = transaction.settings().clone();
    form.apply_to(&mut settings)?;
    let sale = Sale { number: peek_receipt_number(&transaction), ..build_sample_sale(&settings)? };
    let metadata = PrintMetadata { cashier: transaction.shop.get_staff_name(user.staff), ..PrintMetadata::default() };
    Ok(layout_record(
        &transaction.build_record(Uuid::nil(), sale),
        &metadata,
        Formatter { settings: &settings, language },
    ))
}

pub async fn save_settings(till: &Till, form: SettingsForm) -> Result<()> {
    let (mut transaction, user) = till.begin_write().await?;
    user.require_owner()?;
    let settings = try_update_entity(&mut transaction, till.shop_id, |settings| form.apply_to(settings)).await?;
    ErrorCode::NameRequired.ensure(!settings.name.is_empty(), "the shop's name must not be empty")?;
    transaction.commit().await
}
