//! The identity of an entity in the queue.

use std::fmt;

/// Names the entity that a queued edit belongs to. Only an edit, which has an id, can construct one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct RouteKey {
    pub(super) kind_name: &'static str,
    pub(super) id: i64,
}

impl RouteKey {
    pub fn id(&self) -> i64 {
        self.id
    }
}

impl fmt::Display for RouteKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{:016x}", self.kind_name, self.id)
    }
}
