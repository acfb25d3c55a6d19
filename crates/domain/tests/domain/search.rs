//! Product search.

use proptest::collection::vec;
use proptest::prelude::*;
use roshid_domain::search::SearchIndex;
use roshid_domain::text::normalize_text;

use crate::fixtures::build_seeded_config;

fn search_names<'a>(names: &[&'a str], input: &str) -> Vec<&'a str> {
    let normalized: Vec<String> = names.iter().map(|name| normalize_text(name)).collect();
    SearchIndex::new(normalized.iter().map(String::as_str))
        .search(input, 20)
        .into_iter()
        .map(|index| names[index])
        .collect()
}

#[test]
fn a_short_word_does_not_match_words_with_another_vowel() {
    assert_eq!(search_names(&["চুল", "মিনিকেট চাল", "চিল"], "চাল"), ["মিনিকেট চাল"]);
}

#[test]
fn every_encoding_of_a_spelling_finds_the_others() {
    let equivalent_pairs = [
        ["গুঁ\u{9dc}া", "গুঁ\u{9a1}\u{9bc}া"],
        ["সয়াবিন", "স\u{9df}াবিন"],
        ["র\u{200d}্যাপার", "র্যাপার"],
        ["চা\u{200c}পাতা", "চাপাতা"],
        ["ম\u{9cb}ম", "ম\u{9c7}\u{9be}ম"],
        ["উৎসব", "উত্\u{200d}সব"],
        ["আলু", "অ\u{9be}লু"],
        ["৫০০", "500"],
        ["Café", "CAFE"],
        ["Tea №1", "tea no1"],
    ];
    for [one, other] in equivalent_pairs {
        assert_eq!(normalize_text(one), normalize_text(other));
        assert_eq!(search_names(&["Salt", one], other), [one]);
    }
}

#[test]
fn whole_words_rank_above_prefixes_and_prefixes_above_infixes() {
    let names = ["Steak sauce", "Teapot", "Green tea", "Tea bags, large", "Tea"];
    assert_eq!(search_names(&names, "tea"), ["Tea", "Tea bags, large", "Teapot", "Green tea", "Steak sauce"]);
    assert_eq!(search_names(&names, "bag tea"), ["Tea bags, large"]);
    assert_eq!(search_names(&names, " - "), [""; 0]);
}

#[test]
fn one_typo_is_tolerated_in_a_word_but_not_in_a_number() {
    let names = ["Paracetamol 5000", "Salt", "Malt"];
    for input in ["parasetamol", "paractamol", "parracetamol", "praacetamol"] {
        assert_eq!(search_names(&names, input), [names[0]], "{input}");
    }
    assert_eq!(search_names(&names, "salt"), ["Salt"]);
    assert!(["porasetamol", "5001"].iter().all(|input| search_names(&names, input).is_empty()));
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn any_name_is_found_by_typing_it(names in vec(prop_oneof!["[a-cচলাি্ ১]{0,12}", "\\PC{0,12}"], 1..8)) {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        for name in &names {
            prop_assert_eq!(search_names(&names, name).contains(name), !normalize_text(name).is_empty());
        }
    }
}
