//! Repairing records that no longer match their digests.
//!
//! A damaged record is corrected from its digest or fetched from the server. Failing that, it goes into quarantine until
//! a good copy arrives from anywhere.

use std::collections::HashMap;
use std::time::Duration;

use roshid_domain::integrity::correct_record;
use roshid_outbox::transport::Transport;
use roshid_protocol::ChangesQuery;
use roshid_store::disk_health::record_damage;
use roshid_store::ingest::{detect_rollback, insert_new_records};
use roshid_store::quarantine::list_quarantined_seqs;
use roshid_store::records::{RecordRow, StoredRecord};
use roshid_store::sync_log::{LoggedRecord, list_logged_records};
use roshid_store::verification::{self, RecordScan, RepairCounts};
use roshid_store::{Result, Store, WriteTransaction};

use crate::client::SyncClient;
use crate::page::{Page, build_page_request};

/// Correcting one record can take a second, and damage that reaches this many is not single bytes.
const MAX_CORRECTION_ATTEMPTS: usize = 20;
/// A command may be waiting for the repair, so a server that does not respond at once is left for later.
const FETCH_TIMEOUT: Duration = Duration::from_secs(3);
/// Each is one request, and they are tried again every minute.
const MAX_QUARANTINE_FETCHES: i64 = 100;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RecordCheck {
    pub record_count: u64,
    pub repaired_count: u64,
    /// Damaged records for which no good copy was at hand.
    pub quarantined_count: u64,
}

/// Checks every record against its digest, and repairs or quarantines those that fail. It sleeps for `pause` between
/// chunks.
pub async fn verify_records(client: &SyncClient, pause: Duration) -> Result<RecordCheck> {
    let store = &client.store;
    let RecordScan { record_count, damaged_rows } = verification::scan_records(store, pause).await?;
    let mut counts = RepairCounts::default();
    if !damaged_rows.is_empty() {
        let seqs: Vec<i64> = damaged_rows.iter().map(|row| row.seq).collect();
        counts = verification::repair_records(store, &seqs, &find_good_copies(client, &damaged_rows).await?).await?;
    }
    let repaired_count = counts.repaired_count + verification::repair_queue_entries(store).await?;
    let quarantined_count = counts.quarantined_count;
    if repaired_count + quarantined_count > 0 {
        tracing::error!(repaired_count, quarantined_count, "records did not match their digests");
        record_damage(store, repaired_count + quarantined_count).await?;
        client.request_sync();
    }
    Ok(RecordCheck { record_count, repaired_count, quarantined_count })
}

/// By `seq`.
async fn find_good_copies(client: &SyncClient, damaged_rows: &[RecordRow]) -> Result<HashMap<i64, StoredRecord>> {
    let mut copies = HashMap::new();
    for row in damaged_rows.iter().take(MAX_CORRECTION_ATTEMPTS).cloned() {
        let (seq, digest) = (row.seq, row.get_stored_digest());
        let corrected =
            tokio::task::spawn_blocking(move || correct_record(&row.into_unverified_bytes(), digest)).await?;
        copies.extend(corrected.map(|bytes| (seq, StoredRecord::from_bytes(seq, bytes))));
    }
    let seqs: Vec<i64> = damaged_rows.iter().map(|row| row.seq).filter(|seq| !copies.contains_key(seq)).collect();
    if !seqs.is_empty()
        && let Ok(transport) = client.connect(FETCH_TIMEOUT).await
    {
        copies.extend(fetch_records(&client.store, &*transport, &seqs).await?.into_iter().map(|copy| (copy.seq, copy)));
    }
    Ok(copies)
}

/// Those of the records `seqs` that the server has logged and can supply. It stops at the first request that fails.
async fn fetch_records(store: &Store, transport: &dyn Transport, seqs: &[i64]) -> Result<Vec<StoredRecord>> {
    let logged_records = list_logged_records(&mut *store.acquire_reader().await?, seqs).await?;
    let mut copies = Vec::new();
    for LoggedRecord { log_id, seq, digest } in logged_records {
        let query = ChangesQuery { after: log_id - 1, limit: Some(1), ..ChangesQuery::default() };
        let Ok(response) = transport.send(build_page_request(&query)).await else { break };
        let page = Page::parse(&response.body, store.shop_id, query.after);
        let Some((_, copy)) = page.and_then(|mut page| page.records.pop()) else { break };
        if !copy.is_placeholder() && copy.digest.0[..] == digest {
            copies.push(StoredRecord { seq, ..copy });
        }
    }
    Ok(copies)
}

/// Asks the server for the logged records that are in quarantine.
pub(crate) async fn fetch_quarantined_records(store: &Store, transport: &dyn Transport) -> Result<()> {
    let seqs = list_quarantined_seqs(&mut *store.acquire_reader().await?, MAX_QUARANTINE_FETCHES).await?;
    let copies = if seqs.is_empty() { Vec::new() } else { fetch_records(store, transport, &seqs).await? };
    if copies.is_empty() {
        return Ok(());
    }
    let mut transaction = WriteTransaction::begin(store).await?;
    let new_records = insert_new_records(&mut transaction, copies).await?.new_records;
    detect_rollback(&mut transaction, &new_records).await?;
    transaction.commit().await
}
