//! Enrolls a till in a shop, and revokes it.

use roshid_domain::{ErrorCode, ShopId, TillId};
use roshid_protocol::{AuthResponse, ProblemCode, TillRegistration};

use super::invitations::delete_invitation;
use super::names::validate_name;
use super::till_codes::{find_unused_code, register_till};
use super::tokens::{Caller, TokenGrant, issue_token};
use crate::api_error::{ApiError, ApiResult};
use crate::clock::Clock;
use crate::context::Context;
use crate::database::DatabaseConnection;
use crate::error::Result;
use crate::shop::Shop;

pub fn validate_registration(till: &TillRegistration) -> roshid_domain::Result<()> {
    ErrorCode::Invalid.ensure(till.id != TillId::SERVER, "till id must not be zero")?;
    validate_name(&till.name)
}

/// Gives `till` a code and a token. `shop` must be locked.
pub async fn enroll_till(
    connection: &mut DatabaseConnection,
    shop: &Shop,
    till: &TillRegistration,
    grant: &TokenGrant,
    clock: &dyn Clock,
) -> ApiResult<AuthResponse> {
    ApiError::ensure_not_moved(shop.moved_to.as_deref())?;
    let now = clock.now();
    let sql = "INSERT INTO tills (shop, id, name, last_contact) VALUES ($1, $2, $3, $4)
               ON CONFLICT (shop, id) DO UPDATE
               SET name = excluded.name, last_contact = excluded.last_contact, revoked = FALSE RETURNING code";
    let stored_code = connection.fetch_scalar(sql, &[&shop.id, &till.id, &till.name, &now]).await?;
    let mut code: String = stored_code.unwrap_or_default();
    if code.is_empty() {
        code = find_unused_code(connection, shop.id, till.codes.get(&shop.id)).await??;
        register_till(connection, shop.id, till.id, &code).await?;
    }
    let token = issue_token(connection, shop.id, till.id, grant).await?;
    Ok(AuthResponse {
        token,
        shop: shop.to_summary(),
        code,
        owner: grant.is_owner,
        now,
        clock_suspect: clock.is_suspect(),
    })
}

pub async fn revoke_till(context: &Context, caller: &Caller, till: TillId) -> ApiResult<()> {
    caller.require_owner()?;
    let mut connection = context.database.begin_write().await?;
    // The revoked till may know the active pairing code, with which it could enroll again.
    delete_invitation(&mut connection, caller.shop).await?;
    Shop::increment_access_version(&mut connection, caller.shop).await?;
    let sql = "SELECT id FROM tills WHERE shop = $1 AND id = $2";
    if connection.fetch_scalar::<i64>(sql, &[&caller.shop, &till]).await?.is_none() {
        return Err(ApiError::new(ProblemCode::NotFound, format!("till {till} not found in this shop")));
    }
    mark_revoked(&mut connection, caller.shop, till).await?;
    connection.commit().await?;
    context.notifier.wake_subscribers(caller.shop);
    Ok(())
}

/// Revokes `till` and all its tokens. Returns whether any row changed.
pub async fn mark_revoked(connection: &mut DatabaseConnection, shop: ShopId, till: TillId) -> Result<bool> {
    let sql = "UPDATE tills SET revoked = TRUE WHERE shop = $1 AND id = $2 AND NOT revoked";
    let till_count = connection.execute(sql, &[&shop, &till]).await?;
    let sql = "UPDATE tokens SET revoked = TRUE WHERE shop = $1 AND till = $2 AND NOT revoked";
    let token_count = connection.execute(sql, &[&shop, &till]).await?;
    Ok(till_count + token_count > 0)
}
