//! The till's trusted time: domain's `ClockState` in the database and in memory.

use std::sync::{Arc, Mutex};

use roshid_domain::Millis;
use roshid_domain::clock::{ClockState, TOLERANCE};
use serde::Serialize;
use sqlx::{FromRow, SqliteConnection};
use ts_rs::TS;

use crate::error::Result;
use crate::lock::lock_mutex;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct ClockStatus {
    /// The time that records get.
    pub now: Millis,
    /// `now` is an estimate, and someone should say what the date is.
    pub is_suspect: bool,
    /// How far this computer's clock is behind (positive) or ahead of `now`, if enough to warn of.
    pub wrong_by: Option<Millis>,
    /// The time on the server or on another till, if it disagrees with `now` and was not adopted.
    pub peer_time: Option<Millis>,
}

impl From<ClockState> for ClockStatus {
    fn from(state: ClockState) -> Self {
        Self {
            now: state.anchor_time,
            is_suspect: state.is_suspect,
            wrong_by: (state.offset.abs() > TOLERANCE).then_some(state.offset),
            peer_time: (state.peer_offset != 0).then_some(state.anchor_time.saturating_add(state.peer_offset)),
        }
    }
}

/// The state as of this process's latest transaction.
#[derive(Debug, Clone, Default)]
pub struct SharedClock(Arc<Mutex<ClockState>>);

impl SharedClock {
    pub fn get_state(&self) -> ClockState {
        *lock_mutex(&self.0)
    }

    pub(crate) fn set_state(&self, state: ClockState) {
        *lock_mutex(&self.0) = state;
    }
}

/// The clock's columns in the till's row.
#[derive(Debug, Clone, Copy, FromRow)]
pub(crate) struct ClockRow {
    clock_offset: Millis,
    clock_anchor: Millis,
    clock_uptime: Millis,
    clock_jump: Millis,
    clock_suspect: bool,
    clock_peer_offset: Millis,
}

impl From<ClockRow> for ClockState {
    fn from(row: ClockRow) -> Self {
        Self {
            offset: row.clock_offset,
            anchor_time: row.clock_anchor,
            anchor_uptime: row.clock_uptime,
            last_jump: row.clock_jump,
            is_suspect: row.clock_suspect,
            peer_offset: row.clock_peer_offset,
        }
    }
}

pub(crate) async fn write_clock_state(connection: &mut SqliteConnection, state: ClockState) -> Result<()> {
    let update = "UPDATE till SET clock_offset = ?, clock_anchor = ?, clock_uptime = ?, clock_jump = ?,
                  clock_suspect = ?, clock_peer_offset = ?";
    let update = sqlx::query(update).bind(state.offset).bind(state.anchor_time).bind(state.anchor_uptime);
    update.bind(state.last_jump).bind(state.is_suspect).bind(state.peer_offset).execute(connection).await?;
    Ok(())
}
