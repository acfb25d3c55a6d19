//! Signs a till in with an account's password, and attaches the till's shop to the account.

use roshid_domain::{Currency, ShopId};
use roshid_protocol::{AuthResponse, ProblemCode, ShopSummary, SignInRequest};

use super::accounts::{Account, authenticate_account};
use super::enrollment::{enroll_till, validate_registration};
use super::names::validate_name;
use super::throttle::Throttle;
use super::tokens::TokenGrant;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::database::DatabaseConnection;
use crate::shop::Shop;

pub async fn sign_in(context: &Context, request: SignInRequest) -> ApiResult<AuthResponse> {
    validate_registration(&request.till)?;
    authenticate_account(context, &request.login, &request.password).await?;

    let mut connection = context.database.begin_write().await?;
    let account = Account::lock(&mut connection, &request.login).await?;
    let mut shop = match account.shop {
        Some(id) => Shop::lock(&mut connection, ShopId(id)).await?,
        None => None,
    };
    if let Some(requested_shop) = &request.attach {
        attach_shop(&mut connection, &account, shop, requested_shop).await?;
        shop = Shop::lock(&mut connection, requested_shop.id).await?;
    }
    let shop = shop.ok_or_else(|| ApiError::new(ProblemCode::ShopRequired, "this account has no shop"))?;
    let grant = TokenGrant { is_owner: shop.owner == account.login, login: account.login };
    let response = enroll_till(&mut connection, &shop, &request.till, &grant, &*context.options.clock).await?;
    Throttle::for_login(&grant.login).clear(&mut connection).await?;
    connection.commit().await?;
    Ok(response)
}

async fn attach_shop(
    connection: &mut DatabaseConnection,
    account: &Account,
    current_shop: Option<Shop>,
    requested_shop: &ShopSummary,
) -> ApiResult<()> {
    validate_name(&requested_shop.name)?;
    let currency = Currency::from_code(&requested_shop.currency)?.code;
    let requested_shop = ShopSummary { currency, ..requested_shop.clone() };
    let id = requested_shop.id;
    let reject = |detail: &str| Err(ApiError::new(ProblemCode::WrongShop, detail));
    let reject_foreign_shop = || reject(&format!("shop {id} belongs to another account on this server"));

    let Some(current_shop) = current_shop else {
        let is_created = Shop::create(connection, &requested_shop, &id.to_string(), &account.login).await?;
        return if is_created { Ok(()) } else { reject_foreign_shop() };
    };
    if current_shop.owner != account.login {
        return reject("only a shop's owner can attach it");
    }
    if current_shop.id == id {
        return Ok(());
    }
    if current_shop.written_by_till {
        return reject("this account has another shop, which is in use");
    }
    if Shop::lock(connection, id).await?.is_some() {
        return reject_foreign_shop();
    }
    Ok(current_shop.replace_with(connection, &requested_shop).await?)
}
