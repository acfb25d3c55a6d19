//! Syncing and signing in, and the invariants that are checked after each sync.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use roshid_domain::ErrorCode;
use roshid_store::disk_health;
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner::{self, SyncOutcome};
use roshid_till::{enrollment, queue};

use super::model::StorageEvent;
use super::simulated_server::build_account;
use super::{Simulation, allow_errors, lock_mutex};
use crate::{OWNER, TillTestExt};

impl Simulation {
    /// Returns `None` if the till crashed.
    pub(super) async fn sync(&mut self, till_index: usize) -> Result<Option<SyncOutcome>> {
        let till = self.tills[till_index].get_till()?;
        let steps = self.draw_crash_point();
        lock_mutex(&self.network.state).had_pull_fault = false;
        let outcome = self.tills[till_index]
            .crash_after(steps, runner::sync_once(till.sync_client(), REQUEST_TIMEOUT))
            .await?
            .transpose()?;
        if outcome.is_none() {
            self.recover_from_crash(till_index).await?;
        }
        self.apply_acknowledgements()?;
        let is_pull_faultless = till.shop_id == self.shop_id && !lock_mutex(&self.network.state).had_pull_fault;
        if is_pull_faultless && outcome.as_ref().is_some_and(|outcome| outcome.is_pull_complete) {
            self.model.apply_storage_event(StorageEvent::CaughtUp, till_index);
            // Checked now, since a later restore makes the till pull everything again, which would hide a skipped
            // record.
            let is_intact = disk_health::get_disk_health(till.store()).await?.unreadable_count == 0;
            if is_intact && queue::is_queue_empty(&till).await? {
                let till_totals = till.get_sales_totals().await;
                let shop = self.server_host.server.get_shop(&self.shop_id.to_string()).await?;
                let server_totals = (shop.sale_count.cast_signed(), shop.sales_total.0);
                ensure!(
                    till_totals == server_totals,
                    "a fully synced till has {till_totals:?} in sales, and its server {server_totals:?}"
                );
            }
        }
        self.check_queue(till_index).await?;
        Ok(outcome)
    }

    /// Checks that only an acknowledgement removes a record from the queue.
    pub(super) async fn check_queue(&self, till_index: usize) -> Result<()> {
        let unacknowledged = self.model.list_unacknowledged(till_index);
        if !unacknowledged.is_empty() {
            let queued = queue::list_queue_items(&self.tills[till_index].data_directory, None, None, None).await?;
            let queued: HashSet<_> = queued.iter().map(|item| item.uuid).collect();
            let missing = unacknowledged.iter().find(|uuid| !queued.contains(uuid));
            ensure!(missing.is_none(), "{missing:?} left the queue, though the server never logged it");
        }
        Ok(())
    }

    /// Syncs. If the till is signed out or in another shop, the owner may then sign in.
    pub(super) async fn sync_and_sign_in(&mut self, till_index: usize) -> Result<()> {
        let error = self.sync(till_index).await?.and_then(|outcome| outcome.error);
        let needs_sign_in =
            error.is_some_and(|error| error.code == "SIGNED_OUT") || !self.is_in_own_shop(till_index)?;
        if needs_sign_in && self.rng.one_in(2) { self.sign_in(till_index, OWNER).await } else { Ok(()) }
    }

    pub(super) async fn sign_in(&mut self, till_index: usize, login: &str) -> Result<()> {
        use ErrorCode::{NotAServer, ShopRequired, SignedOut, Unreachable, WrongShop};
        let steps = self.draw_crash_point();
        let node = &self.tills[till_index];
        match node.crash_after(steps, enrollment::sign_in(&node.data_directory, &build_account(login))).await? {
            Some(result) if !self.are_faults_enabled => Ok(result?),
            Some(result) => {
                allow_errors(&[Unreachable, NotAServer, ShopRequired, SignedOut, WrongShop], result).map(drop)
            }
            None => self.recover_from_crash(till_index).await,
        }
    }
}
