//! Staff, PINs and the recovery code. Event: `session`.

use roshid_domain::StaffId;
use roshid_till::auth;
use roshid_till::staff::{self, StaffForm};
use uuid::Uuid;

use super::macros::commands;
use crate::recovery_code;

commands! {
    unlock_till(staff: StaffId, pin: String) -> () = |till| auth::unlock(till, Some(staff), &pin).await?;
    lock_till() -> () = |till| auth::lock(till);
    /// Lets the next command that needs a manager go ahead.
    approve_action(staff: StaffId, pin: String) -> () = |till| auth::approve(till, staff, &pin).await?;
    /// In a shop with no owner, `staff` is whoever becomes one, or `null` for a new member.
    reset_owner_pin(staff: Option<StaffId>, recovery_code: String, pin: String) -> () = |till|
        auth::reset_owner_pin(till, staff, &recovery_code, &pin).await?;
    /// Returns a new recovery code, once. The old one works until the new one is confirmed.
    propose_recovery_code() -> String = |app| recovery_code::propose_recovery_code(app).await?;
    /// Takes the proposed code or the present one. Backups are encrypted from then on.
    confirm_recovery_code(code: String) -> () = |app| recovery_code::confirm_recovery_code(app, &code).await?;
    save_staff(uuid: Uuid, id: Option<StaffId>, form: StaffForm) -> StaffId = |till|
        staff::save_staff(till, uuid, id, form).await?;
}
