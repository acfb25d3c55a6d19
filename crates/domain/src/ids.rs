//! An id type for each kind of entity, and the digest of a record's bytes.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use ts_rs::TS;
use utoipa::ToSchema;

use crate::error::{Error, ErrorCode};

/// The text form, in lower-case hex, of a type that converts to and from `$size` bytes.
macro_rules! impl_hex_format {
    ($name:ident, $size:literal, $to_bytes:expr, $from_bytes:expr) => {
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(const_hex::Buffer::<$size>::new().format(&$to_bytes(self.0)))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }

        impl FromStr for $name {
            type Err = Error;
            fn from_str(text: &str) -> Result<Self, Error> {
                let bytes = const_hex::decode_to_array::<_, $size>(text);
                bytes.map($from_bytes).map(Self).map_err(|_| {
                    ErrorCode::Invalid.with_detail(format!("{} must be {} hex digits", stringify!($name), $size * 2))
                })
            }
        }
    };
}

/// An id is 64 random bits: half the size of a UUID on every sale line, and usable as a SQLite row id.
macro_rules! declare_entity_ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr, TS, ToSchema)]
        #[ts(type = "string")]
        #[schema(value_type = String, pattern = "^[0-9a-f]{16}$")]
        pub struct $name(pub i64);

        impl_hex_format!($name, 8, i64::to_be_bytes, i64::from_be_bytes);

        impl From<i64> for $name {
            fn from(id: i64) -> Self {
                Self(id)
            }
        }

        impl From<$name> for i64 {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    )*};
}

declare_entity_ids!(ShopId, TillId, StaffId, ProductId, CustomerId, SupplierId);

impl TillId {
    /// The author of what a server writes itself: a new shop's first settings.
    pub const SERVER: Self = Self(0);
}

/// A SHA-256, in lower-case hex.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr, TS, ToSchema)]
#[ts(type = "string")]
#[schema(value_type = String, pattern = "^[0-9a-f]{64}$")]
pub struct Digest(pub [u8; 32]);

impl_hex_format!(Digest, 32, std::convert::identity, std::convert::identity);

impl Digest {
    pub fn compute(bytes: &[u8]) -> Self {
        DigestBuilder::default().append_bytes(bytes).finish_digest()
    }

    /// The running hash of a log after one more record. An empty log's is all zeros.
    pub fn chain_with(self, record: Self) -> Self {
        DigestBuilder::default().append_bytes(&self.0).append_bytes(&record.0).finish_digest()
    }
}

/// Computes a `Digest` from several pieces. ring's SHA-256 is vectorised on processors that have no SHA instructions.
#[derive(Clone)]
pub struct DigestBuilder(ring::digest::Context);

impl Default for DigestBuilder {
    fn default() -> Self {
        Self(ring::digest::Context::new(&ring::digest::SHA256))
    }
}

impl DigestBuilder {
    pub fn append_bytes(mut self, bytes: &[u8]) -> Self {
        self.0.update(bytes);
        self
    }

    pub fn finish_digest(self) -> Digest {
        let mut digest = Digest::default();
        digest.0.copy_from_slice(self.0.finish().as_ref());
        digest
    }
}

impl TryFrom<&[u8]> for Digest {
    type Error = Error;
    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        bytes.try_into().map(Self).map_err(|_| ErrorCode::Invalid.with_detail("a digest must be 32 bytes"))
    }
}
