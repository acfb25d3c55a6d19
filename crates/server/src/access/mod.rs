//! Authentication and authorization: accounts, tills and their tokens. A till gets a token by signing in or by pairing.

mod accounts;
mod enrollment;
mod invitations;
mod local_till;
mod names;
mod pairing;
mod passwords;
mod sign_in;
mod throttle;
mod till_codes;
mod tokens;

pub use self::accounts::{Account, add_account, set_account_shop, set_password};
pub use self::enrollment::revoke_till;
pub use self::local_till::{LocalEnrollment, enroll_local_till};
pub use self::names::validate_name;
pub use self::pairing::{create_invitation, pair_till};
pub use self::sign_in::sign_in;
pub use self::till_codes::register_till;
pub use self::tokens::{Caller, authenticate_token, sign_out};
