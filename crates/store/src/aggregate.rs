//! The figures that every report adds up, and the keys under which they are stored.

use chrono::{Datelike, NaiveDate};
use roshid_domain::records::{Line, ReceiptDirection, ReceiptEffect};
use roshid_domain::{Money, Quantity};
use serde::{Deserialize, Serialize};

/// What an aggregate sums. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, sqlx::Type)]
#[repr(i32)]
pub enum Dimension {
    Sales = 1,
    Refunds = 2,
    /// Sales, by the hour in `id`.
    Hour = 3,
    /// Sales less refunds, by the staff member in `id`.
    Staff = 4,
    /// Sales less refunds, by the till in `id`, with its letter in `name`.
    Till = 5,
    /// Sales less refunds, by the tender in `name`.
    Tender = 6,
    /// Sales less refunds, by the rate in `id`.
    Tax = 7,
    /// Cash in and out, by the reason in `name`.
    Cash = 8,
    /// By the staff member in `id` and the `ExceptionKind` in `name`.
    Exception = 9,
    /// The expected cash of the shift whose uuid is in `name`, in upper-case hex. Its period is always 0.
    Drawer = 10,
    Wasted = 11,
}

/// Business dates as day numbers, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DayRange {
    pub first: i64,
    pub last: i64,
}

impl DayRange {
    pub const ALL: Self = Self { first: 10_101, last: 99_991_231 };
}

/// A date as projections store it: yyyymmdd.
pub fn to_day_number(date: NaiveDate) -> i64 {
    i64::from(date.year()) * 10_000 + i64::from(date.month() * 100 + date.day())
}

/// The date of a day's number, or the first day of a month's (yyyymm00).
pub fn from_day_number(day: i64) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(i32::try_from(day / 10_000).ok()?, (day / 100 % 100) as u32, (day % 100).max(1) as u32)
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aggregate {
    pub count: i64,
    pub quantity: Quantity,
    /// What customers paid, tax included.
    pub amount: Money,
    pub tax: Money,
    pub discount: Money,
    pub cost: Money,
    /// The amount, without tax, of the lines whose cost is known.
    pub costed: Money,
}

impl Aggregate {
    /// A refund lowers no count, and reverses no discount: that was given all the same.
    pub(crate) fn from_line(line: &Line, receipt: &ReceiptEffect) -> Self {
        let is_sale = receipt.direction != ReceiptDirection::Refund;
        let amount = line.get_paid_amount(receipt.tax_added);
        Self {
            count: is_sale.into(),
            quantity: line.quantity,
            amount,
            tax: line.tax,
            discount: if is_sale { line.get_total_discount() } else { Money::ZERO },
            cost: line.cost.unwrap_or_default().multiply_by_quantity(line.quantity).min(Money::MAX),
            costed: if line.cost.is_some() { amount - line.tax } else { Money::ZERO },
        }
    }

    /// One occurrence of `amount`.
    pub(crate) fn from_amount(amount: Money) -> Self {
        Self { count: 1, amount, ..Self::default() }
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    /// `sign` is 1 to add `other`, or -1 to subtract it.
    pub fn accumulate(&mut self, other: Self, sign: i64) {
        let apply_sign = |amount: Money| Money(amount.0.saturating_mul(sign));
        self.count += other.count * sign;
        self.quantity += Quantity(other.quantity.0.saturating_mul(sign));
        self.amount += apply_sign(other.amount);
        self.tax += apply_sign(other.tax);
        self.discount += apply_sign(other.discount);
        self.cost += apply_sign(other.cost);
        self.costed += apply_sign(other.costed);
    }
}
