//! Setting the date and time by hand.

use chrono::{NaiveDate, NaiveTime};
use roshid_domain::ErrorCode;
use roshid_domain::clock::{ClockState, POSSIBLE_TIMES, TOLERANCE};
use roshid_store::Result;

use crate::authorization::ApprovalAction;
use crate::till::Till;

/// `date` and `time` are in the shop's time zone. Unless the clock is suspect, changing it needs a manager.
pub async fn set_time(till: &Till, date: NaiveDate, time: NaiveTime) -> Result<()> {
    let (mut transaction, mut user) = till.begin_write().await?;
    let local_time = date.and_time(time).and_local_timezone(transaction.settings().timezone).earliest();
    let timestamp = local_time.map(|time| time.timestamp_millis()).filter(|time| POSSIBLE_TIMES.contains(time));
    let timestamp = timestamp.ok_or_else(|| {
        ErrorCode::ImpossibleDate.with_subject(date, format!("{date} {time} is not a time between 2026 and 2070"))
    })?;
    if !transaction.clock.is_suspect {
        user.require_approval(ApprovalAction::SetTime, None)?;
    }
    // A person types whole minutes, so a wall clock that is this close is more exact than they are.
    let wall_time = transaction.clock_reading.wall_time;
    let timestamp = if (timestamp - wall_time).abs() <= TOLERANCE { wall_time } else { timestamp };
    transaction.clock = ClockState::from_trusted_time(transaction.clock_reading, timestamp);
    transaction.save_clock().await?;
    transaction.commit().await?;
    till.sync_client().request_sync();
    Ok(())
}
