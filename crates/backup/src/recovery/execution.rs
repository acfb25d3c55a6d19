//! Carrying a plan out. Every step can be repeated, so a recovery resumes by running all of them again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use roshid_domain::{Digest, Error, ErrorCode, ShopId, TillId};
use roshid_server::Server;
use roshid_store::disk_health;
use roshid_store::enrollment::get_enrollment;
use roshid_store::files::{
    append_suffix, create_private_directory, database_exists, ignore_not_found, move_database, sync_parent_directory,
    write_durably,
};
use roshid_store::merge::{self, RecoveredRecord, SalvagedState};
use roshid_sync::{repair, status};
use roshid_till::{CURRENT_SHOP, Result, Till, enrollment, get_shop_path, settings};
use tokio::sync::broadcast;

use super::inventory::{Origin, RecordInventory, Source, list_source_files};
use super::plan::{Action, Plan, ShopPlan, check_server_has_shop};
use super::report::{RecoveryFindings, RecoveryReport};
use super::request::{Recovery, RecoveryProgress};
use super::staging::Staging;
use crate::blocking::run_blocking;
use crate::enrollment::enroll_local_till;
use crate::layout::{
    DEVICE_SETTINGS, MERGED_MARKER, SERVER_DATABASE, SHARING, get_file_name, list_unmerged_directories,
};

/// One transaction takes this many records, or this many bytes of them.
const MERGE_RECORD_COUNT: usize = 5000;
const MERGE_BYTES: usize = 8 << 20;

