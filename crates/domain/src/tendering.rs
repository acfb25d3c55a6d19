//! Settling a total with tenders, and calculating change. Only the part paid in cash is rounded.

use serde::Serialize;
use ts_rs::TS;

use crate::error::{ErrorCode, Result};
use crate::records::{CASH, Tender};
use crate::units::Money;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct Settlement {
    /// What is still to pay, to the minor unit; 0 once the total is covered.
    pub remaining: Money,
    /// The same, if it is paid in cash.
    pub remaining_in_cash: Money,
    pub rounding: Money,
    pub change: Money,
}

/// The order of the tenders makes no difference.
pub fn calculate_settlement(total: Money, tenders: &[Tender], cash_step: Money) -> Result<Settlement> {
    let cash = Tender::sum_by_method(tenders, CASH);
    let due = total - (tenders.iter().map(|tender| tender.amount).sum::<Money>() - cash);
    ErrorCode::Overpaid.ensure(due >= Money::ZERO, "only cash can be more than what is due")?;
    let rounded = due.round_to_step(cash_step);
    let has_cash_tender = tenders.iter().any(|tender| tender.method == CASH);
    // The exact amount is accepted in cash, even if the total would round up.
    let accepted_cash = if has_cash_tender && cash >= rounded { Some(rounded) } else { (cash >= due).then_some(due) };
    Ok(match accepted_cash {
        Some(accepted_cash) => {
            Settlement { rounding: accepted_cash - due, change: cash - accepted_cash, ..Settlement::default() }
        }
        None => Settlement {
            remaining: due - cash,
            remaining_in_cash: (rounded - cash).max(Money::ZERO),
            ..Settlement::default()
        },
    })
}

/// The amounts that a customer is likely to hand over for `due`, smallest first.
pub fn suggest_cash_amounts(due: Money, denominations: &[Money]) -> Vec<Money> {
    /// As many as fit in a row of buttons.
    const MAX_SUGGESTION_COUNT: usize = 4;
    /// A suggestion uses at most this many of one denomination, except the largest.
    const MAX_NOTE_COUNT: i64 = 20;
    let largest = denominations.iter().max();
    let usable_notes =
        denominations.iter().filter(|note| note.0 > 0 && (due.0 / note.0 < MAX_NOTE_COUNT || Some(*note) == largest));
    let mut amounts: Vec<Money> =
        usable_notes.map(|note| Money((due.0 + note.0 - 1) / note.0 * note.0)).filter(|&sum| sum > due).collect();
    amounts.sort_unstable();
    amounts.dedup();
    amounts.truncate(MAX_SUGGESTION_COUNT);
    amounts
}
