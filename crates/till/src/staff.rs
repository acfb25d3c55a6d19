//! The people who work in the shop.

use std::cmp::Reverse;

use roshid_domain::records::{Role, Staff};
use roshid_domain::{ErrorCode, StaffId, text};
use roshid_store::edits::update_entity;
use roshid_store::{Error, Result, ShopConfig};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::auth::{hash_secret, validate_pin};
use crate::forms::derive_entity_id;
use crate::till::Till;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct StaffView {
    pub id: StaffId,
    pub name: String,
    pub role: Role,
    pub archived: bool,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct StaffForm {
    pub name: String,
    pub role: Role,
    /// Blank leaves the PIN as it is.
    pub pin: String,
    pub archived: bool,
}

/// By role and name, with the archived ones last.
pub(crate) fn list_staff_views(shop: &ShopConfig) -> Vec<StaffView> {
    let views = shop.staff.iter().map(|(&id, member)| StaffView {
        id,
        name: member.name.clone(),
        role: member.role,
        archived: member.archived,
    });
    let mut views: Vec<StaffView> = views.collect();
    views.sort_by_cached_key(|view| (view.archived, Reverse(view.role), text::normalize_text(&view.name)));
    views
}

/// Changes the member `id`, or adds the one that the form `uuid` stands for. A shop's first member must be an owner, for
/// whom the till is then unlocked.
pub async fn save_staff(till: &Till, uuid: Uuid, id: Option<StaffId>, form: StaffForm) -> Result<StaffId> {
    ErrorCode::NameRequired.ensure(!form.name.trim().is_empty(), "a staff member's name must not be empty")?;
    let keeps_pin = id.is_some() && form.pin.trim().is_empty();
    let pin_hash = if keeps_pin { None } else { Some(hash_secret(till.store(), validate_pin(&form.pin)?).await?) };
    let (mut transaction, user) = till.begin_write().await?;
    user.require_owner()?;
    ErrorCode::NotReady
        .ensure(!transaction.till_state.may_lack_staff, "the shop's staff list is incomplete; sync first")?;
    if let Some(id) = id.filter(|id| !transaction.shop.staff.contains_key(id)) {
        return Err(Error::new_not_found("staff member", id));
    }
    let id = id.unwrap_or_else(|| derive_entity_id(uuid));
    let has_other_owner =
        transaction.shop.list_active_staff().any(|(other, member)| other != id && member.role == Role::Owner);
    let is_owner = form.role == Role::Owner && !form.archived;
    ErrorCode::LastOwner.ensure(has_other_owner || is_owner, "the shop needs an owner")?;
    update_entity(&mut transaction, id, |member: &mut Staff| {
        let pin_hash = pin_hash.unwrap_or_else(|| member.pin_hash.clone());
        *member = Staff { name: form.name.trim().into(), role: form.role, pin_hash, archived: form.archived };
    })
    .await?;
    transaction.commit().await?;
    if user.staff.is_none() {
        till.set_current_staff(Some(id));
    }
    Ok(id)
}
