//! Stock: deliveries, returns to suppliers, wastage, counts, history and expiry.

mod counts;
mod history;
mod movements;

pub use self::counts::*;
pub use self::history::*;
pub use self::movements::*;
