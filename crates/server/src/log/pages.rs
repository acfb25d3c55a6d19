//! Reads a page from the database, and checks each of its records against its digest.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bytes::Bytes;
use roshid_domain::{Digest, ShopId};
use roshid_protocol::{ChangesQuery, Cursor, DamagedRecord, MAX_PAGE_BYTES, MAX_PAGE_RECORDS, ProblemCode, write_line};
use tokio::sync::OwnedSemaphorePermit;

use super::diagnosis::{ChainEntry, Diagnosis, SearchBudget, diagnose_record};
use super::quarantine::commit_diagnosis;
use super::stored::{Extent, ExtentQuery, IdColumn, StoredRecord, measure_extent};
use crate::access::Caller;
use crate::api_error::{ApiError, ApiResult};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::memory::{MAX_SMALL_BYTES, PoolKind, Reservation};

/// An upper bound on the length of a page's header.
const MAX_HEADER_BYTES: usize = 256;
/// The most that a line adds to its record: an id of 19 digits, a space and a newline.
const LINE_OVERHEAD_BYTES: usize = 21;

#[derive(Default)]
pub struct PageContents {
    /// The cursor at the page's end.
    pub next: Cursor,
    pub record_count: usize,
    pub lines: Bytes,
    /// Covers `lines` if they were read from the database.
    pub reservation: Option<Reservation>,
    /// Held by a large page until it is encoded.
    pub build_permit: Option<OwnedSemaphorePermit>,
}

/// Which records a page has, determined before any of their bytes are read.
struct PagePlan {
    column: IdColumn,
    extents: Vec<Extent>,
    record_count: usize,
    byte_count: usize,
    end_id: i64,
}

impl PagePlan {
    fn get_max_length(&self) -> usize {
        MAX_HEADER_BYTES + self.byte_count + self.record_count * LINE_OVERHEAD_BYTES
    }
}

struct PageReader {
    context: Arc<Context>,
    shop: ShopId,
    head: Cursor,
    budget: SearchBudget,
}

pub async fn read_page(
    context: &Arc<Context>,
    caller: &Caller,
    query: &ChangesQuery,
    skipped_ranges: &[RangeInclusive<i64>],
) -> ApiResult<PageContents> {
    let mut reader = PageReader {
        context: context.clone(),
        shop: caller.shop,
        head: caller.get_head(),
        budget: SearchBudget::new(),
    };
    reader.validate_cursor(query).await?;
    let plan = reader.plan_page(query, skipped_ranges).await?;
    let next = Cursor { id: plan.end_id, hash: reader.get_hash(plan.end_id).await? };
    let is_large = plan.get_max_length() > MAX_SMALL_BYTES;
    let build_permit = if is_large { Some(context.memory.acquire_page_permit().await?) } else { None };
    let reservation = context.memory.create_reservation(PoolKind::Small);
    reservation.resize(plan.get_max_length())?;
    let read_contents = async move {
        let records = reader.read_records(&plan).await?;
        let record_count = records.len();
        let lines = reader.encode_lines(&plan, records).await?;
        Ok(PageContents { next, record_count, lines: lines.into(), reservation: Some(reservation), build_permit })
    };
    // A separate task holds the permit, since a client that disconnects does not stop a query or a search.
    if is_large { context.tasks.spawn(read_contents).await.map_err(Error::from)? } else { read_contents.await }
}

impl PageReader {
    async fn validate_cursor(&mut self, query: &ChangesQuery) -> ApiResult<()> {
        let id = query.after;
        if id < 0 {
            return Err(ApiError::bad_request(format!("after must not be negative, but is {id}")));
        }
        if id <= self.head.id {
            let expected_hash = self.get_hash(id).await?;
            if query.hash.is_none_or(|hash| hash == expected_hash) {
                return Ok(());
            }
        }
        Err(ApiError::new(
            ProblemCode::CursorUnknown,
            format!("the cursor at id {id} is not in the log; pull from id 0"),
        ))
    }

