//! An operator's commands on shops: creating them, changing their policies and reading their statistics.

use roshid_domain::records::{Edit, Record, Settings};
use roshid_domain::{ErrorCode, Millis, Money, ShopId, TillId, text};
use roshid_protocol::ShopSummary;

use crate::access::{self, Account};
use crate::context::Context;
use crate::error::Result;
use crate::log::{self, AppendMode, IncomingRecord, Sender, StockProjection};
use crate::shop::{Shop, build_not_found_error};

/// Long enough for a name, and short enough to type.
const MAX_HANDLE_CHARS: usize = 64;
/// Longer than any URL that a till accepts as its server.
const MAX_ADDRESS_CHARS: usize = 2000;

/// Each `None` leaves that policy unchanged.
#[derive(Debug, Clone, Copy, Default)]
pub struct PolicyChange {
    pub frozen: Option<bool>,
    /// Sales in a calendar month, in UTC. `Some(None)` removes the limit.
    pub sale_limit: Option<Option<u64>>,
    pub refuse_oversell: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ShopStatistics {
    pub id: ShopId,
    pub handle: String,
    pub name: String,
    pub owner: String,
    pub currency: String,
    /// Excludes voided sales.
    pub sale_count: u64,
    /// Before refunds. Excludes voided sales.
    pub sales_total: Money,
    /// The sales that count against `sale_limit` in the current month.
    pub month_sale_count: u64,
    pub record_count: u64,
    pub frozen: bool,
    pub sale_limit: Option<u64>,
    pub refuse_oversell: bool,
}

impl ShopStatistics {
    fn new(mut shop: Shop, now: Millis) -> Self {
        shop.set_current_month(now);
        Self {
            id: shop.id,
            handle: shop.handle,
            name: shop.name,
            owner: shop.owner,
            currency: shop.currency,
            sale_count: shop.sale_count.unsigned_abs(),
            sales_total: Money(shop.sales_total),
            month_sale_count: shop.month_sale_count.unsigned_abs(),
            record_count: shop.last_id.unsigned_abs(),
            frozen: shop.frozen,
            sale_limit: shop.sale_limit.map(i64::unsigned_abs),
            refuse_oversell: shop.refuse_oversell,
        }
    }
}

pub async fn add_shop(context: &Context, handle: &str, owner_login: &str, settings: &Settings) -> Result<ShopId> {
    text::validate_length(handle, MAX_HANDLE_CHARS)?;
    let is_valid_handle = !handle.trim().is_empty() && handle.parse::<ShopId>().is_err();
    ErrorCode::Invalid.ensure(is_valid_handle, "handle must not be empty, or 16 hex digits like a shop id")?;
    access::validate_name(handle)?;
    access::validate_name(&settings.name)?;
    let id = ShopId(rand::random());
    let now = context.now();
    let settings_record = build_settings_record(id, settings, now)?;

    let mut connection = context.database.begin_write().await?;
    let owner = Account::lock(&mut connection, owner_login).await?;
    if owner.shop.is_some() {
        let detail = format!("account {} already belongs to a shop", owner.login);
        return Err(ErrorCode::Invalid.with_subject(&owner.login, detail).into());
    }
    let summary = ShopSummary { id, name: settings.name.clone(), currency: settings.currency.code.clone() };
    if !Shop::create(&mut connection, &summary, handle, &owner.login).await? {
        return Err(ErrorCode::Invalid.with_subject(handle, format!("shop {handle} already exists")).into());
    }
    log::append_records(&mut connection, &Sender::for_server(id), &[settings_record], AppendMode::Normal, now).await?;
    connection.commit().await?;
    Ok(id)
}

fn build_settings_record(shop: ShopId, settings: &Settings, now: Millis) -> Result<IncomingRecord> {
    let edit = Edit::new_empty(shop).diff_to(settings, now)?;
    let edit = edit.ok_or_else(|| ErrorCode::Invalid.with_detail("settings must have a name and a currency"))?;
    let uuid = uuid::Builder::from_unix_timestamp_millis(now.unsigned_abs(), &rand::random()).into_uuid();
    let date = settings.get_business_date(now);
    let record =
        Record { uuid, shop, till: TillId::SERVER, staff: None, at: now, date, resolves: None, body: edit.into() };
    Ok(IncomingRecord::parse(&uuid.to_string(), record.serialize_record()?.bytes.into(), None))
}

pub async fn set_policy(context: &Context, handle: &str, change: PolicyChange) -> Result<()> {
    let mut connection = context.database.begin_write().await?;
    let id = Shop::get(&mut connection, handle).await?.id;
    let shop = Shop::lock(&mut connection, id).await?.ok_or_else(|| build_not_found_error(handle))?;
    let frozen = change.frozen.unwrap_or(shop.frozen);
    let sale_limit = match change.sale_limit {
        Some(limit) => limit.map(|limit| i64::try_from(limit).unwrap_or(i64::MAX)),
        None => shop.sale_limit,
    };
    let refuse_oversell = change.refuse_oversell.unwrap_or(shop.refuse_oversell);
    if refuse_oversell && !shop.refuse_oversell {
        log::build_stock_from_log(&mut connection, &shop).await?;
    } else if !refuse_oversell && shop.refuse_oversell {
        StockProjection::clear(&mut connection, id).await?;
    }
    let sql = "UPDATE shops SET frozen = $1, sale_limit = $2, refuse_oversell = $3 WHERE id = $4";
    connection.execute(sql, &[&frozen, &sale_limit, &refuse_oversell, &id]).await?;
    connection.commit().await
}

pub async fn set_moved_to(context: &Context, shop: ShopId, address: &str) -> Result<()> {
    text::validate_length(address, MAX_ADDRESS_CHARS)?;
    let is_valid = !address.is_empty() && !address.contains(char::is_control);
    ErrorCode::Invalid.ensure(is_valid, "address must not be empty or contain a control character")?;
    let mut connection = context.database.begin_write().await?;
    if connection.execute("UPDATE shops SET moved_to = $1 WHERE id = $2", &[&address, &shop]).await? == 0 {
        return Err(build_not_found_error(&shop.to_string()).into());
    }
    Shop::increment_access_version(&mut connection, shop).await?;
    connection.commit().await?;
    context.notifier.wake_subscribers(shop);
    Ok(())
}

pub async fn get_shop(context: &Context, handle: &str) -> Result<ShopStatistics> {
    let shop = Shop::get(&mut context.database.acquire_reader().await?, handle).await?;
    Ok(ShopStatistics::new(shop, context.now()))
}

pub async fn list_shops(context: &Context) -> Result<Vec<ShopStatistics>> {
    let shops = Shop::list(&mut context.database.acquire_reader().await?).await?;
    Ok(shops.into_iter().map(|shop| ShopStatistics::new(shop, context.now())).collect())
}
