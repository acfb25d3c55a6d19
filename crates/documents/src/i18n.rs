//! Translations, from the Fluent catalogues in `locales/`.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const ENGLISH: &str = concat!(include_str!("../locales/en.ftl"), include_str!("../locales/reports.en.ftl"));
const BENGALI: &str = concat!(include_str!("../locales/bn.ftl"), include_str!("../locales/reports.bn.ftl"));

/// The language of text and digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    Bn,
}

impl Language {
    /// A product's name in this language, or its other name if that one is empty.
    pub fn select_name<'a>(self, name: &'a str, name_bn: &'a str) -> &'a str {
        if name.is_empty() || (self == Self::Bn && !name_bn.is_empty()) { name_bn } else { name }
    }

    pub fn translate(self, message_id: &str, values: &[(&str, &str)]) -> String {
        static EN: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| build_bundle("en", ENGLISH));
        static BN: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| build_bundle("bn", BENGALI));
        let bundle = match self {
            Self::En => &*EN,
            Self::Bn => &*BN,
        };
        let values: FluentArgs = values.iter().copied().collect();
        let mut errors = Vec::new();
        let pattern = bundle.get_message(message_id).and_then(|message| message.value());
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(&values), &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "the message {message_id} is missing or broken: {errors:?}");
        text.as_deref().unwrap_or(message_id).to_owned()
    }
}

fn build_bundle(locale: &str, source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![locale.parse().unwrap_or_default()]);
    // Isolation marks would end up in exported files and in text copied from a PDF.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(source.into()).unwrap_or_else(|(partial, _)| partial));
    bundle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_catalogues_parse_and_have_the_same_messages() {
        let list_ids = |source: &'static str| {
            assert!(FluentResource::try_new(source.into()).is_ok());
            let messages = source.lines().filter(|line| line.starts_with(char::is_alphabetic));
            messages.map(|line| line.split(' ').next()).collect::<Vec<_>>()
        };
        assert_eq!(list_ids(ENGLISH), list_ids(BENGALI));
    }
}
