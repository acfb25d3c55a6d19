//! Obtaining a token from a server, and changing how the server is reached. None of this changes a record or a queue
//! entry, and none of it checks who is asking.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use roshid_domain::clock::TimeSource;
use roshid_domain::records::is_till_code;
use roshid_domain::{ErrorCode, Millis, TillId};
use roshid_outbox::queue;
use roshid_outbox::transport::Request;
use roshid_protocol::{
    AuthResponse, Invitation, InviteRequest, PairRequest, PairingCode, SignInRequest, TillRegistration,
};
use roshid_store::clock::SharedClock;
use roshid_store::enrollment::{
    EMBEDDED_SERVER_ADDRESS, Enrollment, set_enrollment, set_former_enrollment, update_enrollment_copy,
};
use roshid_store::numbering::start_new_series;
use roshid_store::{Event, Result, Store, WriteTransaction, sync_log};
use serde::de::IgnoredAny;

use crate::address::parse_main_computer_url;
use crate::client::SyncClient;
use crate::connector::{Connector, Endpoint, REQUEST_TIMEOUT};
use crate::requests::{build_post_request, send_json_request};
use crate::status::{exchange_status, get_sync_state};
use crate::sync_error::build_signed_out_error;
use crate::tls::CertificateTrust;

/// For a best-effort request or a probe.
const SHORT_TIMEOUT: Duration = Duration::from_secs(3);

/// What a server has just granted.
pub struct NewEnrollment {
    pub enrollment: Enrollment,
    /// `None` if the server doubts its own clock.
    server_time: Option<Millis>,
}

impl NewEnrollment {
    fn from_response(response: AuthResponse, till: TillId, endpoint: Endpoint) -> Result<Self> {
        ErrorCode::NotAServer.ensure(is_till_code(&response.code), "the server gave this till no valid letter")?;
        let enrollment = Enrollment {
            shop: response.shop.id,
            shop_name: response.shop.name,
            till,
            code: response.code,
            certificate: endpoint.get_pinned_certificate().map(|digest| digest.to_string()),
            address: endpoint.address,
            token: Some(response.token),
            is_owner: response.owner,
        };
        Ok(Self { enrollment, server_time: (!response.clock_suspect).then_some(response.now) })
    }
}

pub fn get_computer_name() -> String {
    gethostname::gethostname().to_string_lossy().into()
}

pub async fn request_sign_in(
    connector: &dyn Connector,
    endpoint: Endpoint,
    request: &SignInRequest,
) -> Result<NewEnrollment> {
    let transport = connector.connect(&endpoint, REQUEST_TIMEOUT)?;
    let response = send_json_request(&*transport, build_post_request("/auth/sign-in", request)?).await?;
    NewEnrollment::from_response(response, request.till.id, endpoint)
}

/// Pairs with the first of `addresses` whose certificate matches `code`. The others learn nothing of the code.
pub async fn request_pairing(
    connector: &dyn Connector,
    addresses: &[String],
    code: PairingCode,
    till: TillRegistration,
) -> Result<NewEnrollment> {
    let request = PairRequest { code: code.to_string(), till };
    let mut last_error =
        ErrorCode::Unreachable.with_detail("no main computer was found on this network; type its address");
    for address in addresses {
        let certificate = Arc::new(OnceLock::new());
        let endpoint = Endpoint {
            address: parse_main_computer_url(address)?.to_string(),
            trust: CertificateTrust::Pairing(code, certificate.clone()),
            token: None,
            clock: SharedClock::default(),
        };
        let transport = connector.connect(&endpoint, REQUEST_TIMEOUT)?;
        let result = send_json_request(&*transport, build_post_request("/auth/pair", &request)?).await;
        match (result, certificate.get()) {
            (result, Some(&digest)) => {
                let endpoint = Endpoint { trust: CertificateTrust::Pinned(digest), ..endpoint };
                return NewEnrollment::from_response(result?, request.till.id, endpoint);
            }
            (Err(error), None) if error.code != ErrorCode::Certificate => {
                // A computer that did respond says more than one that did not.
                if last_error.code != ErrorCode::WrongPairingCode {
                    last_error = error.0;
                }
            }
            (_, None) => {
                last_error = ErrorCode::WrongPairingCode.with_detail("the code is wrong, or is for another computer")
            }
        }
    }
    Err(last_error.into())
}

