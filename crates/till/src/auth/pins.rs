//! Unlocking the till, and approving an action, with a PIN.

use std::ops::RangeInclusive;

use roshid_domain::records::Role;
use roshid_domain::{ErrorCode, StaffId, text};
use roshid_store::lock::lock_mutex;
use roshid_store::{ReadTransaction, Result};

use super::secrets::{Candidate, verify_secret};
use crate::authorization::Approval;
use crate::till::Till;

const PIN_LENGTHS: RangeInclusive<usize> = 4..=12;
/// The throttle's subject when no staff member is named.
const UNNAMED_SUBJECT: i64 = 0;

/// Returns the PIN in Latin digits.
pub fn validate_pin(input: &str) -> Result<String> {
    let pin = text::to_latin_digits(input.trim()).into_owned();
    let is_valid = PIN_LENGTHS.contains(&pin.len()) && pin.bytes().all(|byte| byte.is_ascii_digit());
    ErrorCode::BadPin.ensure(is_valid, "a PIN is 4 to 12 digits")?;
    Ok(pin)
}

/// With no `staff`, it is for the lowest-ranking member who has `pin`.
pub async fn unlock(till: &Till, staff: Option<StaffId>, pin: &str) -> Result<()> {
    let member = verify_pin(till, staff, pin, Role::Cashier).await?;
    till.set_current_staff(Some(member));
    Ok(())
}

pub fn lock(till: &Till) {
    till.set_current_staff(None);
}

/// Lets the next action that needs a manager go ahead.
pub async fn approve(till: &Till, manager: StaffId, pin: &str) -> Result<()> {
    verify_pin(till, Some(manager), pin, Role::Manager).await?;
    lock_mutex(&till.session).approval = Some(Approval { manager, granted_at: till.store().environment.now() });
    Ok(())
}

pub async fn require_owner(till: &Till) -> Result<()> {
    let (_, user) = till.begin_read().await?;
    user.require_owner()
}

pub async fn require_manager(till: &Till) -> Result<()> {
    till.begin_manager_read().await.map(drop)
}

async fn verify_pin(till: &Till, staff: Option<StaffId>, pin: &str, min_role: Role) -> Result<StaffId> {
    let shop = ReadTransaction::begin(till.store()).await?.shop;
    let mut members: Vec<_> = shop.list_active_staff().collect();
    members.retain(|(id, member)| staff.is_none_or(|staff| staff == *id) && member.role >= min_role);
    members.sort_by_key(|(_, member)| member.role);
    let highest_role = members.last().map(|(_, member)| member.role);
    let candidates = members
        .iter()
        .map(|(_, member)| Candidate {
            hash: member.pin_hash.clone(),
            resets_failures: Some(member.role) == highest_role,
        })
        .collect();
    let subject = staff.map_or(UNNAMED_SUBJECT, i64::from);
    let index = verify_secret(till.store(), subject, text::to_latin_digits(pin.trim()).into(), candidates).await?;
    Ok(index.map(|index| members[index].0).ok_or_else(|| ErrorCode::WrongPin.with_detail("the PIN is wrong"))?)
}
