//! Authentication: PINs, approvals and the owner's recovery code.

mod pins;
mod recovery_code;
mod secrets;

pub use self::pins::*;
pub use self::recovery_code::*;
pub(crate) use self::secrets::hash_secret;
