//! Counts of what happened in a run.

use std::collections::BTreeMap;

/// The number of times that each named event occurred.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct EventCounts(pub BTreeMap<&'static str, u64>);

impl EventCounts {
    pub fn get_count(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn add_all(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, count)| self.add(name, *count));
    }

    pub(super) fn add(&mut self, name: &'static str, count: u64) {
        *self.0.entry(name).or_default() += count;
    }

    pub(super) fn increment(&mut self, name: &'static str) {
        self.add(name, 1);
    }
}
