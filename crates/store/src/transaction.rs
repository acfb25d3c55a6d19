//! Transactions. A write transaction's records, their projections and their queue entries commit together.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use chrono::NaiveDate;
use rayon::prelude::*;
use roshid_domain::clock::{ClockReading, ClockState, TimeSource};
use roshid_domain::records::{Body, Record, SerializedRecord, Settings};
use roshid_domain::{Millis, StaffId};
use roshid_outbox::queue;
use sqlx::{Sqlite, SqliteConnection};
use uuid::Uuid;

use crate::clock::write_clock_state;
use crate::error::Result;
use crate::event::Event;
use crate::projections::{self, RecordSource};
use crate::queue_entries::build_entry;
use crate::records::{self, StoredRecord};
use crate::shop_config::ShopConfig;
use crate::store::Store;
use crate::till_state::TillState;

/// Fewer records than this are not worth handing to another thread.
pub(crate) const MIN_RECORDS_PER_THREAD: usize = 50;

/// A consistent snapshot. Its connection is read-only, unless it is part of a `WriteTransaction`.
pub struct ReadTransaction<'s> {
    pub store: &'s Store,
    pub till_state: TillState,
    pub shop: Arc<ShopConfig>,
    /// The trusted time when the transaction began, which its records get.
    pub now: Millis,
    /// The staff member to whom its records are attributed.
    pub author: Option<StaffId>,
    pub clock: ClockState,
    pub clock_reading: ClockReading,
    sql_transaction: sqlx::Transaction<'static, Sqlite>,
}

/// Dropping it rolls it back.
pub struct WriteTransaction<'s> {
    read: ReadTransaction<'s>,
    pending_records: Vec<Record>,
    pending_events: BTreeSet<Event>,
    has_changed_queue: bool,
    has_moved_cash: bool,
}

impl<'s> ReadTransaction<'s> {
    pub async fn begin(store: &'s Store) -> Result<Self> {
        Self::load_state(store, store.database.readers.begin().await?).await
    }

    async fn load_state(store: &'s Store, mut sql_transaction: sqlx::Transaction<'static, Sqlite>) -> Result<Self> {
        let till_state = TillState::read(&mut sql_transaction).await?;
        let shop = store.shop_config.get_or_load(&mut sql_transaction, store.shop_id, till_state.shop_version).await?;
        let clock_reading = store.read_clock();
        let clock = ClockState::from(till_state.clock).advance(clock_reading);
        store.clock.set_state(clock);
        Ok(Self {
            store,
            till_state,
            shop,
            now: clock.anchor_time,
            author: None,
            clock,
            clock_reading,
            sql_transaction,
        })
    }

    pub fn connection(&mut self) -> &mut SqliteConnection {
        &mut self.sql_transaction
    }

    pub fn settings(&self) -> &Settings {
        &self.shop.settings
    }

    pub fn get_business_date(&self) -> NaiveDate {
        self.settings().get_business_date(self.now)
    }

    /// The record that this till would make now. Nothing is saved.
    pub fn build_record(&self, uuid: Uuid, body: impl Into<Body>) -> Record {
        Record {
            uuid,
            shop: self.store.shop_id,
            till: self.till_state.id,
            staff: self.author,
            at: self.now,
            date: self.get_business_date(),
            resolves: None,
            body: body.into(),
        }
    }

    /// Takes in a time that another computer has just reported.
    pub fn observe_time(&mut self, time: Millis, source: TimeSource) {
        self.clock = self.clock.observe(self.clock_reading, time, source);
    }

    pub(crate) fn has_clock_changed(&self) -> bool {
        self.clock.differs_from(self.till_state.clock.into())
    }
}

impl<'s> WriteTransaction<'s> {
    pub async fn begin(store: &'s Store) -> Result<Self> {
        store.require_files()?;
        let sql_transaction = store.database.writer.begin_with("BEGIN IMMEDIATE").await?;
        Ok(Self {
            read: ReadTransaction::load_state(store, sql_transaction).await?,
            pending_records: Vec::new(),
            pending_events: BTreeSet::new(),
            has_changed_queue: false,
            has_moved_cash: false,
        })
    }

