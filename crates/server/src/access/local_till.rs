//! Enrolls the till that embeds this server, directly in the database and without its password.

use argon2::password_hash::phc::PasswordHash;
use roshid_domain::records::is_till_code;
use roshid_domain::{Currency, ErrorCode, ShopId, TillId};
use roshid_protocol::{ShopSummary, TillRegistration};

use super::accounts::Account;
use super::enrollment::{mark_revoked, validate_registration};
use super::invitations::delete_invitation;
use super::names::{normalize_login, validate_name};
use super::throttle::Throttle;
use super::till_codes::{find_unused_code, register_till};
use super::tokens::upsert_owner_token;
use crate::context::Context;
use crate::database::DatabaseConnection;
use crate::error::Result;
use crate::shop::Shop;

/// The state that `Server::enroll_local_till` establishes.
#[derive(Clone)]
pub struct LocalEnrollment {
    pub login: String,
    /// An Argon2 hash in PHC format. An empty string matches no password.
    pub password_hash: String,
    pub shop: ShopSummary,
    /// Without an entry for `shop` in `codes`, the till keeps its code or gets the first unused one.
    pub till: TillRegistration,
    /// Becomes a valid owner token of `till`.
    pub token: Option<String>,
    /// Unknown tills, and `till` itself, are ignored.
    pub revoked_tills: Vec<TillId>,
}

impl LocalEnrollment {
    fn validate(&self) -> roshid_domain::Result<()> {
        validate_registration(&self.till)?;
        validate_name(&self.shop.name)?;
        let is_valid_hash = self.password_hash.is_empty() || PasswordHash::new(&self.password_hash).is_ok();
        ErrorCode::Invalid.ensure(is_valid_hash, "password_hash must be empty or in PHC format")?;
        let is_valid_code = self.till.codes.get(&self.shop.id).is_none_or(|code| is_till_code(code));
        ErrorCode::Invalid.ensure(is_valid_code, "the till's code must be in A..=ZZZ")?;
        ErrorCode::Invalid.ensure(self.token.as_deref() != Some(""), "token must not be empty")
    }
}

/// Every statement is conditional, so nothing is written if nothing differs.
pub async fn enroll_local_till(context: &Context, enrollment: &LocalEnrollment) -> Result<()> {
    enrollment.validate()?;
    let login = normalize_login(&enrollment.login)?;
    let shop = enrollment.shop.id;
    let till = enrollment.till.id;
    let mut connection = context.database.begin_write().await?;
    upsert_account(&mut connection, &login, &enrollment.password_hash, shop).await?;
    upsert_shop(&mut connection, &enrollment.shop, &login).await?;
    upsert_till(&mut connection, shop, &enrollment.till).await?;
    if let Some(token) = &enrollment.token {
        upsert_owner_token(&mut connection, token, shop, till, &login).await?;
    }
    let mut has_revoked = false;
    for &revoked_till in enrollment.revoked_tills.iter().filter(|id| **id != till) {
        has_revoked |= mark_revoked(&mut connection, shop, revoked_till).await?;
    }
    if has_revoked {
        delete_invitation(&mut connection, shop).await?;
        Shop::increment_access_version(&mut connection, shop).await?;
    }
    connection.commit().await?;
    context.notifier.wake_subscribers(shop);
    Ok(())
}

async fn upsert_account(
    connection: &mut DatabaseConnection,
    login: &str,
    password_hash: &str,
    shop: ShopId,
) -> Result<()> {
    let sql = "INSERT INTO accounts (login, password_hash, shop) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    connection.execute(sql, &[&login, &password_hash, &shop]).await?;
    let account = Account::lock(connection, login).await?;
    if account.password_hash == password_hash && account.shop == Some(shop.0) {
        return Ok(());
    }
    if let Some(former_shop) = account.shop.filter(|id| *id != shop.0) {
        Shop::increment_access_version(connection, ShopId(former_shop)).await?;
    }
    let sql = "UPDATE accounts SET password_hash = $1, shop = $2 WHERE login = $3";
    connection.execute(sql, &[&password_hash, &shop, &login]).await?;
    Throttle::for_login(login).clear(connection).await
}

async fn upsert_shop(connection: &mut DatabaseConnection, summary: &ShopSummary, owner: &str) -> Result<()> {
    let summary = ShopSummary { currency: Currency::from_code(&summary.currency)?.code, ..summary.clone() };
    let id = summary.id;
    Shop::create(connection, &summary, &id.to_string(), owner).await?;
    let shop = Shop::lock(connection, id).await?;
    let shop =
        shop.ok_or_else(|| ErrorCode::Invalid.with_subject(id, format!("handle {id} belongs to another shop")))?;
    // A rebuild that finds a shop's records but not its row leaves the owner empty.
    if shop.owner.is_empty() {
        let sql = "UPDATE shops SET owner = $1, name = $2, currency = $3 WHERE id = $4";
        connection.execute(sql, &[&owner, &summary.name, &summary.currency, &id]).await?;
    }
    if shop.moved_to.is_some() {
        connection.execute("UPDATE shops SET moved_to = NULL WHERE id = $1", &[&id]).await?;
    }
    Ok(())
}

async fn upsert_till(connection: &mut DatabaseConnection, shop: ShopId, till: &TillRegistration) -> Result<()> {
    let sql = "SELECT code FROM tills WHERE shop = $1 AND id = $2";
    let stored_code: Option<String> = connection.fetch_scalar(sql, &[&shop, &till.id]).await?;
    let stored_code = stored_code.filter(|code| !code.is_empty());
    let code = match till.codes.get(&shop).cloned().or(stored_code) {
        Some(code) => code,
        None => find_unused_code(connection, shop, None).await??,
    };
    register_till(connection, shop, till.id, &code).await?;
    let sql = "UPDATE tills SET code = $1, name = $2, revoked = FALSE
               WHERE shop = $3 AND id = $4 AND (code <> $1 OR name <> $2 OR revoked)";
    connection.execute(sql, &[&code, &till.name, &shop, &till.id]).await?;
    Ok(())
}
