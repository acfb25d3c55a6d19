//! Scans every log for damage, a chunk at a time.

use std::time::Duration;

use roshid_domain::{Digest, ShopId};
use roshid_protocol::Cursor;

use super::diagnosis::{SearchBudget, diagnose_record};
use super::quarantine::commit_diagnosis;
use super::stored::{StoredDigest, StoredRecord, parse_uuid};
use crate::context::Context;
use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct VerifyReport {
    /// Every record that was scanned, including the two counts below.
    pub record_count: u64,
    /// Repaired by this scan.
    pub repaired_count: u64,
    /// In quarantine at the end of the scan, whenever they were found.
    pub damaged_count: u64,
}

#[derive(sqlx::FromRow)]
struct ShopHeadRow {
    id: i64,
    last_id: i64,
    #[sqlx(try_from = "StoredDigest")]
    last_hash: Digest,
}

/// The state of one shop's scan.
struct LogScan<'a> {
    context: &'a Context,
    report: &'a mut VerifyReport,
    shop: ShopId,
    /// The log's head when the scan began. Later records are left for the next scan.
    head: Cursor,
    /// The last record that was scanned.
    position: Cursor,
    /// False after a quarantined record whose running hash could not be confirmed.
    is_position_confirmed: bool,
}

pub async fn verify_database(context: &Context, pause: Duration) -> Result<VerifyReport> {
    // A tracked task, so that `close` waits for its connection. Dropping this future cancels it.
    let cancellation = context.closing.child_token();
    let _cancel_on_drop = cancellation.clone().drop_guard();
    context.tasks.spawn(context.database.clone().check_pages(pause, cancellation)).await??;
    verify_records(context, pause).await
}

pub async fn verify_records(context: &Context, pause: Duration) -> Result<VerifyReport> {
    let sql = "SELECT id, last_id, last_hash FROM shops ORDER BY id";
    let rows: Vec<ShopHeadRow> = context.database.acquire_reader().await?.fetch_all(sql, &[]).await?;
    let mut report = VerifyReport::default();
    let mut first_damage = None;
    for row in rows {
        let scan = LogScan {
            context,
            report: &mut report,
            shop: ShopId(row.id),
            head: Cursor { id: row.last_id, hash: row.last_hash },
            position: Cursor::default(),
            is_position_confirmed: true,
        };
        match scan.verify_log(pause).await {
            // The other shops' logs are still scanned.
            Err(error @ Error::Damaged { .. }) => first_damage = first_damage.or(Some(error)),
            result => result?,
        }
    }
    first_damage.map_or(Ok(report), Err)
}

impl LogScan<'_> {
    async fn verify_log(mut self, pause: Duration) -> Result<()> {
        while self.position.id < self.head.id {
            let mut connection = self.context.database.acquire_reader().await?;
            connection.clear_page_cache().await?;
            let chunk =
                StoredRecord::read_chunk(&mut connection, self.shop, self.position.id + 1, self.head.id).await?;
            if chunk.is_empty() {
                // A shop that no till has written to may have been replaced since the scan began.
                let shop_id: Option<i64> =
                    connection.fetch_scalar("SELECT id FROM shops WHERE id = $1", &[&self.shop]).await?;
                return if shop_id.is_some() { Err(self.report_broken_log("is missing")) } else { Ok(()) };
            }
            drop(connection);
            for record in chunk {
                self.verify_row(&record).await?;
            }
            if !pause.is_zero() {
                self.context.closing.run_until_cancelled(tokio::time::sleep(pause)).await;
            }
        }
        Ok(())
    }

    async fn verify_row(&mut self, record: &StoredRecord) -> Result<()> {
        if record.id != self.position.id + 1 {
            return Err(self.report_broken_log("is missing"));
        }
        self.report.record_count += 1;
        if !self.is_intact(record) {
            return self.repair_record(record.id).await;
        }
        self.position = Cursor { id: record.id, hash: record.hash };
        self.is_position_confirmed = true;
        Ok(())
    }

    fn is_intact(&self, record: &StoredRecord) -> bool {
        record.matches_digest()
            && self.position.hash.chain_with(record.digest) == record.hash
            && (record.id != self.head.id || record.hash == self.head.hash)
            && parse_uuid(&record.bytes).is_none_or(|uuid| uuid == record.uuid)
    }

    /// Also advances `position` to `id`.
    async fn repair_record(&mut self, id: i64) -> Result<()> {
        let diagnosis = diagnose_record(&self.context.database, self.shop, id, &mut SearchBudget::new()).await?;
        let is_stored = commit_diagnosis(&self.context.database, &diagnosis).await?;
        if diagnosis.bytes.is_none() {
            self.report.damaged_count += 1;
        } else if !diagnosis.is_chained && self.is_position_confirmed {
            return Err(self.report_broken_log("does not continue the running hash"));
        } else if is_stored {
            self.report.repaired_count += 1;
        }
        self.position = Cursor { id, hash: diagnosis.hash };
        self.is_position_confirmed = diagnosis.is_chained;
        Ok(())
    }

    /// `problem` describes the record after `position`.
    fn report_broken_log(&self, problem: &str) -> Error {
        self.context.database.report_damage(format!("record {} of shop {} {problem}", self.position.id + 1, self.shop))
    }
}
