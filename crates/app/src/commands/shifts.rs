//! Shifts. Event: `books`.

use roshid_domain::statements::ShiftReport;
use roshid_till::shifts::{self, CashCount, CashCountResult, CashForm, OpenShift, ShiftSummary};
use uuid::Uuid;

use super::macros::commands;

commands! {
    get_open_shift() -> Option<OpenShift> = |till| shifts::get_open_shift(till).await?;
    open_shift(uuid: Uuid, float: String) -> () = |till| shifts::open_shift(till, uuid, &float).await?;
    move_cash(uuid: Uuid, form: CashForm) -> () = |till| shifts::move_cash(till, uuid, &form).await?;
    sum_cash_count(count: CashCount) -> CashCountResult = |till| shifts::sum_cash_count(till, &count).await?;
    close_shift(uuid: Uuid, count: CashCount, note: String) -> ShiftReport = |till|
        shifts::close_shift(till, uuid, &count, &note).await?;
    /// A cashier needs approval for any shift but one that they closed, so do not ask for it unprompted.
    get_shift_report(uuid: Uuid) -> ShiftReport = |till| shifts::get_shift_report(till, uuid).await?;
    list_shifts(offset: u32, limit: u32) -> Vec<ShiftSummary> = |till| shifts::list_shifts(till, offset, limit).await?;
}
