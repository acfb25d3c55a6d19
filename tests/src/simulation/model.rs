//! The model: every operation that a till confirmed to its user, kept independently of any database.
//!
//! It tracks which machines hold a copy of each record. A confirmed record must reach the final log, unless it was
//! resolved, or disk faults once left no machine with a copy and the audit finds none in any file.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use roshid_domain::{Digest, ProductId};
use roshid_protocol::Acknowledgement;
use uuid::Uuid;

use super::TILL_COUNT;

/// The server's machine index, after those of the tills.
pub const SERVER_INDEX: usize = TILL_COUNT;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StockEffect {
    /// In whole units.
    Moved(i64),
    Counted(i64),
}

/// The expected effect of one record, derived from its command's input and result. Amounts are in minor units.
#[derive(Debug, Clone, Default)]
pub struct ExpectedEffect {
    pub uuid: Uuid,
    /// Only for a dismissal or a replacement, which a restored till may make again under the same uuid.
    pub digest: Option<Digest>,
    pub sale_total: Option<i64>,
    pub refund_total: Option<i64>,
    pub number: Option<String>,
    pub stock: Vec<(ProductId, StockEffect)>,
    /// The id of a customer or a supplier, and the increase in their due.
    pub due_change: Option<(i64, i64)>,
    pub resolves: Vec<(Uuid, Digest)>,
}

impl ExpectedEffect {
    pub fn new(uuid: Uuid) -> Self {
        Self { uuid, ..Self::default() }
    }
}

/// A field's value that an edit replaced. Each value is used once, so it must never reappear.
#[derive(Debug)]
pub struct OverwrittenValue {
    pub product: ProductId,
    pub value: String,
}

#[derive(Debug)]
pub struct Tracked<T> {
    pub item: T,
    origin_index: usize,
    /// Bit masks by machine index: the machines that are known to hold it, and those whose backups do.
    copies: u8,
    backed_up: u8,
    is_acknowledged: bool,
    pub may_be_lost: bool,
}

impl<T> Tracked<T> {
    fn new(item: T, origin_index: usize) -> Self {
        Self { item, origin_index, copies: 1 << origin_index, backed_up: 0, is_acknowledged: false, may_be_lost: false }
    }

    fn is_held_by(&self, machine_index: usize) -> bool {
        self.copies & (1 << machine_index) != 0
    }

    fn apply_event(&mut self, event: StorageEvent, machine_index: usize) {
        let copy_bit = |into: u8, from: u8| (into & !(1 << machine_index)) | (from & (1 << machine_index));
        match event {
            StorageEvent::BackedUp => self.backed_up = copy_bit(self.backed_up, self.copies),
            StorageEvent::Restored => self.copies = copy_bit(self.copies, self.backed_up),
            StorageEvent::Wiped => self.copies = copy_bit(self.copies, 0),
            StorageEvent::CaughtUp => self.copies |= u8::from(self.is_held_by(SERVER_INDEX)) << machine_index,
        }
        self.may_be_lost |= self.copies == 0;
    }
}

#[derive(Debug, Clone, Copy)]
pub enum StorageEvent {
    BackedUp,
    Restored,
    Wiped,
    /// A till has pulled the whole log.
    CaughtUp,
}

#[derive(Default)]
pub struct Model {
    pub effects: Vec<Tracked<ExpectedEffect>>,
    pub overwritten: Vec<Tracked<OverwrittenValue>>,
    pub sales: Vec<Uuid>,
    indexes_by_uuid: HashMap<Uuid, Vec<usize>>,
    receipt_numbers: HashSet<String>,
}

impl Model {
    pub fn confirm_record(&mut self, till_index: usize, effect: ExpectedEffect) -> Result<()> {
        if let Some(index) = effect.digest.and_then(|digest| self.find_index(effect.uuid, digest)) {
            self.effects[index].copies |= 1 << till_index;
            return Ok(());
        }
        if let Some(number) = &effect.number {
            ensure!(self.receipt_numbers.insert(number.clone()), "the receipt number {number} was issued twice");
        }
        if effect.sale_total.is_some() && effect.resolves.is_empty() {
            self.sales.push(effect.uuid);
        }
        self.indexes_by_uuid.entry(effect.uuid).or_default().push(self.effects.len());
        self.effects.push(Tracked::new(effect, till_index));
        Ok(())
    }

