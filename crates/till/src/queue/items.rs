//! The queue's records, one by one.

use roshid_documents::{Document, Language};
use roshid_domain::records::{Kind, Record, Role};
use roshid_domain::{ErrorCode, Millis, Money, TillId};
use roshid_outbox::lists::{EntryFilter, ListedEntry, list_entries};
use roshid_store::records::{StoredRecord, find_record, list_rows};
use roshid_store::{Error, Result};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use super::summary::{QueueList, WRONG_SHOP};
use crate::data_directory::DataDirectory;
use crate::documents::build_record_document;
use crate::export::build_export_line;
use crate::files::Download;
use crate::till::Till;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct QueueItem {
    pub uuid: Uuid,
    /// A `Kind`, unless it is newer than this version.
    pub kind: String,
    #[serde(rename = "state")]
    pub list: QueueList,
    pub code: Option<String>,
    /// For "Details".
    pub detail: Option<String>,
    /// For `OUT_OF_STOCK`, the product.
    pub subject: Option<String>,
    /// Its Bengali name, if the sale has one.
    pub subject_bn: Option<String>,
    pub attempts: u32,
    /// It keeps drawing errors while others get through.
    pub stuck: bool,
    /// Another till made it, and this one is sending it because the server has lost it.
    pub is_relayed: bool,
    pub amount: Money,
    pub number: Option<String>,
    pub at: Option<Millis>,
}

impl QueueItem {
    fn new(entry: ListedEntry, stored: &StoredRecord, role: Role, this_till: TillId) -> Self {
        let record = stored.record.as_ref().ok();
        let number = record.and_then(Record::get_receipt_number).map(ToString::to_string);
        let may_contain_costs =
            record.map_or(entry.kind != Kind::Sale.as_str(), |record| record.get_effects().contains_costs);
        Self {
            uuid: entry.key,
            kind: entry.kind,
            list: entry.list.into(),
            code: entry.code,
            detail: entry.detail,
            subject_bn: record.zip(entry.subject.as_deref()).and_then(|(record, name)| find_bengali_name(record, name)),
            // An unreadable record's subject is its receipt number.
            number: number.or_else(|| entry.subject.clone().filter(|_| stored.is_placeholder())),
            subject: entry.subject,
            attempts: entry.attempts,
            stuck: entry.stuck,
            is_relayed: entry.resent && record.is_some_and(|record| record.till != this_till),
            amount: if role < Role::Manager && may_contain_costs { Money::ZERO } else { Money(entry.amount) },
            at: record.map(|record| record.at),
        }
    }
}

fn find_bengali_name(record: &Record, name: &str) -> Option<String> {
    let lines = record.get_effects().receipt?.lines;
    lines.into_iter().find(|line| line.name == name && !line.name_bn.is_empty()).map(|line| line.name_bn.clone())
}

/// While a till is joining a shop nobody has a role, and its other shops' queues must stay visible.
async fn get_viewer_role(till: &Till) -> Result<Role> {
    let (_, user) = till.begin_read_unauthenticated().await?;
    match user.get_role() {
        Err(error) if error.code == ErrorCode::NotReady => Ok(Role::Cashier),
        result => result,
    }
}

async fn list_queued_records(
    data_directory: &DataDirectory,
    list: Option<QueueList>,
    code: Option<String>,
    limit: Option<u32>,
) -> Result<Vec<(QueueItem, StoredRecord)>> {
    let role = get_viewer_role(&*data_directory.get_till()?).await?;
    let includes_other_shops =
        list.is_none_or(|list| list == QueueList::Blocked) && code.as_deref().is_none_or(|code| code == WRONG_SHOP);
    let mut items = Vec::new();
    for (index, till) in data_directory.list_tills().iter().enumerate() {
        let is_current_shop = index == 0;
        let mut filter = EntryFilter {
            limit: limit.map(|limit| limit.saturating_sub(items.len() as u32)),
            ..EntryFilter::default()
        };
        if is_current_shop {
            filter.list = list.map(Into::into);
            filter.code = code.clone();
        } else if !includes_other_shops {
            break;
        }
        let (mut transaction, _) = till.begin_read_unauthenticated().await?;
        let entries = list_entries(&mut transaction, &filter).await?;
        let seqs: Vec<i64> = entries.iter().map(|entry| entry.item).collect();
        let rows = list_rows(&mut transaction, &seqs).await?;
        for (entry, row) in entries.into_iter().zip(rows) {
            let stored = row.into_stored()?;
            let mut item = QueueItem::new(entry, &stored, role, transaction.till_state.id);
            if !is_current_shop {
                item = QueueItem { list: QueueList::Blocked, code: Some(WRONG_SHOP.into()), detail: None, ..item };
            }
            items.push((item, stored));
        }
    }
    Ok(items)
}

/// The oldest records in `list`, or in all three lists. With a `code`, only those that have that cause.
pub async fn list_queue_items(
    data_directory: &DataDirectory,
    list: Option<QueueList>,
    code: Option<String>,
    limit: Option<u32>,
) -> Result<Vec<QueueItem>> {
    let queued = list_queued_records(data_directory, list, code, limit).await?;
    Ok(queued.into_iter().map(|(item, _)| item).collect())
}

/// A list's records as they would be sent, one a line, without secrets' hashes. They hold costs, so it is for managers.
pub async fn export_queue(data_directory: &DataDirectory, list: Option<QueueList>) -> Result<Download> {
    crate::auth::require_manager(&*data_directory.get_till()?).await?;
    let queued = list_queued_records(data_directory, list, None, None).await?;
    Ok(Download::new(
        "roshid-queue.jsonl",
        queued.into_iter().flat_map(|(_, stored)| build_export_line(stored)).collect(),
    ))
}

/// A queued record as a document, whichever of this computer's shops it belongs to.
pub async fn get_queue_document(data_directory: &DataDirectory, uuid: Uuid, language: Language) -> Result<Document> {
    let current_till = data_directory.get_till()?;
    get_viewer_role(&current_till).await?;
    let (_, user) = current_till.begin_read_unauthenticated().await?;
    for till in data_directory.list_tills() {
        let (mut transaction, _) = till.begin_read_unauthenticated().await?;
        if let Some(record) = find_record(&mut transaction, uuid).await? {
            user.require_read_permission(&record)?;
            return build_record_document(&mut transaction, &record, false, language).await;
        }
    }
    Err(Error::new_not_found("record", uuid))
}
