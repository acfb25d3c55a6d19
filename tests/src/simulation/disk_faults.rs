//! Bad pages, changed bytes and lost disks, each followed by the product's own recovery, which may itself be killed or
//! run out of space.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, ensure};
use roshid_backup::recovery::{Recovery, RecoveryRequest};
use roshid_domain::{Digest, ErrorCode};
use roshid_store::files::list_directory;
use roshid_store::{disk_health, maintenance};
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::{repair, runner};
use roshid_till::get_shop_path;
use sqlx::Connection;
use uuid::Uuid;

use super::model::{SERVER_INDEX, StorageEvent, build_contains_predicate};
use super::mutations::{Mutation, hide_server, restamp_digest};
use super::{Simulation, lock_mutex};
use crate::damage::{connect, find_readable_records, overwrite_bytes, zero_page};
use crate::{copy_directory, restore_directory};

/// The till whose data directory holds the server.
pub const MAIN_TILL: usize = 0;
/// A recovery reports its progress about this many times.
const RECOVERY_STEPS: usize = 6;

/// The records in a till's database whose bytes match their digests.
async fn list_held_records(database: &Path) -> Result<HashSet<(Uuid, Digest)>> {
    let mut db = connect(database).await;
    let rows: Vec<(Uuid, Vec<u8>, Vec<u8>)> =
        sqlx::query_as("SELECT uuid, digest, bytes FROM records").fetch_all(&mut db).await?;
    db.close().await?;
    let intact_rows = rows.into_iter().filter(|(_, digest, bytes)| Digest::compute(bytes).0[..] == *digest);
    Ok(intact_rows.map(|(uuid, _, bytes)| (uuid, Digest::compute(&bytes))).collect())
}

impl Simulation {
    fn get_database_path(&self, till_index: usize) -> PathBuf {
        get_shop_path(&self.tills[till_index].data_path, self.shop_id)
    }

    fn draw_position(&mut self) -> f64 {
        // The newest page is the likeliest to hold the only copy of a sale.
        if self.rng.one_in(2) { 1.0 } else { self.rng.next_below(100) as f64 / 100.0 }
    }

    async fn close_computer(&mut self, till_index: usize) {
        self.network.wait_until_idle().await;
        self.tills[till_index].data_directory.close().await;
        if till_index == MAIN_TILL {
            self.server_host.server.close().await;
        }
    }

    async fn reopen_computer(&mut self, till_index: usize) -> Result<()> {
        if till_index == MAIN_TILL {
            self.server_host.reopen().await;
            lock_mutex(&self.network.state).router = self.server_host.server.build_router();
        }
        self.tills[till_index].reopen().await
    }

    /// Restores the till's backup over undamaged data.
    pub(super) async fn restore_till(&mut self, till_index: usize) -> Result<()> {
        self.event_counts.increment("tills restored");
        self.close_computer(till_index).await;
        self.recover_closed_till(till_index, true).await
    }

