//! The rules that a till and a server share: money, pricing, records and stock.
//!
//! Nothing here does I/O, reads a clock or generates a random number.

pub mod barcode;
pub mod clock;
pub mod country;
pub mod currency;
pub mod error;
pub mod ids;
pub mod integrity;
pub mod pricing;
pub mod records;
pub mod refunds;
pub mod sales;
pub mod search;
pub mod statements;
pub mod stock;
pub mod tendering;
pub mod text;
pub mod throttle;
pub mod units;

pub use currency::Currency;
pub use error::{Error, ErrorCode, Result};
pub use ids::{CustomerId, Digest, ProductId, ShopId, StaffId, SupplierId, TillId};
pub use units::{Millis, Money, Quantity, Rate};
