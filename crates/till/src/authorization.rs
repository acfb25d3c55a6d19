//! Who is at the counter and what they may do. A shop that has never had staff has no PINs, and everyone is its owner.

use std::sync::Mutex;

use roshid_domain::records::{PaymentPurpose, Record, Role};
use roshid_domain::{Error, ErrorCode, Millis, Money, StaffId};
use roshid_outbox::Environment;
use roshid_store::lock::lock_mutex;
use roshid_store::products::CostVisibility;
use roshid_store::{ReadTransaction, Result};
use strum::IntoStaticStr;
use uuid::Uuid;

/// An approval that is not used within this was given for something that never happened.
const APPROVAL_TIMEOUT_MILLIS: Millis = 30_000;

/// What lasts from one unlock to the next lock.
#[derive(Debug, Default)]
pub(crate) struct StaffSession {
    pub staff: Option<StaffId>,
    /// The owner's account has just signed in here. It stands in for a PIN only while the shop has no owner.
    pub has_owner_account: bool,
    pub approval: Option<Approval>,
    /// A shift whose report a manager has approved showing, and how many records it had then.
    pub approved_shift_report: Option<(Uuid, usize)>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Approval {
    pub manager: StaffId,
    pub granted_at: Millis,
}

/// What a manager can approve. The screen shows the message `approval-for-NAME`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ApprovalAction {
    Archive,
    CashOut,
    Correction,
    Discount,
    Dismiss,
    Exchange,
    Fix,
    Limit,
    OverLimit,
    Refund,
    SetTime,
    ShiftReport,
    SignIn,
    SignOut,
    #[strum(transparent)]
    Payment(PaymentPurpose),
}

/// Whoever is giving one command.
pub(crate) struct User<'t> {
    pub staff: Option<StaffId>,
    /// The manager who approved this command, if one had to.
    pub approver: Option<StaffId>,
    pub session: &'t Mutex<StaffSession>,
    role: Result<Role, Error>,
    has_shop_owner: bool,
    environment: &'t dyn Environment,
}

impl<'t> User<'t> {
    pub fn from_session(session: &'t Mutex<StaffSession>, transaction: &ReadTransaction<'t>) -> Self {
        let (shop, may_lack_staff) = (&transaction.shop, transaction.till_state.may_lack_staff);
        let current = lock_mutex(session);
        let staff = current.staff.filter(|id| shop.get_role(*id).is_some());
        let role = match staff.and_then(|id| shop.get_role(id)) {
            Some(role) => Ok(role),
            None if shop.staff.is_empty() && may_lack_staff => {
                Err(ErrorCode::NotReady.with_detail("the shop's staff list has not arrived yet; sync first"))
            }
            None if shop.staff.is_empty() => Ok(Role::Owner),
            None if current.has_owner_account && !may_lack_staff && !shop.has_owner() => Ok(Role::Owner),
            None => Err(ErrorCode::Locked.with_detail("the till is locked; enter a PIN")),
        };
        Self {
            staff,
            approver: None,
            session,
            role,
            has_shop_owner: shop.has_owner(),
            environment: &*transaction.store.environment,
        }
    }

    /// Fails if the till is locked.
    pub fn get_role(&self) -> Result<Role> {
        Ok(self.role.clone()?)
    }

    pub fn get_cost_visibility(&self) -> CostVisibility {
        if self.require_manager().is_ok() { CostVisibility::Shown } else { CostVisibility::Hidden }
    }

    /// No approval substitutes for this.
    pub fn require_manager(&self) -> Result<()> {
        Ok(ErrorCode::ManagerOnly
            .ensure(self.get_role()? >= Role::Manager, "only a manager or the owner may do this")?)
    }

    pub fn require_owner(&self) -> Result<()> {
        Ok(ErrorCode::OwnerOnly.ensure(self.get_role()? == Role::Owner, "only the owner may do this")?)
    }

    pub fn require_read_permission(&self, record: &Record) -> Result<()> {
        if record.get_effects().contains_costs { self.require_manager() } else { Ok(()) }
    }

    /// Signing in needs a manager, unless the till knows of no owner: it may then be the only way back in.
    pub fn authorize_sign_in(&mut self) -> Result<()> {
        if self.has_shop_owner { self.require_approval(ApprovalAction::SignIn, None) } else { Ok(()) }
    }

    /// For one action, which a manager may do or approve. It consumes the approval.
    pub fn require_approval(&mut self, action: ApprovalAction, amount: Option<Money>) -> Result<()> {
        if self.get_role()? >= Role::Manager || self.approver.is_some() {
            return Ok(());
        }
        let now = self.environment.now();
        let approval = lock_mutex(self.session).approval.take();
        if let Some(approval) = approval.filter(|approval| (now - approval.granted_at).abs() <= APPROVAL_TIMEOUT_MILLIS)
        {
            self.approver = Some(approval.manager);
            return Ok(());
        }
        let name: &str = action.into();
        let subject = amount.map_or_else(|| name.into(), |amount| format!("{name} {}", amount.0));
        Err(ErrorCode::ApprovalNeeded.with_subject(subject, "a manager must approve this").into())
    }
}
