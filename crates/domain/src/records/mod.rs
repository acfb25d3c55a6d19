//! Records: everything that a shop does, serialised once and never changed. A correction is a new record.
//!
//! Each kind has a file with its members, its format version, its validation and its effects, and a line in `kinds`.
//! Record bytes are hashed, so a member's name in JSON never changes.

mod audit;
mod cash_movement;
mod classification;
mod customer;
mod dismissal;
mod edit;
mod effects;
mod kinds;
mod line;
mod pack;
mod payment;
mod product;
mod receipt_number;
mod record;
mod refund;
mod resolution;
mod route_key;
mod sale;
mod settings;
mod shift_close;
mod shift_open;
mod staff;
mod stock_count;
mod stock_line;
mod stock_movement;
mod supplier;
mod tender;
mod tender_correction;
mod validation;

pub use self::audit::*;
pub use self::cash_movement::*;
pub use self::classification::*;
pub use self::customer::*;
pub use self::dismissal::*;
pub use self::edit::*;
pub use self::effects::*;
pub use self::kinds::*;
pub use self::line::*;
pub use self::pack::*;
pub use self::payment::*;
pub use self::product::*;
pub use self::receipt_number::*;
pub use self::record::*;
pub use self::refund::*;
pub use self::resolution::*;
pub use self::route_key::*;
pub use self::sale::*;
pub use self::settings::*;
pub use self::shift_close::*;
pub use self::shift_open::*;
pub use self::staff::*;
pub use self::stock_count::*;
pub use self::stock_line::*;
pub use self::stock_movement::*;
pub use self::supplier::*;
pub use self::tender::*;
pub use self::tender_correction::*;
pub use self::validation::*;
