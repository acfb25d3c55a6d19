//! Converts this crate's types to statement parameters.

use roshid_domain::{Digest, ProductId, Quantity, ShopId, TillId};
use sea_query::Value;
use uuid::Uuid;

/// `Into<Value>`, which the orphan rule keeps this crate from implementing for the domain's types.
pub trait Parameter: Sync {
    fn to_value(&self) -> Value;
}

macro_rules! implement_parameter {
    ($($type:ty),* => |$value:ident| $stored:expr) => {$(
        impl Parameter for $type {
            fn to_value(&self) -> Value {
                let $value = self;
                $stored.into()
            }
        }
    )*};
}

implement_parameter!(i64, Option<i64>, bool, Uuid, &str, &[u8] => |value| *value);
implement_parameter!(ShopId, TillId, ProductId, Quantity => |value| value.0);
implement_parameter!(Digest => |value| value.0.as_slice());
implement_parameter!(String => |value| value.as_str());
