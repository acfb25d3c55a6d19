//! The shop, this till and who is at the counter, in one query.

use chrono::NaiveDate;
use roshid_domain::records::{Role, Settings};
use roshid_domain::{ShopId, StaffId, TillId};
use roshid_store::Result;
use roshid_store::disk_health::reset_damage_count;
use roshid_store::enrollment::Enrollment;
use serde::Serialize;
use ts_rs::TS;

use crate::staff::{StaffView, list_staff_views};
use crate::till::Till;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ServerKind {
    /// This is the main computer.
    BuiltIn,
    /// Another computer of the shop's, known by its certificate.
    Paired,
    Hosted,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Overview {
    pub shop: ShopId,
    pub shop_name: String,
    /// False until the shop's settings have arrived. Only syncing and signing in work until then.
    pub ready: bool,
    pub settings: Settings,
    pub has_recovery_code: bool,
    pub today: NaiveDate,
    pub till: TillId,
    /// This till's letter on receipts.
    pub till_code: String,
    pub staff: Vec<StaffView>,
    /// Who is at the counter; `null` if the till is locked, or the shop has no staff.
    pub current_staff: Option<StaffId>,
    /// `null` if the till is locked. In a shop that has never had staff, everyone is the owner.
    pub role: Option<Role>,
    /// The till is still joining, or has lost a record, so `staff` may be incomplete.
    pub may_lack_staff: bool,
    pub server: ServerKind,
    /// Empty for the built-in server.
    pub address: String,
    pub signed_in: bool,
    /// The server takes staff and settings edits from this till.
    pub authorised: bool,
}

/// Works on a locked till too, and holds no secret.
pub async fn get_overview(till: &Till) -> Result<Overview> {
    let (mut transaction, user) = till.begin_read_unauthenticated().await?;
    let enrollment = Enrollment::read(&mut transaction).await?;
    let (server, address) = match enrollment.certificate {
        _ if enrollment.uses_embedded_server() => (ServerKind::BuiltIn, String::new()),
        Some(_) => (ServerKind::Paired, enrollment.address),
        None => (ServerKind::Hosted, enrollment.address),
    };
    let (shop, settings) = (&transaction.shop, transaction.settings());
    Ok(Overview {
        shop: till.shop_id,
        shop_name: if shop.is_ready() { settings.name.clone() } else { enrollment.shop_name },
        ready: shop.is_ready(),
        settings: Settings { recovery_hash: String::new(), ..settings.clone() },
        has_recovery_code: !settings.recovery_hash.is_empty(),
        today: transaction.get_business_date(),
        till: transaction.till_state.id,
        till_code: transaction.till_state.code.clone(),
        staff: list_staff_views(shop),
        current_staff: user.staff,
        role: user.get_role().ok(),
        may_lack_staff: transaction.till_state.may_lack_staff,
        server,
        address,
        signed_in: enrollment.token.is_some(),
        authorised: enrollment.is_owner,
    })
}

/// Clears the warning that this disk has damaged data.
pub async fn acknowledge_damage(till: &Till) -> Result<()> {
    let (mut transaction, user) = till.begin_write().await?;
    user.require_owner()?;
    reset_damage_count(&mut transaction).await?;
    transaction.commit().await
}
