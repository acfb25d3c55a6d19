//! The code that pairs a till with the main computer.
//!
//! Six digits are random. The other six are a hash of those and the main computer's certificate, so the joining till
//! authenticates the server before it sends anything. A man in the middle who has not seen the code presents a
//! certificate that passes for at most about one code in 100,000, regardless of the time spent searching for it.

use std::fmt;
use std::str::FromStr;

use roshid_domain::{Digest, Error, ErrorCode, text};

const SIX_DIGIT_MODULUS: u32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PairingCode {
    secret: u32,
    check: u32,
}

impl PairingCode {
    /// `certificate` is the digest of the server's certificate in DER form.
    pub fn new(random: u64, certificate: Digest) -> Self {
        let secret = reduce_to_six_digits(random);
        let Digest([a, b, c, d, e, f, g, h, ..]) =
            Digest::compute(format!("roshid pairing {secret:06} {certificate}").as_bytes());
        Self { secret, check: reduce_to_six_digits(u64::from_be_bytes([a, b, c, d, e, f, g, h])) }
    }

    pub fn matches_certificate(self, certificate: Digest) -> bool {
        self == Self::new(self.secret.into(), certificate)
    }
}

fn reduce_to_six_digits(value: u64) -> u32 {
    (value % u64::from(SIX_DIGIT_MODULUS)) as u32
}

/// Twelve digits in groups of four.
impl fmt::Display for PairingCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:06}{:06}", self.secret, self.check);
        write!(formatter, "{} {} {}", &digits[..4], &digits[4..8], &digits[8..])
    }
}

impl FromStr for PairingCode {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self, Error> {
        let digits = text::normalize_text(input).replace(' ', "");
        let number = digits.parse::<u64>().ok().filter(|_| digits.len() == 12);
        let number =
            number.ok_or_else(|| ErrorCode::WrongPairingCode.with_detail("a pairing code is twelve digits"))?;
        Ok(Self {
            secret: reduce_to_six_digits(number / u64::from(SIX_DIGIT_MODULUS)),
            check: reduce_to_six_digits(number),
        })
    }
}
