//! The shop's settings, this till's clock, and the overview that every screen starts from.

mod clock;
mod form;
mod overview;

pub use self::clock::*;
pub use self::form::*;
pub use self::overview::*;
