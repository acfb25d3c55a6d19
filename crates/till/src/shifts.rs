//! Shifts: the float, cash in and out, the blind count, and who may see the reports.

use roshid_domain::records::{CashMovement, CashReason, DenominationCount, Kind, Settings, ShiftClose};
use roshid_domain::statements::{CashEntry, ShiftReport};
use roshid_domain::{ErrorCode, Millis, Money, Quantity};
pub use roshid_reports::shifts::ShiftSummary;
use roshid_reports::shifts::build_shift_report;
use roshid_store::lock::lock_mutex;
use roshid_store::records::find_existing_record;
use roshid_store::{Error, Event, ReadTransaction, Result, shifts};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::authorization::{ApprovalAction, User};
use crate::forms::parse_optional_money;
use crate::sales::{ParkedCart, load_parked_carts};
use crate::till::Till;

/// This till's open shift. It holds no takings, since the count is blind.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct OpenShift {
    pub uuid: Uuid,
    pub opened_at: Millis,
    pub opened_by: String,
    pub float: Money,
    pub sales: u32,
    pub cash_entries: Vec<CashEntry>,
    pub parked: Vec<ParkedCart>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct CashForm {
    pub into_drawer: bool,
    pub amount: String,
    pub reason: CashReason,
    pub note: String,
}

/// The drawer's contents: so many of each note and coin, and any further amount.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct CashCount {
    pub denominations: Vec<DenominationInput>,
    pub loose: String,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct DenominationInput {
    pub denomination: Money,
    /// Blank for none.
    pub count: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CashCountResult {
    /// What each pile comes to, in the order sent.
    pub subtotals: Vec<Money>,
    pub total: Money,
}

impl DenominationInput {
    fn parse_count(&self) -> Result<DenominationCount> {
        let quantity = if self.count.trim().is_empty() { Quantity::ZERO } else { Quantity::parse(&self.count)? };
        let is_valid = quantity.0 % Quantity::ONE.0 == 0 && quantity <= Quantity::MAX_SOLD;
        let count = u32::try_from(quantity.0 / Quantity::ONE.0).ok().filter(|_| is_valid);
        let count = count.ok_or_else(|| {
            ErrorCode::QuantityOutOfRange.with_subject(quantity, "notes and coins are counted in whole numbers")
        })?;
        Ok(DenominationCount { denomination: self.denomination.validate_range()?, count })
    }
}

/// Returns the denominations that are present, and the sums.
fn parse_cash_count(settings: &Settings, count: &CashCount) -> Result<(Vec<DenominationCount>, CashCountResult)> {
    let mut denominations =
        count.denominations.iter().map(DenominationInput::parse_count).collect::<Result<Vec<_>>>()?;
    let subtotals: Vec<Money> =
        denominations.iter().map(|counted| counted.denomination.multiply_ratio(counted.count.into(), 1)).collect();
    let loose = parse_optional_money(settings, &count.loose)?.unwrap_or_default();
    let total = (subtotals.iter().copied().sum::<Money>() + loose).validate_range()?;
    denominations.retain(|counted| counted.count > 0);
    Ok((denominations, CashCountResult { subtotals, total }))
}

pub async fn get_open_shift(till: &Till) -> Result<Option<OpenShift>> {
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, _) = till.begin_read().await?;
    let Some(uuid) = transaction.till_state.shift else { return Ok(None) };
    let records = shifts::list_non_sale_records(&mut transaction, uuid).await?;
    let ShiftReport { opened_at, opened_by, float, cash_entries, .. } =
        build_shift_report(uuid, &records, &transaction.shop);
    let sales = shifts::count_shift_sales(&mut transaction, uuid).await?;
    let parked = load_parked_carts(&mut transaction, &mut carts).await?;
    Ok(Some(OpenShift { uuid, opened_at, opened_by, float, sales, cash_entries, parked }))
}

