//! Hashes and verifies passwords with Argon2.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use roshid_domain::{ErrorCode, text};

use crate::error::{Error, Result};

/// Longer than any passphrase.
pub const MAX_PASSWORD_CHARS: usize = 1000;

/// Returns the hash in PHC format.
pub async fn hash_password(password: &str) -> Result<String> {
    ErrorCode::Invalid.ensure(!password.is_empty(), "password must not be empty")?;
    text::validate_length(password, MAX_PASSWORD_CHARS)?;
    let password = password.to_owned();
    let result = tokio::task::spawn_blocking(move || Argon2::default().hash_password(password.as_bytes())).await?;
    let hash = result.map_err(|error| Error::Storage(format!("cannot hash the password: {error}")))?;
    Ok(hash.to_string())
}

/// Blocks its thread. It takes the same time if `stored_hash` is missing or invalid.
pub fn verify_password(password: &str, stored_hash: Option<&str>) -> bool {
    let Some(hash) = stored_hash.and_then(|hash| PasswordHash::new(hash).ok()) else {
        let _ = std::hint::black_box(Argon2::default().hash_password(password.as_bytes()));
        return false;
    };
    Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()
}
