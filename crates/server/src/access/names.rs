//! Validates logins and the names of shops and tills.

use roshid_domain::{ErrorCode, Result, text};

/// Control characters are rejected because they could affect a terminal, and PostgreSQL cannot store a NUL.
pub fn validate_name(name: &str) -> Result<()> {
    text::validate_length(name, text::MAX_NAME_CHARS)?;
    ErrorCode::Invalid.ensure(!name.contains(char::is_control), "name must not contain a control character")
}

/// Logins are mostly e-mail addresses, so case is ignored.
pub fn normalize_login(login: &str) -> Result<String> {
    let login = login.trim().to_lowercase();
    ErrorCode::NameRequired.ensure(!login.is_empty(), "login must not be empty")?;
    validate_name(&login)?;
    Ok(login)
}
