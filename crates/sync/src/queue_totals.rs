//! How many records, and how much in sales, each list of the queue holds.

use roshid_domain::Money;
use roshid_domain::records::Kind;
use roshid_outbox::lists::{self, EntryGroup, EntryList};
use roshid_protocol::{QueueCounts, QueueTotals};
use roshid_store::{Result, Store};

pub fn get_group_totals(group: &EntryGroup) -> QueueTotals {
    if group.kind == Kind::Sale.as_str() {
        QueueTotals { records: group.entry_count, sales: group.entry_count, amount: Money(group.amount) }
    } else {
        QueueTotals { records: group.entry_count, ..QueueTotals::default() }
    }
}

pub fn add_to_counts(counts: &mut QueueCounts, list: EntryList, totals: QueueTotals) {
    match list {
        EntryList::Failed => counts.failed += totals,
        EntryList::Blocked => counts.blocked += totals,
        EntryList::Waiting => counts.waiting += totals,
    }
}

pub(crate) async fn get_queue_counts(store: &Store) -> Result<QueueCounts> {
    let mut counts = QueueCounts::default();
    for group in lists::list_groups(&mut *store.acquire_reader().await?).await? {
        add_to_counts(&mut counts, group.list, get_group_totals(&group));
    }
    Ok(counts)
}
