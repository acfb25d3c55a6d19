//! Choosing the shop's server: this computer, another of the shop's, or a hosted one.

use std::sync::Arc;

use roshid_backup::enrollment::OWNER_LOGIN;
use roshid_domain::records::{Role, Settings};
use roshid_domain::{ErrorCode, Result, country, text};
use roshid_outbox::SystemEnvironment;
use roshid_protocol::{Invitation, PairingCode};
use roshid_store::enrollment::{EMBEDDED_SERVER_ADDRESS, get_enrollment};
use roshid_till::auth::{self, generate_recovery_code, normalize_recovery_code, validate_pin};
use roshid_till::enrollment::{self, Account};
use roshid_till::settings::{self, ServerKind};
use roshid_till::staff::{self, StaffForm};
use roshid_till::{Event, Till};

use crate::app::App;
use crate::discovery;
use crate::open_data::OpenData;
use crate::recovery_code::encrypt_backups_under;
use crate::session::{Session, get_session};

fn build_owner_account<'a>(address: &'a str, secret: &'a str) -> Account<'a> {
    Account { address, login: OWNER_LOGIN, password: secret }
}

/// Makes a shop on a new built-in server, with its owner as the current staff member. Returns the recovery code too.
pub(crate) async fn create_local_shop(
    data: &OpenData,
    settings: Settings,
    owner_name: &str,
    pin: &str,
) -> Result<(Arc<Till>, String)> {
    let code = generate_recovery_code(&SystemEnvironment);
    let secret = normalize_recovery_code(&code);
    data.embedded_server.start_empty_with_owner(&secret).await?;
    let till =
        enrollment::create_shop(&data.tills, &build_owner_account(EMBEDDED_SERVER_ADDRESS, &secret), settings).await?;
    auth::set_recovery_code(&till, &code).await?;
    let form = StaffForm { name: owner_name.into(), role: Role::Owner, pin: pin.into(), archived: false };
    staff::save_staff(&till, till.generate_uuid(), None, form).await?;
    Ok((till, code))
}

/// Runs one change of shop or server at a time, and then starts or stops the built-in server to suit.
async fn run_setup<T>(app: &App, change: impl AsyncFnOnce(&OpenData) -> Result<T>) -> Result<T> {
    let _setup_guard = app.setup_lock.lock().await;
    let data = app.get_data().await?;
    let result = change(&data).await;
    data.update_embedded_server().await?;
    app.emit_event(Event::Session);
    result
}

/// The demo's data is thrown away when it is left, so it must never be joined to anything real.
async fn run_setup_outside_demo<T>(app: &App, change: impl AsyncFnOnce(&OpenData) -> Result<T>) -> Result<T> {
    ErrorCode::NotInDemo.ensure(!app.get_data().await?.is_demo, "leave the demo shop first")?;
    run_setup(app, change).await
}

/// Returns the recovery code, which cannot be shown again.
pub async fn start_shop(app: &App, name: &str, country: &str, owner_name: &str, pin: &str) -> Result<String> {
    let has_names = !name.trim().is_empty() && !owner_name.trim().is_empty();
    ErrorCode::NameRequired.ensure(has_names, "the shop and its owner each need a name")?;
    [name, owner_name].into_iter().try_for_each(|name| text::validate_length(name, text::MAX_NAME_CHARS))?;
    let (settings, pin) = (country::build_country_settings(name, country)?, validate_pin(pin)?);
    run_setup_outside_demo(app, async |data| {
        ErrorCode::Invalid
            .ensure(matches!(get_session(app).await?, Session::FirstRun), "this till has a shop already")?;
        Ok(create_local_shop(data, settings, owner_name, &pin).await?.1)
    })
    .await
}

pub async fn sign_in(app: &App, address: &str, login: &str, password: &str) -> Result<()> {
    run_setup_outside_demo(app, async |data| {
        Ok(enrollment::sign_in(&data.tills, &Account { address, login, password }).await?)
    })
    .await
}

/// With no address, every main computer on the network is considered.
pub async fn pair_till(app: &App, address: Option<String>, code: &str) -> Result<()> {
    if let Some(server) = app.get_data().await?.embedded_server.get_running_server().await
        && let Some(fingerprint) = server.get_own_fingerprint().await?
    {
        let is_own = code.parse::<PairingCode>()?.matches_certificate(fingerprint);
        ErrorCode::OwnPairingCode.ensure(!is_own, "this computer made that code; type it on the other till")?;
    }
    let addresses = match address.filter(|address| !address.trim().is_empty()) {
        Some(address) => vec![address],
        None => discovery::discover_main_computers(&app.options)
            .await
            .into_iter()
            .map(|computer| computer.address)
            .collect(),
    };
    run_setup_outside_demo(app, async |data| Ok(enrollment::pair(&data.tills, &addresses, code).await?)).await
}

/// Signs in to a main computer, this one included, as the owner.
pub(crate) async fn authorize_till(app: &App, recovery_code: &str) -> Result<()> {
    run_setup(app, async |data| {
        let overview = settings::get_overview(&*data.get_till()?).await?;
        let address = if overview.server == ServerKind::Paired { &overview.address } else { EMBEDDED_SERVER_ADDRESS };
        if address == EMBEDDED_SERVER_ADDRESS {
            data.embedded_server.open(false).await?;
        }
        enrollment::sign_in(&data.tills, &build_owner_account(address, &normalize_recovery_code(recovery_code)))
            .await
            .map_err(|error| match error.code {
                ErrorCode::WrongPassword => ErrorCode::WrongRecoveryCode.with_detail("the recovery code is wrong"),
                _ => error.0,
            })?;
        encrypt_backups_under(data, recovery_code).await
    })
    .await
}

/// Makes this the main computer, with a new server that is refilled from this till.
pub async fn take_over(app: &App, recovery_code: &str) -> Result<()> {
    run_setup_outside_demo(app, async |data| {
        let till = data.get_till()?;
        auth::verify_recovery_code(&till, recovery_code).await?;
        let is_main_already = get_enrollment(till.store()).await?.uses_embedded_server();
        if !is_main_already || data.embedded_server.get_running_server().await.is_none() {
            data.embedded_server.start_empty().await?;
        }
        // From this commit on, every start of the app completes the take-over.
        enrollment::use_embedded_server(&till).await?;
        encrypt_backups_under(data, recovery_code).await
    })
    .await
}

pub async fn move_shop(app: &App, address: &str, login: &str, password: &str) -> Result<()> {
    run_setup_outside_demo(app, async |data| {
        Ok(enrollment::move_shop(&data.tills, &Account { address, login, password }).await?)
    })
    .await
}

pub(crate) async fn set_sharing(app: &App, on: bool) -> Result<()> {
    run_setup_outside_demo(app, async |data| {
        let till = data.get_till()?;
        auth::require_owner(&till).await?;
        if on {
            data.embedded_server.share(&settings::get_overview(&till).await?).await
        } else {
            data.embedded_server.stop_sharing().await
        }
    })
    .await
}

/// On the main computer, this lets other tills join if they could not already.
pub(crate) async fn create_invitation(app: &App, owner: bool) -> Result<Invitation> {
    let till = app.get_till().await?;
    if settings::get_overview(&till).await?.server == ServerKind::BuiltIn {
        set_sharing(app, true).await?;
    }
    Ok(enrollment::create_invitation(&till, owner).await?)
}