    async fn plan_page(&self, query: &ChangesQuery, skipped_ranges: &[RangeInclusive<i64>]) -> Result<PagePlan> {
        let column = if query.edits { IdColumn::EditId } else { IdColumn::Id };
        let record_limit = get_record_limit(query);
        let mut plan = PagePlan { column, extents: Vec::new(), record_count: 0, byte_count: 0, end_id: self.head.id };
        let mut connection = self.context.database.acquire_reader().await?;
        for range in subtract_ranges(query.after.saturating_add(1)..=self.head.id, skipped_ranges) {
            let extent_query = ExtentQuery {
                shop: self.shop,
                column,
                first_id: *range.start(),
                last_id: *range.end(),
                max_records: record_limit - plan.record_count,
                max_bytes: MAX_PAGE_BYTES - plan.byte_count,
            };
            let Some(extent) = measure_extent(&mut connection, extent_query).await? else { continue };
            plan.extents.push(extent);
            plan.record_count += extent.record_count as usize;
            plan.byte_count += extent.byte_count as usize;
            if plan.record_count >= record_limit || plan.byte_count > MAX_PAGE_BYTES {
                plan.end_id = extent.last_id;
                break;
            }
        }
        Ok(plan)
    }

    async fn read_records(&self, plan: &PagePlan) -> Result<Vec<StoredRecord>> {
        let mut records = Vec::new();
        let mut connection = self.context.database.acquire_reader().await?;
        for &extent in &plan.extents {
            records.append(&mut StoredRecord::list_extent(&mut connection, self.shop, plan.column, extent).await?);
        }
        Ok(records)
    }

    async fn encode_lines(&mut self, plan: &PagePlan, records: Vec<StoredRecord>) -> Result<Vec<u8>> {
        let check_digests = || Vec::from_iter(records.into_iter().map(|record| (record.matches_digest(), record)));
        let checked_records = if plan.byte_count <= MAX_SMALL_BYTES {
            check_digests()
        } else {
            tokio::task::spawn_blocking(check_digests).await?
        };
        let mut lines = Vec::with_capacity(plan.get_max_length());
        for (is_intact, record) in checked_records {
            let bytes = if is_intact { record.bytes } else { self.get_replacement(record.id).await? };
            write_line(&mut lines, record.id, &bytes);
        }
        Ok(lines)
    }

    /// The corrected record, or else a `DamagedRecord`.
    async fn get_replacement(&mut self, id: i64) -> Result<Vec<u8>> {
        let Diagnosis { bytes, digest, .. } = self.repair_record(id).await?;
        match bytes {
            Some(bytes) => Ok(bytes),
            None => Ok(serde_json::to_vec(&DamagedRecord { damaged: digest }).map_err(roshid_domain::Error::from)?),
        }
    }

    /// The running hash at `id`, which is in `0..=head.id`, checked against the previous row's.
    async fn get_hash(&mut self, id: i64) -> Result<Digest> {
        if id == 0 {
            return Ok(Digest::default());
        }
        let mut connection = self.context.database.acquire_reader().await?;
        let entries = ChainEntry::list(&mut connection, self.shop, id.saturating_sub(1), id).await?;
        drop(connection);
        if let [previous, entry] = entries[..]
            && previous.hash.chain_with(entry.digest) == entry.hash
            && (id != self.head.id || entry.hash == self.head.hash)
        {
            return Ok(entry.hash);
        }
        Ok(self.repair_record(id).await?.hash)
    }

    /// The page is served even if the repair cannot be stored, as with a full disk.
    async fn repair_record(&mut self, id: i64) -> Result<Diagnosis> {
        let diagnosis = diagnose_record(&self.context.database, self.shop, id, &mut self.budget).await?;
        if let Err(error) = commit_diagnosis(&self.context.database, &diagnosis).await {
            tracing::error!(%error, shop = %self.shop, id, "cannot store the repair of a damaged record");
        }
        Ok(diagnosis)
    }
}

pub fn get_record_limit(query: &ChangesQuery) -> usize {
    query.limit.unwrap_or(MAX_PAGE_RECORDS).clamp(1, MAX_PAGE_RECORDS)
}

/// The parts of `ids` that are outside `skipped_ranges`, which must be ascending.
fn subtract_ranges(ids: RangeInclusive<i64>, skipped_ranges: &[RangeInclusive<i64>]) -> Vec<RangeInclusive<i64>> {
    let (mut first_id, last_id) = ids.into_inner();
    let mut ranges = Vec::new();
    for skipped in skipped_ranges {
        ranges.push(first_id..=skipped.start().saturating_sub(1).min(last_id));
        first_id = first_id.max(skipped.end().saturating_add(1));
    }
    ranges.push(first_id..=last_id);
    ranges.retain(|range| !range.is_empty());
    ranges
}
