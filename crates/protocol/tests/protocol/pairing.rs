//! The code that pairs a till with the main computer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roshid_domain::{Digest, ErrorCode};
use roshid_protocol::PairingCode;

#[test]
fn a_code_is_parsed_with_any_spacing_and_either_set_of_digits() {
    for input in ["012345678901", " 0123-4567-8901 ", "০১২৩ ৪৫৬৭ ৮৯০১"] {
        assert_eq!(input.parse::<PairingCode>().unwrap().to_string(), "0123 4567 8901");
    }
}

#[test]
fn anything_but_twelve_digits_is_rejected() {
    for input in ["", "0123 4567 890", "0123 4567 89012", "0123 4567 890x", "+01234567890"] {
        assert_eq!(input.parse::<PairingCode>().unwrap_err().code, ErrorCode::WrongPairingCode, "{input}");
    }
}

#[test]
fn a_code_with_one_wrong_digit_does_not_match_the_certificate() {
    let certificate = Digest::compute(b"main computer");
    let displayed = PairingCode::new(42, certificate).to_string();
    for (index, digit) in displayed.match_indices(char::is_numeric) {
        let mut mistyped = displayed.clone();
        mistyped.replace_range(index..=index, if digit == "0" { "1" } else { "0" });
        assert!(!mistyped.parse::<PairingCode>().unwrap().matches_certificate(certificate), "{mistyped}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_parsed_code_matches_its_own_certificate_and_not_another(random: u64, own: [u8; 32], other: [u8; 32]) {
        let code: PairingCode = PairingCode::new(random, Digest(own)).to_string().parse().unwrap();
        prop_assert!(code.matches_certificate(Digest(own)) && !code.matches_certificate(Digest(other)));
    }

    #[test]
    fn any_text_is_a_code_or_an_error(input in prop_oneof!["[0-9০-৯ ]{11,15}", "\\PC{0,16}"]) {
        prop_assert!(input.parse::<PairingCode>().iter().all(|code| code.to_string().parse() == Ok(*code)));
    }
}
