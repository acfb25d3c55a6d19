//! Unlocking the till before a command.

use anyhow::Result;
use roshid_app::App;
use roshid_domain::{Error, ErrorCode};
use roshid_till::{auth, settings};

use crate::terminal::read_secret;

/// Asks for a PIN if there is a shop and it has staff.
pub async fn unlock_till(app: &App) -> Result<()> {
    if let Ok(till) = app.get_till().await
        && let overview = settings::get_overview(&till).await?
        && overview.role.is_none()
        && overview.staff.iter().any(|member| !member.archived)
    {
        auth::unlock(&till, None, &read_secret("ROSHID_PIN", "A PIN")?).await?;
    }
    Ok(())
}

/// A restore is how data that is too damaged to check a PIN is repaired.
pub async fn unlock_unless_damaged(app: &App) -> Result<()> {
    match unlock_till(app).await {
        Err(error) if get_damage(&error).is_some() => Ok(()),
        result => result,
    }
}

/// The kind of damage that `error` reports, if it reports any.
pub fn get_damage(error: &anyhow::Error) -> Option<ErrorCode> {
    let error = error.downcast_ref::<Error>().or_else(|| Some(&error.downcast_ref::<roshid_till::Error>()?.0))?;
    error.is_damage().then_some(error.code)
}
