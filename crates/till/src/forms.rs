//! Parsing and applying what the screens' forms send.

use roshid_domain::records::{CREDIT, Settings};
use roshid_domain::{ErrorCode, Money, Result, text};
use uuid::Uuid;

/// The id of the entity that the form `uuid` creates, so that submitting the form twice creates one.
pub(crate) fn derive_entity_id<Id: From<i64>>(uuid: Uuid) -> Id {
    let (high, low) = uuid.as_u64_pair();
    (high ^ low).cast_signed().into()
}

/// Sets `field` if the form has a `value` for it.
pub(crate) fn set_field<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

pub(crate) fn set_text_field(field: &mut String, input: &Option<String>) {
    set_field(field, input.as_ref().map(|text| text.trim().to_owned()));
}

/// `None` for a blank `input`.
fn parse_unless_blank<T>(input: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
    (!input.trim().is_empty()).then(|| parse(input)).transpose()
}

/// `None` if the form lacks the field, and `Some(None)` if it is blank.
pub(crate) fn parse_optional_field<T>(
    input: &Option<String>,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<Option<Option<T>>> {
    input.as_deref().map(|input| parse_unless_blank(input, parse)).transpose()
}

pub(crate) fn parse_optional_money(settings: &Settings, input: &str) -> Result<Option<Money>> {
    parse_unless_blank(input, |input| settings.currency.parse(input))
}

pub(crate) fn validate_tender_method(settings: &Settings, method: &str) -> Result<()> {
    if method == CREDIT || settings.tenders.iter().any(|tender| tender.method == method) {
        return Ok(());
    }
    let method = text::truncate_for_display(method);
    Err(ErrorCode::UnknownTender.with_subject(&method, format!("this shop does not take {method:?}")))
}
