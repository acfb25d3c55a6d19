//! The messages between a till and a server, apart from records. docs/protocol.md describes them.

mod auth;
mod log;
mod pairing;
mod problem;
mod status;

pub use crate::auth::*;
pub use crate::log::*;
pub use crate::pairing::*;
pub use crate::problem::*;
pub use crate::status::*;