pub async fn open_shift(till: &Till, uuid: Uuid, float: &str) -> Result<()> {
    let (mut transaction, _) = till.begin_write().await?;
    if find_existing_record(&mut transaction, uuid, Kind::ShiftOpen).await?.is_none() {
        ErrorCode::ShiftAlreadyOpen.ensure(transaction.till_state.shift.is_none(), "a shift is open already")?;
        let float = parse_optional_money(transaction.settings(), float)?.unwrap_or_default();
        shifts::open_shift(&mut transaction, uuid, float).await?;
    }
    transaction.commit().await?;
    till.store().mark_cash_moved();
    Ok(())
}

/// Taking cash out needs a manager.
pub async fn move_cash(till: &Till, uuid: Uuid, form: &CashForm) -> Result<()> {
    let (mut transaction, mut user) = till.begin_write().await?;
    if find_existing_record(&mut transaction, uuid, Kind::CashMovement).await?.is_some() {
        return Ok(());
    }
    let amount = transaction.settings().currency.parse(&form.amount)?;
    ErrorCode::AmountOutOfRange.ensure(!amount.is_zero(), "amount must not be zero")?;
    if !form.into_drawer {
        user.require_approval(ApprovalAction::CashOut, Some(amount))?;
    }
    let movement = CashMovement {
        shift: shifts::get_or_open_shift(&mut transaction).await?,
        amount: if form.into_drawer { amount } else { -amount },
        reason: form.reason,
        note: form.note.trim().into(),
        approved_by: user.approver,
    };
    transaction.add_body(uuid, movement);
    transaction.commit().await
}

/// Adds up a count as it is typed.
pub async fn sum_cash_count(till: &Till, count: &CashCount) -> Result<CashCountResult> {
    let (transaction, _) = till.begin_read().await?;
    parse_cash_count(transaction.settings(), count).map(|(_, result)| result)
}

/// Records the count, and only then returns what was expected: the Z report. Parked carts stay parked.
pub async fn close_shift(till: &Till, uuid: Uuid, count: &CashCount, note: &str) -> Result<ShiftReport> {
    let (mut transaction, _) = till.begin_write().await?;
    let existing = find_existing_record(&mut transaction, uuid, Kind::ShiftClose).await?;
    let shift = match existing.and_then(|record| record.get_effects().shift) {
        Some(shift) => shift,
        None => {
            let shift =
                transaction.till_state.shift.ok_or_else(|| ErrorCode::NoOpenShift.with_detail("no shift is open"))?;
            let (denominations, result) = parse_cash_count(transaction.settings(), count)?;
            transaction
                .add_body(uuid, ShiftClose { shift, counted: result.total, denominations, note: note.trim().into() });
            shifts::set_open_shift(&mut transaction, None).await?;
            shift
        }
    };
    transaction.emit_after_commit([Event::Books]);
    transaction.commit().await?;
    get_shift_report(till, shift).await
}

pub async fn get_shift_report(till: &Till, shift: Uuid) -> Result<ShiftReport> {
    let (mut transaction, mut user) = till.begin_read().await?;
    read_shift_report(&mut transaction, &mut user, shift).await
}

/// Without approval, a cashier may see only a shift that they closed: before that, it would spoil the blind count.
pub(crate) async fn read_shift_report(
    transaction: &mut ReadTransaction<'_>,
    user: &mut User<'_>,
    shift: Uuid,
) -> Result<ShiftReport> {
    let records = shifts::list_shift_records(transaction, shift).await?;
    if records.is_empty() {
        return Err(Error::new_not_found("shift", shift));
    }
    let is_closed_by_user =
        records.iter().any(|record| record.kind() == Kind::ShiftClose && record.staff == user.staff);
    let report_version = Some((shift, records.len()));
    // The report that was approved for the screen may be printed too.
    if !is_closed_by_user && lock_mutex(user.session).approved_shift_report != report_version {
        user.require_approval(ApprovalAction::ShiftReport, None)?;
        lock_mutex(user.session).approved_shift_report = report_version;
    }
    Ok(build_shift_report(shift, &records, &transaction.shop))
}

/// Every till's shifts, latest first.
pub async fn list_shifts(till: &Till, offset: u32, limit: u32) -> Result<Vec<ShiftSummary>> {
    roshid_reports::shifts::list_shifts(&mut till.begin_manager_read().await?, offset, limit).await
}
