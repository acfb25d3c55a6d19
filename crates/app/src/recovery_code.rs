//! The recovery code. Nothing depends on a code until the owner has typed it back.

use roshid_backup::{BackupKeys, KeyState};
use roshid_domain::{ErrorCode, Result};
use roshid_till::Event;
use roshid_till::auth::{self, generate_recovery_code, normalize_recovery_code};
use roshid_till::settings::{self, ServerKind};

use crate::app::App;
use crate::open_data::OpenData;

pub async fn get_key_state(data: &OpenData) -> Result<KeyState> {
    let recovery_hash = auth::get_recovery_hash(&*data.get_till()?).await?;
    Ok(BackupKeys::read(&data.data_directory).get_state(&recovery_hash))
}

/// Has backups open with `code`, which the caller has checked.
pub(crate) async fn encrypt_backups_under(data: &OpenData, code: &str) -> Result<()> {
    if get_key_state(data).await? != KeyState::Confirmed {
        let recovery_hash = auth::get_recovery_hash(&*data.get_till()?).await?;
        let (data_directory, code) = (data.data_directory.clone(), code.to_owned());
        let adding = tokio::task::spawn_blocking(move || BackupKeys::add_key(&data_directory, &code, recovery_hash));
        adding.await.map_err(std::io::Error::from)??;
        [Event::Session, Event::Backups].into_iter().for_each(|event| drop(data.events.send(event)));
    }
    Ok(())
}

/// Returns a new code, which replaces the shop's only when it is confirmed. Where the code is also a main
/// computer's password, only that computer can make one.
pub async fn propose_recovery_code(app: &App) -> Result<String> {
    let till = app.get_till().await?;
    auth::require_owner(&till).await?;
    let overview = settings::get_overview(&till).await?;
    ErrorCode::NotMainComputer.ensure(overview.server != ServerKind::Paired, "make a new code on the main computer")?;
    ErrorCode::OwnerRequired.ensure(overview.authorised, "sign this till in with the owner's account first")?;
    let code = generate_recovery_code(&*app.options.environment);
    *app.proposed_recovery_code.lock().await = Some(code.clone());
    Ok(code)
}

/// Takes the proposed code or the shop's present one as proof that the owner has it.
pub async fn confirm_recovery_code(app: &App, code: &str) -> Result<()> {
    let (data, mut proposed) = (app.get_data().await?, app.proposed_recovery_code.lock().await);
    let till = data.get_till()?;
    if proposed.as_deref().is_some_and(|proposed| normalize_recovery_code(proposed) == normalize_recovery_code(code)) {
        auth::set_recovery_code(&till, code).await?;
        *proposed = None;
        data.update_embedded_server().await?;
    } else {
        auth::verify_recovery_code(&till, code).await?;
    }
    encrypt_backups_under(&data, code).await
}
