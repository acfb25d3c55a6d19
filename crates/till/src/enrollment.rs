//! Joining a shop, and changing its server. None of this changes a record or a queue entry.

use std::sync::Arc;

use roshid_domain::records::Settings;
use roshid_domain::{ShopId, TillId};
use roshid_protocol::{Invitation, PairingCode, ShopSummary, SignInRequest, TillRegistration};
use roshid_store::edits::update_entity;
use roshid_store::enrollment::{EMBEDDED_SERVER_ADDRESS, create_database};
use roshid_store::files::database_exists;
use roshid_store::lock::lock_mutex;
use roshid_store::{ReadTransaction, Result, sync_log};
use roshid_sync::CertificateTrust;
use roshid_sync::address::parse_server_url;
use roshid_sync::connector::Endpoint;
use roshid_sync::enrollment::{self as sync_enrollment, NewEnrollment};

use crate::auth;
use crate::authorization::ApprovalAction;
use crate::data_directory::{DataDirectory, get_shop_path};
use crate::till::Till;

pub struct Account<'a> {
    pub address: &'a str,
    pub login: &'a str,
    pub password: &'a str,
}

/// Joins the account's shop. If that is another shop than the open one, the open one's queue is kept, blocked.
pub async fn sign_in(directory: &DataDirectory, account: &Account<'_>) -> Result<()> {
    authorize_sign_in(directory).await?;
    sign_in_and_attach(directory, account, None).await
}

/// Has a server take on the open shop, and refills it from this till.
pub async fn move_shop(directory: &DataDirectory, account: &Account<'_>) -> Result<()> {
    let till = directory.get_till()?;
    let (transaction, user) = till.begin_read().await?;
    user.require_owner()?;
    let shop = build_shop_summary(till.shop_id, transaction.settings());
    drop(transaction);
    sign_in_and_attach(directory, account, Some(shop)).await
}

/// Creates a shop for the account, with `settings`.
pub async fn create_shop(directory: &DataDirectory, account: &Account<'_>, settings: Settings) -> Result<Arc<Till>> {
    let id = ShopId(directory.dependencies.environment.next_u64().cast_signed());
    sign_in_and_attach(directory, account, Some(build_shop_summary(id, &settings))).await?;
    let till = directory.get_till()?;
    let (mut transaction, _) = till.begin_write_unauthenticated().await?;
    update_entity(&mut transaction, id, |defaults: &mut Settings| *defaults = settings).await?;
    sync_log::set_edit_cursor(&mut transaction, None).await?;
    transaction.commit().await?;
    Ok(till)
}

/// Pairs with the first of `addresses` whose certificate matches `code`.
pub async fn pair(directory: &DataDirectory, addresses: &[String], code: &str) -> Result<()> {
    let code: PairingCode = code.parse()?;
    authorize_sign_in(directory).await?;
    let _lock = directory.enrollment_lock.lock().await;
    let registration = build_registration(directory).await?;
    let granted =
        sync_enrollment::request_pairing(&*directory.dependencies.connector, addresses, code, registration).await?;
    switch_to_enrollment(directory, &granted).await.map(drop)
}

/// Selling goes on, and the queue is kept, blocked, until an account of this shop signs in.
pub async fn sign_out(directory: &DataDirectory) -> Result<()> {
    let till = directory.get_till()?;
    let (_, mut user) = till.begin_read().await?;
    user.require_approval(ApprovalAction::SignOut, None)?;
    let endpoint = till.sync_client().get_endpoint().await?;
    sync_enrollment::clear_token(till.store()).await?;
    directory.reconnect();
    sync_enrollment::request_sign_out(till.sync_client(), &endpoint).await
}

/// Changes the paired main computer's address, if it is really there.
pub async fn set_server_address(directory: &DataDirectory, address: &str) -> Result<()> {
    sync_enrollment::set_server_address(directory.get_till()?.sync_client(), address).await?;
    directory.reconnect();
    Ok(())
}