    /// The till's disk is lost, and its backup is restored on a new one.
    pub(super) async fn replace_disk(&mut self, till_index: usize) -> Result<()> {
        self.event_counts.increment("disks lost");
        self.close_computer(till_index).await;
        let is_server_file =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("server"));
        for path in list_directory(&self.tills[till_index].data_path).into_iter().filter(|path| !is_server_file(path)) {
            if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }?;
        }
        self.recover_closed_till(till_index, true).await?;
        self.back_up(till_index).await
    }

    pub(super) async fn damage_till_page(&mut self, till_index: usize) -> Result<()> {
        self.event_counts.increment("bad pages");
        self.close_computer(till_index).await;
        let database = self.get_database_path(till_index);
        let position = self.draw_position();
        match self.rng.choose(&["records", "records", "records", "outbox", "log", "till", "records_by_uuid", "header"])
        {
            "header" => overwrite_bytes(&database, 0, &vec![0; self.rng.choose(&[100, 4096])]),
            table => drop(zero_page(&database, table, position).await),
        }
        let uses_backup = self.rng.one_in(2);
        self.recover_closed_till(till_index, uses_backup).await
    }

    /// The till keeps running with the damage, which a sync or a rebuild may detect before a scan does.
    pub(super) async fn change_till_bytes(&mut self, till_index: usize) -> Result<()> {
        let database = self.get_database_path(till_index);
        let (rowid, _) = self.change_record_bytes(&database).await?;
        if self.config.mutation == Some(Mutation::UncheckedDigest) {
            restamp_digest(&database, rowid).await?;
        }
        let till = self.tills[till_index].get_till()?;
        if till.shop_id == self.shop_id {
            if self.rng.one_in(2) {
                runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await?;
                self.apply_acknowledgements()?;
            }
            super::allow_errors(&[ErrorCode::RecordDamaged], maintenance::rebuild_projections(till.store()).await)?;
            repair::verify_records(till.sync_client(), Duration::ZERO).await?;
            if disk_health::get_disk_health(till.store()).await?.unreadable_count == 0 {
                return Ok(());
            }
        }
        self.close_computer(till_index).await;
        self.recover_closed_till(till_index, false).await
    }

    pub(super) async fn change_server_bytes(&mut self) -> Result<()> {
        self.network.wait_until_idle().await;
        let (_, uuid) = self.change_record_bytes(&self.server_host.get_database_path()).await?;
        self.model.remove_server_copy(uuid);
        Ok(())
    }

    pub(super) async fn damage_server_page(&mut self) -> Result<()> {
        self.event_counts.increment("bad pages");
        self.network.wait_until_idle().await;
        self.server_host.server.close().await;
        zero_page(&self.server_host.get_database_path(), "records", self.draw_position()).await;
        self.rebuild_server().await
    }

    pub(super) async fn rebuild_server(&mut self) -> Result<()> {
        self.model.apply_storage_event(StorageEvent::Restored, SERVER_INDEX);
        self.server_host.rebuild().await?;
        lock_mutex(&self.network.state).router = self.server_host.server.build_router();
        Ok(())
    }

    /// Changes one byte, which a digest can correct, or three. Returns the record's rowid and uuid.
    async fn change_record_bytes(&mut self, database: &Path) -> Result<(i64, Uuid)> {
        let mut db = connect(database).await;
        let position = self.draw_position();
        let select = "SELECT rowid, uuid, bytes FROM records WHERE length(bytes) > 0 ORDER BY rowid DESC LIMIT 1
                      OFFSET CAST((SELECT count(*) - 1 FROM records WHERE length(bytes) > 0) * (1 - ?) AS INTEGER)";
        let row: Option<(i64, Uuid, Vec<u8>)> = sqlx::query_as(select).bind(position).fetch_optional(&mut db).await?;
        let Some((rowid, uuid, mut bytes)) = row else { return Ok(db.close().await.map(|()| (0, Uuid::nil()))?) };
        let start = self.rng.next_below(bytes.len() - 3);
        bytes[start..].iter_mut().take(self.rng.choose(&[1, 3])).for_each(|byte| *byte ^= 1);
        sqlx::query("UPDATE records SET bytes = ? WHERE rowid = ?").bind(bytes).bind(rowid).execute(&mut db).await?;
        db.close().await?;
        self.event_counts.increment("changed records");
        Ok((rowid, uuid))
    }

    /// Afterwards the till must hold every confirmed record that was readable in its directory or its backup.
    async fn recover_closed_till(&mut self, till_index: usize, uses_backup: bool) -> Result<()> {
        let directory = self.tills[till_index].data_path.clone();
        let backup = self.tills[till_index].get_backup_path();
        let mut readable = find_readable_records(&directory);
        readable.extend(find_readable_records(&backup));
        let request = RecoveryRequest { backup: uses_backup.then_some(backup), recovery_code: None };
        let hidden_server =
            (self.config.mutation == Some(Mutation::IgnoredServer)).then(|| hide_server(&directory)).transpose()?;
        while !self.attempt_recovery(till_index, &request).await? {}
        drop(hidden_server);
        let held = list_held_records(&self.get_database_path(till_index)).await?;
        let was_readable = build_contains_predicate(&readable);
        let is_held = build_contains_predicate(&held);
        let dropped = self.model.effects.iter().find(|effect| was_readable(&effect.item) && !is_held(&effect.item));
        ensure!(dropped.is_none(), "a recovery left out a record that was readable on its computer: {dropped:?}");
        self.model.set_copies(till_index, &held);
        self.reopen_computer(till_index).await
    }

    /// Returns whether it finished. A kill leaves the files exactly as they were at that step.
    async fn attempt_recovery(&mut self, till_index: usize, request: &RecoveryRequest) -> Result<bool> {
        let failing_step = if self.are_faults_enabled && self.rng.one_in(2) {
            self.rng.next_below(RECOVERY_STEPS)
        } else {
            usize::MAX
        };
        let is_kill = self.rng.one_in(2);
        let directory = self.tills[till_index].data_path.clone();
        let step = AtomicUsize::new(0);
        let state_at_kill = directory.with_extension("killed");
        let on_progress = |_| {
            if step.fetch_add(1, Relaxed) != failing_step {
                return Ok(());
            }
            if is_kill {
                copy_directory(&directory, &state_at_kill)?;
            }
            Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into())
        };
        let recovery = Recovery {
            data_directory: &directory,
            dependencies: self.tills[till_index].dependencies.clone(),
            on_progress: &on_progress,
        };
        if super::allow_errors(&[ErrorCode::DiskFull], recovery.run(request.clone()).await)?.is_some() {
            return Ok(true);
        }
        self.event_counts.increment(if is_kill { "recoveries killed" } else { "recoveries out of space" });
        if is_kill {
            restore_directory(&state_at_kill, &directory)?;
            fs::remove_dir_all(state_at_kill)?;
        }
        Ok(false)
    }

    /// Runs a recovery on every till, as an owner would after the faults, to import whatever its files still hold.
    pub(super) async fn recover_every_till(&mut self) -> Result<()> {
        for till_index in 0..self.tills.len() {
            self.close_computer(till_index).await;
            self.recover_closed_till(till_index, false).await?;
        }
        Ok(())
    }
}
