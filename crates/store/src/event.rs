//! Change notifications.

use roshid_domain::records::Kind;
use serde::Serialize;
use ts_rs::TS;

/// The topic that changed. A screen queries again whatever it shows of that topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The shop, its settings or staff, the server, or the current staff member.
    Session,
    /// The queue, the connection to the server, or the other tills.
    Queue,
    /// Products, customers or suppliers.
    Catalogue,
    /// Sales, stock, dues, shifts or any other fact.
    Books,
    Backups,
}

impl Event {
    pub const ALL: [Self; 5] = [Self::Session, Self::Queue, Self::Catalogue, Self::Books, Self::Backups];

    pub(crate) fn from_kind(kind: Kind) -> Self {
        if kind.requires_owner() {
            Self::Session
        } else if kind.is_edit() {
            Self::Catalogue
        } else {
            Self::Books
        }
    }
}
