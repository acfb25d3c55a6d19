//! Retry, Fix and Dismiss for a failed record. Fix and Dismiss each add one record, and the original stays readable.

use std::collections::BTreeMap;

use roshid_domain::records::{
    Body, CASH, CREDIT, Dismissal, Kind, OriginalRecord, Product, Record, Resolution, Sale, Tender,
};
use roshid_domain::stock::StockCause;
use roshid_domain::{Digest, ErrorCode, Money, ProductId, Quantity};
use roshid_outbox::lists::{EntryFilter, EntryList, ListedEntry, list_entries};
use roshid_outbox::queue::{retry_entry, supersede_entry};
use roshid_store::entities::get_entities;
use roshid_store::ingest::apply_remote_resolution;
use roshid_store::queue_entries::DAMAGED_CODE;
use roshid_store::records::{find_stored_record, list_rows};
use roshid_store::sales::get_sale_history;
use roshid_store::{Error, ReadTransaction, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use super::corrected_sale::{CorrectedLine, build_corrected_sale};
use crate::authorization::ApprovalAction;
use crate::receipt_views::LineView;
use crate::till::Till;

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ResolutionAction {
    /// It was right: send it again under a new uuid, as a sale that may take stock below zero.
    Override,
    /// A sale was rung wrongly: these lines stand instead. Lines that are not listed are dropped.
    Correct { lines: Vec<CorrectedLine> },
    /// It should not count.
    Dismiss { money_kept: bool },
}

/// What a decision would do to the books.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ResolutionPreview {
    /// The failed sale's own lines.
    pub lines: Vec<LineView>,
    pub total_before: Money,
    pub total_after: Money,
    /// How the cash expected in that shift's drawer changes.
    pub cash: Money,
    /// How the customer's due changes.
    pub due: Money,
    pub stock: Vec<StockEffect>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct StockEffect {
    pub name: String,
    pub name_bn: String,
    /// Positive if stock goes back up.
    pub change: Quantity,
}

struct FailedRecord {
    entry: ListedEntry,
    digest: Digest,
    /// `None` if it is in quarantine, and so is out of the projections already.
    record: Option<Record>,
}

impl FailedRecord {
    /// The uuid then means the server's record, not this one.
    fn is_key_reused(&self) -> bool {
        self.entry.code.as_deref() == Some("KEY_REUSED")
    }
}

async fn get_failed_entry(transaction: &mut ReadTransaction<'_>, uuid: Uuid) -> Result<ListedEntry> {
    let filter = EntryFilter { list: Some(EntryList::Failed), key: Some(uuid), ..EntryFilter::default() };
    let entry = list_entries(transaction, &filter).await?.into_iter().next();
    Ok(entry.ok_or_else(|| ErrorCode::NotFailed.with_detail(format!("{uuid} is not among the failed records")))?)
}

async fn get_failed_record(transaction: &mut ReadTransaction<'_>, uuid: Uuid) -> Result<FailedRecord> {
    let entry = get_failed_entry(transaction, uuid).await?;
    let row = list_rows(transaction, &[entry.item]).await?.pop().ok_or_else(|| Error::new_not_found("record", uuid))?;
    let stored = row.into_stored()?;
    let digest = stored.digest;
    let record = if stored.is_placeholder() { None } else { Some(stored.into_record()?) };
    Ok(FailedRecord { entry, digest, record })
}

async fn build_resolution_body(
    transaction: &mut ReadTransaction<'_>,
    failed: &FailedRecord,
    action: &ResolutionAction,
) -> Result<Body> {
    let Some(original) = &failed.record else {
        return build_unreadable_dismissal(transaction, &failed.entry, action);
    };
    let effects = original.get_effects();
    let is_decided_twice = failed.is_key_reused() && original.resolves.is_some();
    let replaces = effects.original_sale.filter(|_| !failed.is_key_reused());
    Ok(match (action, &original.body) {
        (ResolutionAction::Dismiss { money_kept }, _) => {
            let received = effects
                .tender_movements
                .iter()
                .filter(|movement| movement.method != CREDIT && movement.amount > Money::ZERO);
            let kept = received
                .filter(|_| *money_kept && !is_decided_twice)
                .map(|movement| Tender::new(movement.method, movement.amount));
            Dismissal { kept: kept.collect(), shift: effects.shift }.into()
        }
        _ if is_decided_twice => {
            let detail = "the server has an earlier decision on the same record; dismiss this one";
            return Err(ErrorCode::DecidedTwice.with_detail(detail).into());
        }
        (ResolutionAction::Override, Body::Sale(sale)) => {
            Sale { replaces, oversell_approved: true, ..sale.clone() }.into()
        }
        (ResolutionAction::Override, body) => body.clone(),
        (ResolutionAction::Correct { lines }, Body::Sale(sale)) => {
            let history = get_sale_history(transaction, failed.entry.key).await;
            let is_unchanged =
                history.is_ok_and(|history| history.refunds.is_empty() && history.corrections.is_empty());
            ErrorCode::SaleChanged
                .ensure(is_unchanged, "the sale has a return or a corrected tender, so its lines cannot change")?;
            Sale { replaces, ..build_corrected_sale(transaction, sale, lines).await? }.into()
        }
        (ResolutionAction::Correct { .. }, _) => {
            return Err(ErrorCode::Invalid.with_detail("only a sale can be corrected").into());
        }
    })
}

/// Only the total of an unreadable sale is known, so money that the shop kept is taken to be cash.
fn build_unreadable_dismissal(
    transaction: &ReadTransaction<'_>,
    entry: &ListedEntry,
    action: &ResolutionAction,
) -> Result<Body> {
    let ResolutionAction::Dismiss { money_kept } = action else {
        let detail = format!("record {} has no readable copy; dismiss it and enter it again", entry.key);
        return Err(ErrorCode::RecordLost.with_detail(detail).into());
    };
    let has_kept_cash = *money_kept && entry.kind == Kind::Sale.as_str() && entry.amount > 0;
    let kept = Vec::from_iter(has_kept_cash.then(|| Tender::new(CASH, Money(entry.amount))));
    Ok(Dismissal { kept, shift: transaction.till_state.shift }.into())
}

/// The replacement for `failed`, or its dismissal.
async fn build_resolving_record(
    transaction: &mut ReadTransaction<'_>,
    failed: &FailedRecord,
    action: &ResolutionAction,
    reason: &str,
    decided_by: Option<roshid_domain::StaffId>,
) -> Result<Record> {
    let body = build_resolution_body(transaction, failed, action).await?;
    let mut originals = vec![OriginalRecord { uuid: failed.entry.key, digest: failed.digest }];
    originals.extend(failed.record.iter().flat_map(Record::get_originals));
    // Derived from the original, so that a till restored from a backup cannot resolve it a second time unnoticed.
    let uuid = Uuid::new_v5(&Uuid::NAMESPACE_OID, &failed.digest.0);
    let mut record = transaction.build_record(uuid, body);
    record.resolves = Some(Resolution { originals, reason: reason.into(), at: transaction.now, by: decided_by });
    if let Some(original) = failed.record.as_ref().filter(|_| record.kind() != Kind::Dismissal) {
        record.staff = original.staff;
        record.at = original.at;
        record.date = original.date;
    }
    Ok(record)
}

pub async fn preview_resolution(till: &Till, uuid: Uuid, action: &ResolutionAction) -> Result<ResolutionPreview> {
    let (mut transaction, user) = till.begin_read().await?;
    let failed = get_failed_record(&mut transaction, uuid).await?;
    let resolving = build_resolving_record(&mut transaction, &failed, action, "", user.staff).await?;
    failed.record.iter().try_for_each(|original| user.require_read_permission(original))?;
    let mut preview = ResolutionPreview {
        lines: Vec::new(),
        total_before: Money(failed.entry.amount),
        total_after: resolving.get_effects().amount,
        cash: Money::ZERO,
        due: Money::ZERO,
        stock: Vec::new(),
    };
    let mut stock_changes = BTreeMap::<ProductId, Quantity>::new();
    for (record, sign) in failed.record.iter().map(|original| (original, -1)).chain([(&resolving, 1)]) {
        let effects = record.get_effects();
        preview.cash += (effects.get_drawer_change() - effects.drawer_float).multiply_ratio(sign, 1);
        preview.due += effects.get_due_amount().multiply_ratio(sign, 1);
        for change in effects.stock_changes.iter().filter(|change| change.cause != StockCause::Counted) {
            *stock_changes.entry(change.product).or_default() += change.quantity.multiply_ratio(sign, 1);
        }
    }
    stock_changes.retain(|_, change| !change.is_zero());
    let ids: Vec<ProductId> = stock_changes.keys().copied().collect();
    let products = get_entities::<Product>(&mut transaction, &ids).await?;
    for (id, change) in stock_changes {
        let (name, name_bn) = products.get(&id).map(Product::get_full_names).unwrap_or_default();
        preview.stock.push(StockEffect { name, name_bn, change });
    }
    if let Some(Record { body: Body::Sale(sale), .. }) = &failed.record {
        preview.lines = sale.lines.iter().map(LineView::from).collect();
    }
    Ok(preview)
}

/// The failed record leaves the queue when the server acknowledges the resolution.
pub async fn resolve_record(till: &Till, uuid: Uuid, action: &ResolutionAction, reason: &str) -> Result<()> {
    let reason = reason.trim();
    ErrorCode::ReasonRequired.ensure(!reason.is_empty(), "reason must not be empty")?;
    let (mut transaction, mut user) = till.begin_write().await?;
    let failed = get_failed_record(&mut transaction, uuid).await?;
    let is_dismissal = matches!(action, ResolutionAction::Dismiss { .. });
    user.require_approval(if is_dismissal { ApprovalAction::Dismiss } else { ApprovalAction::Fix }, None)?;
    let resolving =
        build_resolving_record(&mut transaction, &failed, action, reason, user.approver.or(user.staff)).await?;
    // A restored till may have pulled the decision that it made before, which takes precedence.
    match find_stored_record(&mut transaction, resolving.uuid).await?.filter(|stored| !stored.is_placeholder()) {
        Some(earlier) => apply_remote_resolution(&mut transaction, &earlier).await?,
        None => {
            let successor_seq = transaction.add_record(resolving);
            supersede_entry(&mut transaction, failed.entry.item, successor_seq).await?;
        }
    }
    transaction.commit().await?;
    till.sync_client().request_sync();
    Ok(())
}

/// Puts a failed record back among the waiting ones, unchanged.
pub async fn retry_record(till: &Till, uuid: Uuid) -> Result<()> {
    let (mut transaction, _) = till.begin_write().await?;
    let entry = get_failed_entry(&mut transaction, uuid).await?;
    let is_readable = entry.code.as_deref() != Some(DAMAGED_CODE);
    ErrorCode::RecordLost.ensure(is_readable, "the record has no readable copy; restore a backup or dismiss it")?;
    retry_entry(&mut transaction, entry.item).await?;
    transaction.mark_queue_changed();
    transaction.commit().await?;
    till.sync_client().request_sync();
    Ok(())
}
