//! The queue's totals, including what this computer's other shops still hold.

use roshid_domain::{Currency, Millis, Money};
use roshid_outbox::lists::{self, EntryList};
use roshid_protocol::{QueueCounts, QueueTotals};
use roshid_store::{Result, WriteTransaction};
use roshid_sync::queue_totals::{add_to_counts, get_group_totals};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::data_directory::DataDirectory;
use crate::till::Till;

/// The cause under which the records of a shop other than the current one are listed as blocked.
pub(super) const WRONG_SHOP: &str = "WRONG_SHOP";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum QueueList {
    Failed,
    Blocked,
    Waiting,
}

/// What one list holds for one cause.
///
/// Failed: `DAMAGED` (on this disk), `OUT_OF_STOCK`, `KEY_REUSED`, `INVALID`, or any other code of the server's.
/// Blocked: `SIGNED_OUT`, `SHOP_REQUIRED`, `WRONG_SHOP`, `SUBSCRIPTION_FROZEN`, `TILL_REVOKED`, `SHOP_MOVED`,
/// `PLAN_LIMIT`, `UNSUPPORTED`, `OWNER_REQUIRED`, `REDIRECTED`, `REFUSED` (by something that may
/// not be the server).
/// Waiting: none, `UNREACHABLE`, `CERTIFICATE`, `TIMED_OUT`, `CONNECTION_LOST`, `NOT_A_RECEIPT`, `BUSY`, `TOO_LARGE`,
/// `SERVER_ERROR`, `STORAGE`.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct QueueGroup {
    pub list: QueueList,
    pub code: Option<String>,
    pub totals: QueueTotals,
    pub stuck: u32,
    pub shop: String,
    pub currency: Currency,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct QueueSummary {
    /// The three lists together. Amounts in another currency than the open shop's are left out of sums.
    pub total: QueueTotals,
    pub counts: QueueCounts,
    pub groups: Vec<QueueGroup>,
    /// When the next try is, by this computer's clock.
    pub next_try: Option<Millis>,
}

impl From<EntryList> for QueueList {
    fn from(list: EntryList) -> Self {
        match list {
            EntryList::Waiting => Self::Waiting,
            EntryList::Blocked => Self::Blocked,
            EntryList::Failed => Self::Failed,
        }
    }
}

impl From<QueueList> for EntryList {
    fn from(list: QueueList) -> Self {
        match list {
            QueueList::Waiting => Self::Waiting,
            QueueList::Blocked => Self::Blocked,
            QueueList::Failed => Self::Failed,
        }
    }
}

pub async fn get_queue_summary(data_directory: &DataDirectory) -> Result<QueueSummary> {
    let mut summary = QueueSummary::default();
    let mut current_currency = None;
    for (index, till) in data_directory.list_tills().iter().enumerate() {
        let is_current_shop = index == 0;
        let (mut transaction, _) = till.begin_read_unauthenticated().await?;
        let shop = transaction.shop.clone();
        let currency = &shop.settings.currency;
        let has_current_currency = current_currency.get_or_insert_with(|| currency.clone()) == currency;
        if is_current_shop {
            summary.next_try = lists::get_last_error(&mut transaction).await?.and_then(|error| error.next_attempt_at);
        }
        let mut shop_groups: Vec<QueueGroup> = Vec::new();
        for entry_group in lists::list_groups(&mut transaction).await? {
            let totals = get_group_totals(&entry_group);
            let (list, code) = if is_current_shop {
                (entry_group.list.into(), entry_group.code)
            } else {
                (QueueList::Blocked, Some(WRONG_SHOP.into()))
            };
            let summed_totals =
                if has_current_currency { totals } else { QueueTotals { amount: Money::ZERO, ..totals } };
            summary.total += summed_totals;
            add_to_counts(&mut summary.counts, list.into(), summed_totals);
            match shop_groups.iter_mut().find(|group| group.list == list && group.code == code) {
                Some(group) => {
                    group.totals += totals;
                    group.stuck += entry_group.stuck_count;
                }
                None => shop_groups.push(QueueGroup {
                    list,
                    code,
                    totals,
                    stuck: entry_group.stuck_count,
                    shop: shop.settings.name.clone(),
                    currency: currency.clone(),
                }),
            }
        }
        summary.groups.extend(shop_groups);
    }
    Ok(summary)
}

pub async fn is_queue_empty(till: &Till) -> Result<bool> {
    // The writer's view, so that a write in progress finishes first.
    let mut transaction = WriteTransaction::begin(till.store()).await?;
    Ok(lists::is_empty(&mut transaction).await?)
}