impl Recovery<'_> {
    pub(super) async fn execute(&self, mut plan: Plan, staging: &Staging) -> Result<RecoveryReport> {
        let result = self.run_steps(&mut plan, staging).await;
        // If only records were being added to whole databases, the shop can trade without the rest.
        let is_optional = plan.set_aside_name.is_none() && plan.shops.iter().all(|shop| shop.action == Action::Keep);
        if result.is_ok() || (is_optional && !plan.rebuilds_server) {
            staging.clear()?;
        }
        result
    }

    async fn run_steps(&self, plan: &mut Plan, staging: &Staging) -> Result<RecoveryReport> {
        (self.on_progress)(RecoveryProgress::default())?;
        if !plan.is_set_aside_done {
            self.move_replaced_files(plan)?;
            plan.is_set_aside_done = true;
            plan.write(staging)?;
        }
        let backup_directory = staging.get_backup_directory();
        let files = list_source_files(self.data_directory, &backup_directory);
        let mut inventory = run_blocking(move || RecordInventory::read(files)).await?;
        let held_digests = close_current_tills(&mut inventory);
        let pending_count = inventory.records.keys().filter(|digest| !held_digests.contains(digest)).count();
        let mut progress = RecoveryProgress { done_count: 0, total_count: pending_count };
        (self.on_progress)(progress)?;

        let open_shop = plan.shops[0].enrollment.shop;
        let mut report = self.start_report(plan, &inventory);
        if plan.rebuilds_server && !database_exists(&self.data_directory.join(SERVER_DATABASE)) {
            self.rebuild_server(open_shop, &inventory).await?;
        }
        let mut merger = Merger { recovery: self, merged_digests: held_digests, progress: &mut progress };
        for shop in &plan.shops {
            let states = read_states(&mut inventory, shop.enrollment.shop)?;
            let till = self.open_till(shop, &states, &backup_directory).await?;
            let filling = async {
                repair::verify_records(till.sync_client(), Duration::ZERO).await?;
                merger.merge_shop(&till, &inventory).await?;
                let had_all_edits = states.first().is_some_and(|state| state.had_all_edits == Some(true));
                merge::finish_merge(
                    till.store(),
                    shop.action == Action::Rebuild && had_all_edits && !report.findings.has_unknown_loss,
                )
                .await?;
                if till.shop_id == open_shop {
                    self.finish_open_shop(plan, &till, &states, &mut report).await?;
                }
                Ok::<_, roshid_till::Error>(())
            };
            let result = filling.await;
            till.close().await;
            result?;
        }
        self.restore_small_files(plan, &backup_directory)?;
        write_durably(&self.data_directory.join(CURRENT_SHOP), format!("{open_shop}\n").as_bytes())?;
        (self.on_progress)(RecoveryProgress { done_count: pending_count, ..progress })?;
        report.write(self.data_directory)?;
        for directory in list_unmerged_directories(self.data_directory) {
            write_durably(&directory.join(MERGED_MARKER), b"")?;
        }
        Ok(report)
    }

    fn move_replaced_files(&self, plan: &Plan) -> Result<()> {
        let Some(name) = &plan.set_aside_name else { return Ok(()) };
        let directory = self.data_directory.join(name);
        create_private_directory(&directory.join("shops"))?;
        sync_parent_directory(&directory)?;
        for shop in plan.shops.iter().filter(|shop| shop.is_damaged).map(|shop| shop.enrollment.shop) {
            move_database(&get_shop_path(self.data_directory, shop), &get_shop_path(&directory, shop))?;
        }
        if plan.rebuilds_server {
            move_database(&self.data_directory.join(SERVER_DATABASE), &directory.join(SERVER_DATABASE))?;
        }
        Ok(())
    }

    fn start_report(&self, plan: &Plan, inventory: &RecordInventory) -> RecoveryReport {
        let ShopPlan { enrollment, is_damaged, is_identity_from_backup, .. } = &plan.shops[0];
        let kept_in = plan.set_aside_name.as_ref().map(|name| self.data_directory.join(name));
        let replaced_path = kept_in.as_ref().map(|directory| get_shop_path(directory, enrollment.shop));
        let replaced = inventory.sources.iter().find(|source| Some(&source.file.path) == replaced_path.as_ref());
        let findings = RecoveryFindings {
            other_shop_name: plan.previous_shop.map(|shop| inventory.get_shop_name(shop).unwrap_or_default()),
            has_unknown_loss: *is_damaged && replaced.is_none_or(|source| source.has_unknown_loss),
            adopted_till_code: (*is_identity_from_backup && !is_damaged).then(|| enrollment.code.clone()),
            ..RecoveryFindings::new(inventory, enrollment.shop, plan.backup.as_ref())
        };
        RecoveryReport {
            findings,
            is_restore: plan.backup.as_ref().is_some_and(|backup| backup.is_requested),
            sale_count: 0,
            is_till_rebuilt: *is_damaged,
            is_server_rebuilt: plan.is_server_damaged,
            kept_in,
        }
    }

    async fn rebuild_server(&self, shop: ShopId, inventory: &RecordInventory) -> Result<()> {
        let mut paths: Vec<PathBuf> = Vec::new();
        // A server from before a take-over has tokens that no longer apply, so it is left out by its name.
        for Source { file, .. } in
            inventory.sources.iter().filter(|source| get_file_name(&source.file.path) == SERVER_DATABASE)
        {
            if check_server_has_shop(file, shop)? != Some(false) {
                paths.push(file.path.clone());
            }
        }
        roshid_server::rebuild_database(&paths, &self.data_directory.join(SERVER_DATABASE))
            .await
            .map_err(Error::from)?;
        Ok(())
    }

    async fn open_till(&self, shop: &ShopPlan, states: &[SalvagedState], backup_directory: &Path) -> Result<Till> {
        let path = get_shop_path(self.data_directory, shop.enrollment.shop);
        create_private_directory(&self.data_directory.join("shops"))?;
        if !path.exists() && shop.action == Action::Install {
            install_file(&get_shop_path(backup_directory, shop.enrollment.shop), &path)?;
        } else if !path.exists() {
            states.first().unwrap_or(&SalvagedState::default()).create_database(&path, &shop.enrollment).await?;
        }
        Till::open(&path, self.dependencies.clone(), broadcast::Sender::new(1)).await
    }

    async fn finish_open_shop(
        &self,
        plan: &Plan,
        till: &Till,
        states: &[SalvagedState],
        report: &mut RecoveryReport,
    ) -> Result<()> {
        let enrollment = get_enrollment(till.store()).await?;
        if enrollment.uses_embedded_server() && enrollment.token.is_none() && plan.shops[0].action != Action::Keep {
            enrollment::use_embedded_server(till).await?;
        }
        if plan.rebuilds_server {
            let detail = "the databases are damaged or gone, and no copy has the shop's settings; restore a backup";
            ErrorCode::DatabaseDamaged.ensure(settings::get_overview(till).await?.ready, detail)?;
            // The till's last list of tills may be newer than what is left of the server's.
            let tills = if plan.shops[0].action == Action::Keep {
                status::get_sync_state(till.sync_client()).await?.tills
            } else {
                states.first().map(|state| state.tills.clone()).unwrap_or_default()
            };
            let revoked_tills: Vec<TillId> = tills.iter().filter(|till| till.revoked).map(|till| till.id).collect();
            let path = self.data_directory.join(SERVER_DATABASE);
            let server = Server::open(&path.to_string_lossy(), Default::default()).await.map_err(Error::from)?;
            let result = enroll_local_till(&server, till, revoked_tills).await;
            server.close().await;
            result?;
        }
        disk_health::record_damage(
            till.store(),
            u64::from(report.is_till_rebuilt) + u64::from(report.is_server_rebuilt),
        )
        .await?;
        report.sale_count = merge::count_sales(till.store()).await?;
        report.findings.unreadable_count = disk_health::get_disk_health(till.store()).await?.unreadable_count as usize;
        Ok(())
    }

    /// Carts and settings cannot be merged, so the backup's are taken only where this computer has none.
    fn restore_small_files(&self, plan: &Plan, backup_directory: &Path) -> Result<()> {
        if plan.backup.as_ref().is_none_or(|backup| backup.is_damaged) {
            return Ok(());
        }
        let adopted_shops = plan.shops.iter().filter(|shop| shop.is_identity_from_backup);
        let mut names: Vec<String> =
            adopted_shops.map(|shop| format!("shops/{}.carts", shop.enrollment.shop)).collect();
        if plan.shops[0].is_identity_from_backup {
            names.extend([SHARING, DEVICE_SETTINGS].map(String::from));
        }
        for name in names {
            let (source, destination) = (backup_directory.join(&name), self.data_directory.join(&name));
            if source.exists() && !database_exists(&destination) {
                install_file(&source, &destination)?;
            }
        }
        Ok(())
    }
}

