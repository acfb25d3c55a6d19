//! The dates that a report covers.

use chrono::NaiveDate;
use roshid_domain::ErrorCode;
use roshid_store::Result;
use roshid_store::aggregate::{DayRange, to_day_number};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Business dates, both included. An end that is left out is open.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(optional_fields = nullable)]
pub struct Period {
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
}

impl Period {
    pub(crate) fn to_day_range(self) -> Result<DayRange> {
        let first = self.from.map_or(DayRange::ALL.first, to_day_number);
        let last = self.to.map_or(DayRange::ALL.last, to_day_number);
        ErrorCode::Invalid.ensure(first <= last, "the period ends before it begins")?;
        Ok(DayRange { first, last })
    }
}