    /// The record is validated, stored, projected and queued at the commit. Returns the `seq` that it will have.
    pub fn add_record(&mut self, record: Record) -> i64 {
        self.pending_records.push(record);
        self.till_state.last_seq + self.pending_records.len() as i64
    }

    /// Adds the record that `build_record` makes.
    pub fn add_body(&mut self, uuid: Uuid, body: impl Into<Body>) {
        self.add_record(self.build_record(uuid, body));
    }

    pub fn emit_after_commit(&mut self, events: impl IntoIterator<Item = Event>) {
        self.pending_events.extend(events);
    }

    /// Has the commit wake the background drain.
    pub fn mark_queue_changed(&mut self) {
        self.has_changed_queue = true;
    }

    /// Stores `clock` now, however little it has changed.
    pub async fn save_clock(&mut self) -> Result<()> {
        let (stored, state) = (ClockState::from(self.till_state.clock), self.clock);
        write_clock_state(self, state).await?;
        self.store.clock.set_state(state);
        let with_stored_anchor =
            ClockState { anchor_time: stored.anchor_time, anchor_uptime: stored.anchor_uptime, ..state };
        if with_stored_anchor.differs_from(stored) {
            self.emit_after_commit([Event::Session, Event::Queue]);
        }
        Ok(())
    }

    pub(crate) async fn write_pending_records(&mut self) -> Result<()> {
        let first_seq = self.till_state.last_seq + 1;
        let pending = std::mem::take(&mut self.pending_records).into_par_iter().with_min_len(MIN_RECORDS_PER_THREAD);
        let serializing = pending.enumerate().map(|(index, record)| {
            let SerializedRecord { record, bytes, digest } = record.serialize_record()?;
            Ok(StoredRecord { seq: first_seq + index as i64, uuid: record.uuid, digest, bytes, record: Ok(record) })
        });
        let stored: Vec<StoredRecord> = serializing.collect::<Result<_>>()?;
        self.till_state.last_seq += stored.len() as i64;
        records::insert_records(self, &stored).await?;
        queue::push_entries(self, &stored.iter().map(build_entry).collect::<Vec<_>>()).await?;
        let events = projections::apply_records(self, &stored, RecordSource::Local).await?;
        self.emit_after_commit(events);
        let mut records = stored.iter().flat_map(|stored| &stored.record);
        self.has_moved_cash |= records.any(|record| record.get_effects().has_cash_movement());
        self.has_changed_queue |= !stored.is_empty();
        Ok(())
    }

    /// Returns once everything is on disk.
    pub async fn commit(mut self) -> Result<()> {
        self.write_pending_records().await?;
        if self.has_clock_changed() {
            self.save_clock().await?;
        }
        let store = self.read.store;
        self.read.sql_transaction.commit().await?;
        if self.has_moved_cash {
            store.mark_cash_moved();
        }
        if self.has_changed_queue {
            store.queue_signal.notify_changed();
            self.pending_events.insert(Event::Queue);
        }
        self.pending_events.into_iter().for_each(|event| store.emit_event(event));
        Ok(())
    }
}

impl Deref for ReadTransaction<'_> {
    type Target = SqliteConnection;

    fn deref(&self) -> &SqliteConnection {
        &self.sql_transaction
    }
}

impl DerefMut for ReadTransaction<'_> {
    fn deref_mut(&mut self) -> &mut SqliteConnection {
        &mut self.sql_transaction
    }
}

impl<'s> Deref for WriteTransaction<'s> {
    type Target = ReadTransaction<'s>;

    fn deref(&self) -> &ReadTransaction<'s> {
        &self.read
    }
}

impl DerefMut for WriteTransaction<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.read
    }
}
