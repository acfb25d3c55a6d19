//! Accounts. Each belongs to at most one shop.

use std::time::Duration;

use roshid_domain::{ErrorCode, ShopId, text};
use roshid_protocol::ProblemCode;
use sqlx::FromRow;
use tokio::sync::OwnedSemaphorePermit;

use super::names::normalize_login;
use super::passwords::{MAX_PASSWORD_CHARS, hash_password, verify_password};
use super::throttle::Throttle;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::database::DatabaseConnection;
use crate::error::{Error, Result};
use crate::shop::Shop;

/// How long a sign-in waits for a permit to hash before it gets `THROTTLED`.
const HASH_PERMIT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(FromRow)]
pub struct Account {
    pub login: String,
    pub password_hash: String,
    pub shop: Option<i64>,
}

impl Account {
    /// Reads the account, and blocks its other writers until the transaction ends.
    pub async fn lock(connection: &mut DatabaseConnection, login: &str) -> Result<Self> {
        let login = normalize_login(login)?;
        let account = connection.lock_row("accounts", "login", &login).await?;
        Ok(account.ok_or_else(|| ErrorCode::NotFound.with_subject(&login, format!("account {login} not found")))?)
    }
}

pub async fn add_account(context: &Context, login: &str, password: &str) -> Result<()> {
    let login = normalize_login(login)?;
    let password_hash = hash_password(password).await?;
    let mut connection = context.database.begin_write().await?;
    let sql = "INSERT INTO accounts (login, password_hash) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    if connection.execute(sql, &[&login, &password_hash]).await? == 0 {
        return Err(ErrorCode::Invalid.with_subject(&login, format!("account {login} already exists")).into());
    }
    Throttle::for_login(&login).clear(&mut connection).await?;
    connection.commit().await
}

pub async fn set_password(context: &Context, login: &str, password: &str) -> Result<()> {
    let password_hash = hash_password(password).await?;
    let mut connection = context.database.begin_write().await?;
    let login = Account::lock(&mut connection, login).await?.login;
    connection.execute("UPDATE accounts SET password_hash = $1 WHERE login = $2", &[&password_hash, &login]).await?;
    Throttle::for_login(&login).clear(&mut connection).await?;
    connection.commit().await
}

pub async fn set_account_shop(context: &Context, login: &str, handle: Option<&str>) -> Result<()> {
    let mut connection = context.database.begin_write().await?;
    let account = Account::lock(&mut connection, login).await?;
    let shop = match handle {
        Some(handle) => Some(Shop::get(&mut connection, handle).await?.id.0),
        None => None,
    };
    if let Some(former_shop) = account.shop {
        Shop::increment_access_version(&mut connection, ShopId(former_shop)).await?;
    }
    connection.execute("UPDATE accounts SET shop = $1 WHERE login = $2", &[&shop, &account.login]).await?;
    connection.commit().await
}

/// Checks a password, and counts a failure. An unknown login gets the same error, in the same time.
pub async fn authenticate_account(context: &Context, login: &str, password: &str) -> ApiResult<()> {
    let login = normalize_login(login)?;
    text::validate_length(password, MAX_PASSWORD_CHARS)?;
    let throttle = Throttle::for_login(&login);
    // The permit is held until a failure is counted, so that concurrent attempts cannot bypass the throttle.
    let permit = acquire_hash_permit(context).await?;
    let mut connection = context.database.acquire_reader().await?;
    throttle.ensure_allowed(&mut connection, context.now()).await?;
    let sql = "SELECT password_hash FROM accounts WHERE login = $1";
    let stored_hash: Option<String> = connection.fetch_scalar(sql, &[&login]).await?;
    drop(connection);

    let password = password.to_owned();
    let task = tokio::task::spawn_blocking(move || (verify_password(&password, stored_hash.as_deref()), permit));
    let (is_correct, _permit) = task.await.map_err(Error::from)?;
    if is_correct {
        return Ok(());
    }
    let mut connection = context.database.begin_write().await?;
    throttle.count_failure(&mut connection, context.now()).await?;
    connection.commit().await?;
    Err(ApiError::new(ProblemCode::WrongPassword, "login or password is incorrect"))
}

async fn acquire_hash_permit(context: &Context) -> ApiResult<OwnedSemaphorePermit> {
    match tokio::time::timeout(HASH_PERMIT_TIMEOUT, context.password_hash_permits.clone().acquire_owned()).await {
        Ok(Ok(permit)) => Ok(permit),
        Ok(Err(_)) | Err(_) => Err(ApiError::throttled(HASH_PERMIT_TIMEOUT.as_secs().cast_signed())),
    }
}
