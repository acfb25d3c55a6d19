//! Bearer tokens. Only their hashes are stored. A request's shop and till always come from its token.

use roshid_domain::{Digest, Millis, ShopId, TillId};
use roshid_protocol::{Cursor, ProblemCode};
use sqlx::FromRow;

use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::database::DatabaseConnection;
use crate::error::Result;
use crate::shop::Shop;

/// The minimum interval between updates of `tills.last_contact`, so that most reads cause no write.
const LAST_CONTACT_INTERVAL: Millis = 30_000;

/// The account and the rights that a token is issued for.
#[derive(FromRow)]
pub struct TokenGrant {
    pub login: String,
    #[sqlx(rename = "owner")]
    pub is_owner: bool,
}

/// The authenticated till, and the head of its shop's log when it was authenticated.
#[derive(Debug, FromRow)]
pub struct Caller {
    #[sqlx(try_from = "i64")]
    pub shop: ShopId,
    #[sqlx(try_from = "i64")]
    pub till: TillId,
    pub till_code: String,
    pub login: String,
    pub is_owner: bool,
    /// `shops.access_version`.
    pub access_version: i64,
    is_revoked: bool,
    account_shop: Option<i64>,
    last_contact: Option<Millis>,
    last_id: i64,
    last_hash: [u8; 32],
    moved_to: Option<String>,
}

impl Caller {
    pub fn get_head(&self) -> Cursor {
        Cursor { id: self.last_id, hash: Digest(self.last_hash) }
    }

    pub fn is_last_contact_stale(&self, now: Millis) -> bool {
        self.last_contact.is_none_or(|last_contact| (now - last_contact).abs() >= LAST_CONTACT_INTERVAL)
    }

    pub(super) fn require_owner(&self) -> ApiResult<()> {
        if self.is_owner {
            return Ok(());
        }
        // The code's default status, 422, is for a rejected record.
        Err(ApiError::new(ProblemCode::OwnerRequired, "this request requires an owner token").with_status(403))
    }
}

/// One statement, with nothing cached, so that another process's change takes effect immediately.
pub async fn authenticate_token(context: &Context, token: Option<&str>) -> ApiResult<Caller> {
    let hash = hash_token(token.ok_or_else(ApiError::signed_out)?);
    let sql = "SELECT tokens.shop, tokens.till, tokens.login, tokens.owner AS is_owner, tokens.revoked AS is_revoked,
                      tills.code AS till_code, tills.last_contact, accounts.shop AS account_shop,
                      access_version, last_id, last_hash, moved_to
               FROM tokens
               JOIN tills ON tills.shop = tokens.shop AND tills.id = tokens.till
               JOIN accounts ON accounts.login = tokens.login
               JOIN shops ON shops.id = tokens.shop
               WHERE tokens.hash = $1";
    let caller = context.database.acquire_reader().await?.fetch_optional(sql, &[&hash]).await?;
    let caller: Caller = caller.ok_or_else(ApiError::signed_out)?;
    ApiError::ensure_not_moved(caller.moved_to.as_deref())?;
    if caller.is_revoked {
        return Err(ApiError::new(ProblemCode::TillRevoked, "the owner has revoked this till"));
    }
    if caller.account_shop != Some(caller.shop.0) {
        return Err(ApiError::new(ProblemCode::ShopRequired, "this till's account no longer belongs to the shop"));
    }
    Ok(caller)
}

/// Also deletes a token that is revoked or whose account has left the shop, but not one whose shop has moved.
pub async fn sign_out(context: &Context, token: Option<&str>) -> ApiResult<()> {
    let hash = hash_token(token.ok_or_else(ApiError::signed_out)?);
    let sql = "SELECT shop, moved_to FROM tokens LEFT JOIN shops ON shops.id = tokens.shop WHERE hash = $1";
    let row = context.database.acquire_reader().await?.fetch_optional(sql, &[&hash]).await?;
    let (shop, moved_to): (i64, Option<String>) = row.ok_or_else(ApiError::signed_out)?;
    ApiError::ensure_not_moved(moved_to.as_deref())?;
    let mut connection = context.database.begin_write().await?;
    Shop::increment_access_version(&mut connection, ShopId(shop)).await?;
    connection.execute("DELETE FROM tokens WHERE hash = $1", &[&hash]).await?;
    connection.commit().await?;
    context.notifier.wake_subscribers(ShopId(shop));
    Ok(())
}

pub async fn issue_token(
    connection: &mut DatabaseConnection,
    shop: ShopId,
    till: TillId,
    grant: &TokenGrant,
) -> Result<String> {
    let token = Digest(rand::random()).to_string();
    let sql = "INSERT INTO tokens (hash, shop, till, login, owner) VALUES ($1, $2, $3, $4, $5)";
    connection.execute(sql, &[&hash_token(&token), &shop, &till, &grant.login, &grant.is_owner]).await?;
    Ok(token)
}

/// Makes `token` a valid owner token of `till`. Writes nothing if it is one already.
pub async fn upsert_owner_token(
    connection: &mut DatabaseConnection,
    token: &str,
    shop: ShopId,
    till: TillId,
    login: &str,
) -> Result<()> {
    let sql = "INSERT INTO tokens (hash, shop, till, login, owner) VALUES ($1, $2, $3, $4, TRUE)
               ON CONFLICT (hash) DO UPDATE
               SET shop = excluded.shop, till = excluded.till, login = excluded.login, owner = TRUE, revoked = FALSE
               WHERE tokens.shop <> excluded.shop OR tokens.till <> excluded.till OR tokens.login <> excluded.login
                     OR NOT tokens.owner OR tokens.revoked";
    connection.execute(sql, &[&hash_token(token), &shop, &till, &login]).await?;
    Ok(())
}

/// A token has 256 random bits, so a fast hash is sufficient.
fn hash_token(token: &str) -> Digest {
    Digest::compute(token.as_bytes())
}
