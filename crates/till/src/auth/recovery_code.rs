//! The owner's recovery code, and resetting a PIN with it.

use roshid_domain::records::{AuditAction, Role, Settings, Staff};
use roshid_domain::{ErrorCode, Money, StaffId, text};
use roshid_outbox::RandomSource;
use roshid_store::edits::update_entity;
use roshid_store::pin_attempts::{self, FailedAttempts};
use roshid_store::{ReadTransaction, Result};

use super::pins::validate_pin;
use super::secrets::{Candidate, hash_secret, verify_secret};
use crate::audit::record_audit;
use crate::till::Till;

/// The throttle's subject for the recovery code.
const RECOVERY_SUBJECT: i64 = 1;

/// Twenty digits in groups of four: about 66 bits, and typed on any keyboard in either script.
pub fn generate_recovery_code(random: &dyn RandomSource) -> String {
    [(); 5].map(|()| format!("{:04}", random.next_u64() % 10_000)).join("-")
}

/// The form that is hashed, however the code was typed. It is also the owner's password on the embedded server.
pub fn normalize_recovery_code(input: &str) -> String {
    text::normalize_text(input).replace(' ', "")
}

/// Empty if the shop has no recovery code.
pub async fn get_recovery_hash(till: &Till) -> Result<String> {
    Ok(ReadTransaction::begin(till.store()).await?.settings().recovery_hash.clone())
}

pub async fn verify_recovery_code(till: &Till, code: &str) -> Result<()> {
    let candidate = Candidate { hash: get_recovery_hash(till).await?, resets_failures: true };
    let index = verify_secret(till.store(), RECOVERY_SUBJECT, normalize_recovery_code(code), vec![candidate]).await?;
    Ok(ErrorCode::WrongRecoveryCode.ensure(index.is_some(), "the recovery code is wrong")?)
}

/// Makes `code` the shop's recovery code, replacing any other.
pub async fn set_recovery_code(till: &Till, code: &str) -> Result<()> {
    let hash = hash_secret(till.store(), normalize_recovery_code(code)).await?;
    let (mut transaction, user) = till.begin_write().await?;
    user.require_owner()?;
    update_entity(&mut transaction, till.shop_id, |settings: &mut Settings| settings.recovery_hash = hash).await?;
    transaction.commit().await
}

/// Gives an owner who has forgotten their PIN a new one, and unlocks the till for them. In a shop that has no owner,
/// `owner` may be any past or present member, who becomes one; `None` adds a new member.
pub async fn reset_owner_pin(till: &Till, owner: Option<StaffId>, recovery_code: &str, pin: &str) -> Result<()> {
    let pin = validate_pin(pin)?;
    verify_recovery_code(till, recovery_code).await?;
    let pin_hash = hash_secret(till.store(), pin).await?;
    let (mut transaction, user) = till.begin_write_unauthenticated().await?;
    let shop = &transaction.shop;
    let is_allowed = match owner {
        Some(id) if shop.has_owner() => shop.get_role(id) == Some(Role::Owner),
        Some(id) => shop.staff.contains_key(&id),
        None => !shop.has_owner(),
    };
    ErrorCode::OwnerOnly.ensure(is_allowed, "the recovery code resets an owner's PIN only")?;
    let owner = owner.unwrap_or_else(|| till.store().generate_id());
    transaction.author = Some(owner);
    let make_owner = |member: &mut Staff| {
        let name = if member.name.is_empty() { "Owner".into() } else { member.name.clone() };
        *member = Staff { name, role: Role::Owner, pin_hash, archived: false };
    };
    let member = update_entity(&mut transaction, owner, make_owner).await?;
    record_audit(&mut transaction, &user, AuditAction::PinReset, &member.name, Money::ZERO);
    pin_attempts::set_attempts(&mut transaction, owner.0, FailedAttempts::default()).await?;
    transaction.commit().await?;
    till.set_current_staff(Some(owner));
    Ok(())
}