/// `is_new_database` says that the till has no time of its own to compare the server's with.
pub async fn apply_enrollment(store: &Store, granted: &NewEnrollment, is_new_database: bool) -> Result<()> {
    let mut transaction = WriteTransaction::begin(store).await?;
    set_enrollment(&mut transaction, &granted.enrollment).await?;
    set_former_enrollment(&mut transaction, None).await?;
    sync_log::clear_tills(&mut transaction).await?;
    if let (Some(source), Some(time)) = (granted.enrollment.get_time_source(), granted.server_time) {
        transaction.observe_time(time, if is_new_database { TimeSource::FirstContact } else { source });
    }
    if transaction.till_state.code != granted.enrollment.code {
        start_new_series(&mut transaction).await?;
    }
    queue::unblock_queue(&mut transaction).await?;
    commit_enrollment(transaction).await
}

async fn commit_enrollment(transaction: WriteTransaction<'_>) -> Result<()> {
    let store = transaction.store;
    transaction.commit().await?;
    update_enrollment_copy(store).await
}

/// Points the till at this computer's embedded server, with a token that the caller then registers there. A server that
/// it used before is told of the take-over when it can be reached.
pub async fn use_embedded_server(store: &Store) -> Result<()> {
    let random_bytes = [(); 4].map(|()| store.environment.next_u64().to_le_bytes());
    let token = Some(const_hex::encode(random_bytes.as_flattened()));
    let mut transaction = WriteTransaction::begin(store).await?;
    let former = Enrollment::read(&mut transaction).await?;
    if !former.uses_embedded_server() {
        set_former_enrollment(&mut transaction, Some(&former)).await?;
        sync_log::clear_tills(&mut transaction).await?;
    }
    let enrollment =
        Enrollment { address: EMBEDDED_SERVER_ADDRESS.into(), token, certificate: None, is_owner: true, ..former };
    set_enrollment(&mut transaction, &enrollment).await?;
    queue::unblock_queue(&mut transaction).await?;
    transaction.emit_after_commit([Event::Session, Event::Queue]);
    commit_enrollment(transaction).await
}

/// The queue is kept, blocked.
pub async fn clear_token(store: &Store) -> Result<()> {
    let mut transaction = WriteTransaction::begin(store).await?;
    let enrollment = Enrollment { token: None, ..Enrollment::read(&mut transaction).await? };
    set_enrollment(&mut transaction, &enrollment).await?;
    queue::block_queue(&mut transaction, &build_signed_out_error()).await?;
    transaction.emit_after_commit([Event::Session, Event::Queue]);
    commit_enrollment(transaction).await
}

/// Asks the server to invalidate the token of `endpoint`. A failure to reach it is ignored.
pub async fn request_sign_out(client: &SyncClient, endpoint: &Endpoint) -> Result<()> {
    let _ = client.connector.connect(endpoint, SHORT_TIMEOUT)?.send(build_post_request("/auth/sign-out", &())?).await;
    Ok(())
}

/// Changes the paired main computer's address, if its certificate is presented there.
pub async fn set_server_address(client: &SyncClient, address: &str) -> Result<()> {
    let current = client.get_endpoint().await?;
    let is_paired = current.get_pinned_certificate().is_some();
    ErrorCode::BadAddress.ensure(is_paired, "only a paired server's address can be changed; sign in instead")?;
    let moved = Endpoint { address: parse_main_computer_url(address)?.to_string(), token: None, ..current };
    send_json_request::<IgnoredAny>(&*client.connector.connect(&moved, SHORT_TIMEOUT)?, Request::get("/health"))
        .await?;
    let mut transaction = WriteTransaction::begin(&client.store).await?;
    let enrollment = Enrollment { address: moved.address, ..Enrollment::read(&mut transaction).await? };
    set_enrollment(&mut transaction, &enrollment).await?;
    transaction.emit_after_commit([Event::Session]);
    commit_enrollment(transaction).await
}

/// A pairing code for one more till, which may change staff and settings if `is_owner`.
pub async fn request_invitation(client: &SyncClient, is_owner: bool) -> Result<Invitation> {
    let request = build_post_request("/auth/invite", &InviteRequest { owner: is_owner })?;
    send_json_request(&*client.connect(REQUEST_TIMEOUT).await?, request).await
}

pub async fn request_revocation(client: &SyncClient, till: TillId) -> Result<()> {
    let transport = client.connect(REQUEST_TIMEOUT).await?;
    exchange_status(client, &*transport).await?;
    if !get_sync_state(client).await?.tills.iter().any(|other| other.id == till) {
        return Err(roshid_store::Error::new_not_found("till", till));
    }
    send_json_request::<()>(&*transport, build_post_request(&format!("/auth/tills/{till}/revoke"), &())?).await?;
    exchange_status(client, &*transport).await
}
