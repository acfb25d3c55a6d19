//! Accounts, of customers and suppliers alike: payments, opening balances, write-offs and statements.

use roshid_domain::records::{Body, CASH, CREDIT, Kind, Party, Payment, PaymentPurpose};
use roshid_domain::statements::Statement;
use roshid_domain::{ErrorCode, Money};
use roshid_reports::statements::{AccountHolder, build_statement, get_account_holder};
use roshid_store::records::find_existing_record;
use roshid_store::shifts::get_or_open_shift;
use roshid_store::{ReadTransaction, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::authorization::{ApprovalAction, User};
use crate::forms::validate_tender_method;
use crate::till::Till;

#[derive(Debug, Clone, Deserialize, TS)]
pub struct PaymentForm {
    pub party: Party,
    pub purpose: PaymentPurpose,
    pub amount: String,
    /// A tender; ignored for an opening balance or a write-off.
    pub method: String,
    pub reference: String,
    pub note: String,
    /// A supplier was paid from elsewhere than this till's drawer.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub outside_drawer: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct PaymentResult {
    pub uuid: Uuid,
    pub previous_due: Money,
    /// With the rounding.
    pub amount: Money,
    pub rounding: Money,
    pub new_due: Money,
    /// Cash moved, so the drawer should open.
    pub cash: bool,
}

impl PaymentResult {
    fn from_payment(uuid: Uuid, payment: &Payment) -> Self {
        Self {
            uuid,
            previous_due: payment.previous_due,
            amount: payment.get_tendered_amount(),
            rounding: payment.rounding,
            new_due: payment.previous_due + payment.get_due_change(),
            cash: payment.method == CASH && payment.shift.is_some(),
        }
    }
}

/// A supplier's account shows costs.
fn require_account_access(user: &User<'_>, party: Party) -> Result<()> {
    match party {
        Party::Customer(_) => Ok(()),
        Party::Supplier(_) => user.require_manager(),
    }
}

async fn build_payment(transaction: &mut ReadTransaction<'_>, user: &User<'_>, form: &PaymentForm) -> Result<Payment> {
    require_account_access(user, form.party)?;
    let AccountHolder { party, name, due, .. } = get_account_holder(transaction, form.party).await?;
    let settings = transaction.settings();
    let amount = if form.purpose == PaymentPurpose::OpeningBalance {
        settings.currency.parse_signed(&form.amount)?
    } else {
        settings.currency.parse(&form.amount)?
    };
    ErrorCode::AmountOutOfRange.ensure(!amount.is_zero(), "amount must not be zero")?;
    let exceeds_due = form.purpose == PaymentPurpose::WriteOff && amount > due;
    ErrorCode::AmountOutOfRange.ensure_with(!exceeds_due, || {
        format!("write-off {} exceeds the due of {}", form.amount, settings.currency.format_plain(due))
    })?;
    let mut payment =
        Payment { previous_due: due, note: form.note.trim().into(), ..Payment::new(party, name, form.purpose, amount) };
    if form.purpose.moves_money() {
        ErrorCode::UnknownTender.ensure(form.method != CREDIT, "a due cannot be paid on credit")?;
        validate_tender_method(settings, &form.method)?;
        payment.method = form.method.clone();
        payment.reference = form.reference.trim().into();
        payment.round_if_settling(settings.cash_step);
    }
    Ok(payment)
}

/// What the form would do to the due. Nothing is saved.
pub async fn quote_payment(till: &Till, form: &PaymentForm) -> Result<PaymentResult> {
    let (mut transaction, user) = till.begin_read().await?;
    let payment = build_payment(&mut transaction, &user, form).await?;
    Ok(PaymentResult::from_payment(Uuid::nil(), &payment))
}

/// Any cashier may take a customer's repayment. Everything else needs a manager.
pub async fn record_payment(till: &Till, uuid: Uuid, form: &PaymentForm) -> Result<PaymentResult> {
    let (mut transaction, mut user) = till.begin_write().await?;
    if let Some(existing) = find_existing_record(&mut transaction, uuid, Kind::Payment).await? {
        user.require_read_permission(&existing)?;
        if let Body::Payment(payment) = existing.body {
            return Ok(PaymentResult::from_payment(uuid, &payment));
        }
    }
    let mut payment = build_payment(&mut transaction, &user, form).await?;
    let is_customer = matches!(payment.party, Party::Customer(_));
    if !is_customer || form.purpose != PaymentPurpose::Repayment {
        user.require_approval(ApprovalAction::Payment(form.purpose), Some(payment.amount.abs()))?;
    }
    if form.purpose.moves_money() && (is_customer || !form.outside_drawer) {
        payment.shift = Some(get_or_open_shift(&mut transaction).await?);
    }
    payment.approved_by = user.approver;
    let result = PaymentResult::from_payment(uuid, &payment);
    transaction.add_body(uuid, payment);
    transaction.commit().await?;
    Ok(result)
}

/// The latest `limit` entries that changed the due.
pub async fn get_statement(till: &Till, party: Party, limit: u32) -> Result<Statement> {
    let (mut transaction, user) = till.begin_read().await?;
    read_statement(&mut transaction, &user, party, limit).await
}

pub(crate) async fn read_statement(
    transaction: &mut ReadTransaction<'_>,
    user: &User<'_>,
    party: Party,
    limit: u32,
) -> Result<Statement> {
    require_account_access(user, party)?;
    build_statement(transaction, party, limit).await
}