    pub fn overwrite(&mut self, till_index: usize, product: ProductId, value: String) {
        self.overwritten.push(Tracked::new(OverwrittenValue { product, value }, till_index));
    }

    /// Call when one of the product's edits is resolved, after which an older value may validly reappear.
    pub fn forget_edits(&mut self, product: ProductId) {
        self.overwritten.retain(|old| old.item.product != product);
    }

    fn find_index(&self, uuid: Uuid, digest: Digest) -> Option<usize> {
        let mut indexes = self.indexes_by_uuid.get(&uuid)?.iter().copied();
        indexes.find(|index| self.effects[*index].item.digest.is_none_or(|expected_digest| expected_digest == digest))
    }

    pub fn find_effect(&self, uuid: Uuid, digest: Digest) -> Option<&ExpectedEffect> {
        self.find_index(uuid, digest).map(|index| &self.effects[index].item)
    }

    pub fn acknowledge(&mut self, kind: &str, Acknowledgement { uuid, digest, .. }: Acknowledgement) -> Result<()> {
        match self.find_index(uuid, digest) {
            Some(index) => {
                self.effects[index].copies |= 1 << SERVER_INDEX;
                self.effects[index].is_acknowledged = true;
            }
            None if is_always_confirmed(kind) => bail!("the server logged a {kind} that no till confirmed: {uuid}"),
            None => {}
        }
        Ok(())
    }

    /// Call after a disk fault at `machine_index`, with the records that its database now holds. Edits are not tracked
    /// individually, so any that its backup lacks may be lost.
    pub fn set_copies(&mut self, machine_index: usize, held: &HashSet<(Uuid, Digest)>) {
        let is_held = build_contains_predicate(held);
        for effect in &mut self.effects {
            effect.copies = effect.copies & !(1 << machine_index) | u8::from(is_held(&effect.item)) << machine_index;
            effect.may_be_lost |= effect.copies == 0;
        }
        self.overwritten.iter_mut().for_each(|old| old.apply_event(StorageEvent::Restored, machine_index));
    }

    pub fn remove_server_copy(&mut self, uuid: Uuid) {
        for index in self.indexes_by_uuid.get(&uuid).into_iter().flatten() {
            self.effects[*index].apply_event(StorageEvent::Wiped, SERVER_INDEX);
        }
    }

    pub fn apply_storage_event(&mut self, event: StorageEvent, machine_index: usize) {
        self.effects.iter_mut().for_each(|effect| effect.apply_event(event, machine_index));
        self.overwritten.iter_mut().for_each(|old| old.apply_event(event, machine_index));
    }

    /// The uuids that any confirmed resolution refers to.
    pub fn list_resolved_uuids(&self) -> HashSet<Uuid> {
        self.effects.iter().flat_map(|effect| &effect.item.resolves).map(|(uuid, _)| *uuid).collect()
    }

    /// The uuids that must be in the till's queue, since the server has never acknowledged them.
    pub fn list_unacknowledged(&self, till_index: usize) -> Vec<Uuid> {
        let waiting = self.effects.iter().filter(|effect| {
            effect.origin_index == till_index && effect.is_held_by(till_index) && !effect.is_acknowledged
        });
        let resolved = self.list_resolved_uuids();
        waiting.map(|effect| effect.item.uuid).filter(|uuid| !resolved.contains(uuid)).collect()
    }
}

/// False for edits, audit entries and shift openings, which other commands also create as a side effect.
pub fn is_always_confirmed(kind: &str) -> bool {
    ["sale", "refund", "tender_correction", "payment", "cash_movement", "stock_movement", "count", "dismissal"]
        .contains(&kind)
}

/// Returns a predicate for whether an effect's record is in `records`.
pub fn build_contains_predicate(records: &HashSet<(Uuid, Digest)>) -> impl Fn(&ExpectedEffect) -> bool {
    let uuids: HashSet<Uuid> = records.iter().map(|(uuid, _)| *uuid).collect();
    move |effect| effect.digest.map_or(uuids.contains(&effect.uuid), |digest| records.contains(&(effect.uuid, digest)))
}