/// The caller has checked the recovery code.
pub async fn use_embedded_server(till: &Till) -> Result<()> {
    sync_enrollment::use_embedded_server(till.store()).await
}

/// A pairing code for one more till, which may change staff and settings if `is_owner`.
pub async fn create_invitation(till: &Till, is_owner: bool) -> Result<Invitation> {
    auth::require_owner(till).await?;
    sync_enrollment::request_invitation(till.sync_client(), is_owner).await
}

/// The revoked till keeps its sales for when it is paired again.
pub async fn revoke_till(till: &Till, id: TillId) -> Result<()> {
    auth::require_owner(till).await?;
    sync_enrollment::request_revocation(till.sync_client(), id).await
}

async fn authorize_sign_in(directory: &DataDirectory) -> Result<()> {
    let Ok(till) = directory.get_till() else { return Ok(()) };
    let (_, mut user) = till.begin_read_unauthenticated().await?;
    user.authorize_sign_in()
}

fn build_shop_summary(id: ShopId, settings: &Settings) -> ShopSummary {
    ShopSummary { id, name: settings.name.clone(), currency: settings.currency.code.clone() }
}

async fn sign_in_and_attach(
    directory: &DataDirectory,
    account: &Account<'_>,
    attach: Option<ShopSummary>,
) -> Result<()> {
    let _lock = directory.enrollment_lock.lock().await;
    let address = match account.address {
        EMBEDDED_SERVER_ADDRESS => EMBEDDED_SERVER_ADDRESS.into(),
        address => parse_server_url(address)?.to_string(),
    };
    let mut endpoint = Endpoint { address, trust: CertificateTrust::Public, token: None, clock: Default::default() };
    if let Ok(till) = directory.get_till() {
        let current = till.sync_client().get_endpoint().await?;
        endpoint.clock = current.clock;
        if current.address == endpoint.address {
            endpoint.trust = current.trust;
        }
    }
    let request = SignInRequest {
        login: account.login.trim().into(),
        password: account.password.into(),
        till: build_registration(directory).await?,
        attach,
    };
    let granted = sync_enrollment::request_sign_in(&*directory.dependencies.connector, endpoint, &request).await?;
    let till = switch_to_enrollment(directory, &granted).await?;
    lock_mutex(&till.session).has_owner_account = granted.enrollment.is_owner;
    till.store().emit_event(roshid_store::Event::Session);
    Ok(())
}

async fn build_registration(directory: &DataDirectory) -> Result<TillRegistration> {
    let mut registration = TillRegistration {
        id: TillId(directory.dependencies.environment.next_u64().cast_signed()),
        name: sync_enrollment::get_computer_name(),
        codes: Default::default(),
    };
    for till in directory.list_tills() {
        let state = ReadTransaction::begin(till.store()).await?.till_state;
        registration.id = state.id;
        registration.codes.insert(till.shop_id, state.code);
    }
    Ok(registration)
}

/// Makes the shop of `granted` the open one, and signs every other shop out.
async fn switch_to_enrollment(directory: &DataDirectory, granted: &NewEnrollment) -> Result<Arc<Till>> {
    let shop = granted.enrollment.shop;
    let (mut same_shop, other_shops): (Vec<_>, Vec<_>) =
        directory.list_tills().into_iter().partition(|till| till.shop_id == shop);
    let path = get_shop_path(&directory.path, shop);
    let is_new_database = !database_exists(&path);
    if is_new_database {
        create_database(&path, &granted.enrollment).await?;
    }
    let till = match same_shop.pop() {
        Some(till) => till,
        None => Arc::new(Till::open(&path, directory.dependencies.clone(), directory.events.clone()).await?),
    };
    sync_enrollment::apply_enrollment(till.store(), granted, is_new_database).await?;
    lock_mutex(&till.session).has_owner_account = false;
    directory.set_current_till(&till)?;
    for other in other_shops {
        auth::lock(&other);
        sync_enrollment::clear_token(other.store()).await?;
    }
    Ok(till)
}