/// Closes the current tills' files, since SQLite is about to open them. Returns the digests in their tables.
fn close_current_tills(inventory: &mut RecordInventory) -> HashSet<Digest> {
    let mut digests = HashSet::new();
    for Source { file, database, index, .. } in &mut inventory.sources {
        if file.origin == Origin::Current && file.shop.is_some() {
            digests.extend(index.take_table_records(database));
            database.close();
        }
    }
    digests
}

/// From the files that still have the till's row, newest first.
fn read_states(inventory: &mut RecordInventory, shop: ShopId) -> Result<Vec<SalvagedState>> {
    let sources = inventory.sources.iter_mut().filter(|source| source.file.shop == Some(shop));
    let mut states = sources.map(|source| SalvagedState::read(&mut source.database)).collect::<Result<Vec<_>>>()?;
    states.retain(|state| state.enrollment.is_some());
    Ok(states)
}

/// Copies rather than moves, so that the staged file is still a source if the recovery is resumed.
fn install_file(source: &Path, destination: &Path) -> io::Result<()> {
    let temporary_path = append_suffix(destination, "-new");
    ignore_not_found(fs::remove_file(&temporary_path))?;
    write_durably(&temporary_path, b"")?;
    let mut output = fs::File::options().write(true).open(&temporary_path)?;
    io::copy(&mut fs::File::open(source)?, &mut output)?;
    output.sync_all()?;
    drop(output);
    fs::rename(temporary_path, destination)?;
    sync_parent_directory(destination)
}

struct Merger<'a> {
    recovery: &'a Recovery<'a>,
    merged_digests: HashSet<Digest>,
    progress: &'a mut RecoveryProgress,
}

impl Merger<'_> {
    async fn merge_shop(&mut self, till: &Till, inventory: &RecordInventory) -> Result<()> {
        let (mut chunk, mut chunk_bytes) = (Vec::new(), 0);
        let build_record =
            |digest, bytes| RecoveredRecord { digest, bytes, delivery: inventory.get_delivery_state(&digest) };
        for source in &inventory.sources {
            for location in &source.index.locations {
                let digest = location.digest;
                let is_ours = inventory.records.get(&digest).is_some_and(|record| record.shop == till.shop_id);
                if !is_ours || self.merged_digests.contains(&digest) {
                    continue;
                }
                // If a failing disk no longer returns it, a placeholder stands in until another source does.
                let bytes = source.database.read_record(&source.index, location);
                self.merged_digests.extend(bytes.is_some().then_some(digest));
                chunk_bytes += bytes.as_ref().map_or(0, Vec::len);
                let is_placeholder = bytes.is_none();
                chunk.push(build_record(digest, bytes));
                if chunk.len() >= MERGE_RECORD_COUNT || chunk_bytes >= MERGE_BYTES || is_placeholder {
                    self.merge_chunk(till, std::mem::take(&mut chunk)).await?;
                    chunk_bytes = 0;
                }
            }
        }
        self.merge_chunk(till, chunk).await?;
        let mut unreadable: Vec<Digest> =
            inventory.unreadable.iter().filter(|(_, shop)| **shop == till.shop_id).map(|(digest, _)| *digest).collect();
        unreadable.sort_unstable_by_key(|digest| digest.0);
        for digests in unreadable.chunks(MERGE_RECORD_COUNT) {
            merge::merge_records(till.store(), digests.iter().map(|digest| build_record(*digest, None)).collect())
                .await?;
        }
        Ok(())
    }

    async fn merge_chunk(&mut self, till: &Till, records: Vec<RecoveredRecord>) -> Result<()> {
        self.progress.done_count = (self.progress.done_count + records.len()).min(self.progress.total_count);
        merge::merge_records(till.store(), records).await?;
        (self.recovery.on_progress)(*self.progress)
    }
}
