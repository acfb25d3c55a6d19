//! The audit trail.

use roshid_domain::Money;
use roshid_domain::records::{Audit, AuditAction};
use roshid_store::WriteTransaction;

use crate::authorization::User;

pub(crate) fn record_audit(
    transaction: &mut WriteTransaction<'_>,
    user: &User<'_>,
    action: AuditAction,
    subject: &str,
    amount: Money,
) {
    let audit = Audit { action, subject: subject.into(), amount, approved_by: user.approver };
    transaction.add_body(transaction.store.generate_uuid(), audit);
}
