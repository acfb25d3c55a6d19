//! Pairing: a till with an owner token requests a short-lived code, and another till exchanges it for a token.

use roshid_domain::Digest;
use roshid_protocol::{AuthResponse, Invitation, InviteRequest, PairRequest, PairingCode, ProblemCode};

use super::enrollment::{enroll_till, validate_registration};
use super::invitations::{self, InvitationRow};
use super::throttle::Throttle;
use super::tokens::{Caller, TokenGrant};
use crate::api_error::{ApiError, ApiResult};
use crate::certificate;
use crate::context::Context;
use crate::database::DatabaseConnection;
use crate::shop::Shop;

/// Long enough to walk to the other counter.
const CODE_LIFETIME_SECONDS: u32 = 600;

pub async fn create_invitation(context: &Context, caller: &Caller, request: InviteRequest) -> ApiResult<Invitation> {
    caller.require_owner()?;
    let fingerprint = require_fingerprint(context).await?;
    let mut connection = begin_pairing(context).await?;
    let now = context.now();
    invitations::delete_superseded_invitations(&mut connection, caller.shop, now).await?;
    // A new code has its own failure count, so earlier failures need not delay it.
    Throttle::for_pairing().clear(&mut connection).await?;

    let grant = TokenGrant { login: caller.login.clone(), is_owner: request.owner };
    let invitation = InvitationRow { shop: caller.shop, grant };
    let expires_at = now + i64::from(CODE_LIFETIME_SECONDS) * 1000;
    let code = loop {
        let code = PairingCode::new(rand::random(), fingerprint);
        if invitations::insert_invitation(&mut connection, &invitation, code, expires_at).await? {
            break code;
        }
    };
    connection.commit().await?;
    Ok(Invitation { code: code.to_string(), seconds: CODE_LIFETIME_SECONDS })
}

pub async fn pair_till(context: &Context, request: PairRequest) -> ApiResult<AuthResponse> {
    validate_registration(&request.till)?;
    require_fingerprint(context).await?;
    let mut connection = begin_pairing(context).await?;
    let throttle = Throttle::for_pairing();
    let now = context.now();
    throttle.ensure_allowed(&mut connection, now).await?;

    let Some(invitation) = invitations::take_invitation(&mut connection, &request.code, now).await? else {
        throttle.count_failure(&mut connection, now).await?;
        invitations::count_failed_attempt(&mut connection).await?;
        connection.commit().await?;
        return Err(build_wrong_code_error());
    };
    let shop = Shop::lock(&mut connection, invitation.shop).await?.ok_or_else(build_wrong_code_error)?;
    let response =
        enroll_till(&mut connection, &shop, &request.till, &invitation.grant, &*context.options.clock).await?;
    throttle.clear(&mut connection).await?;
    connection.commit().await?;
    Ok(response)
}

async fn require_fingerprint(context: &Context) -> ApiResult<Digest> {
    let fingerprint = certificate::get_fingerprint(&context.database).await?;
    let detail = "this server has no self-signed certificate, so it cannot pair tills; sign in instead";
    fingerprint.ok_or_else(|| ApiError::new(ProblemCode::PairingUnavailable, detail))
}

/// Pairing transactions are serialized across processes, so that every failed attempt is counted.
async fn begin_pairing(context: &Context) -> ApiResult<DatabaseConnection> {
    let mut connection = context.database.begin_write().await?;
    Throttle::for_pairing().lock(&mut connection, context.now()).await?;
    Ok(connection)
}

fn build_wrong_code_error() -> ApiError {
    ApiError::new(ProblemCode::WrongPairingCode, "pairing code is incorrect, already used or expired")
}
