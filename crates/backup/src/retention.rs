//! Which backups are kept.

use std::collections::HashSet;
use std::fs;

use chrono::{DateTime, Datelike, NaiveDate};
use roshid_domain::Millis;
use roshid_till::Result;

use crate::backup_files::{Backup, BackupReason};

/// The newest backup is kept for each of this many latest days that have one, and for as many months.
const DAYS_KEPT: usize = 7;
const MONTHS_KEPT: usize = 3;
/// Of the latest day's, this many are kept, so that a path that was just printed is still there.
const LATEST_DAY_KEPT: usize = 12;
const UPGRADES_KEPT: usize = 3;

#[derive(Default)]
struct Slots {
    days: HashSet<NaiveDate>,
    months: HashSet<(i32, u32)>,
}

impl Slots {
    /// Whether a backup of this date takes a free slot.
    fn claim_slot(&mut self, date: NaiveDate) -> bool {
        let takes_day = self.days.len() < DAYS_KEPT && self.days.insert(date);
        let takes_month = self.months.len() < MONTHS_KEPT && self.months.insert((date.year(), date.month()));
        takes_day || takes_month
    }
}

/// `backups` are those of one source in one directory, newest first.
pub(crate) fn remove_expired_backups(backups: &[Backup], now: Millis) -> Result<()> {
    let get_date = |backup: &Backup| DateTime::from_timestamp_millis(backup.at).unwrap_or_default().date_naive();
    // Backups that a wrong clock dated in the future rotate among themselves, and displace no others.
    let (mut past_slots, mut future_slots, mut upgrade_count) = (Slots::default(), Slots::default(), 0);
    for (index, backup) in backups.iter().enumerate() {
        let is_kept = if backup.reason == BackupReason::Upgrade {
            upgrade_count += 1;
            upgrade_count <= UPGRADES_KEPT
        } else {
            let slots = if backup.is_future_dated(now) { &mut future_slots } else { &mut past_slots };
            slots.claim_slot(get_date(backup)) || (index < LATEST_DAY_KEPT && get_date(backup) == get_date(&backups[0]))
        };
        if !is_kept {
            fs::remove_file(&backup.path)?;
        }
    }
    Ok(())
}
