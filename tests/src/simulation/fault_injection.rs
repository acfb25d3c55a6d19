//! Injected faults: crashes, policies, account switches, wrong clocks, restores and a lost server.

use std::fmt::Debug;

use anyhow::{Result, ensure};
use roshid_domain::ErrorCode;
use roshid_server::PolicyChange;
use roshid_till::{Till, enrollment};

use super::model::{SERVER_INDEX, StorageEvent};
use super::network::NetworkCondition;
use super::network_faults::NetworkFault;
use super::simulated_server::{CLERK_ACCOUNT, OTHER_SHOP, SHOPLESS_ACCOUNT, build_account};
use super::{Simulation, allow_errors, lock_mutex};
use crate::{DAY, MINUTE, OWNER};

/// The approximate number of crash points in a command, and in a sync or a sign-in.
const COMMAND_STEPS: usize = 4;
const SYNC_STEPS: usize = 14;
/// A sync or a sign-in crashes with probability 1 in this number.
const SYNC_CRASH_ODDS: usize = 5;

impl Simulation {
    /// Runs `command`. With probability 1 in `odds`, the till first crashes before the result is shown, and the user
    /// repeats the command.
    pub(super) async fn run_command<T: Debug + PartialEq>(
        &mut self,
        till_index: usize,
        odds: usize,
        command: impl AsyncFn(&Till) -> roshid_till::Result<T>,
    ) -> Result<T> {
        let mut first_result = None;
        if self.are_faults_enabled && self.rng.one_in(odds) {
            let node = &self.tills[till_index];
            first_result =
                node.crash_after(self.rng.next_below(COMMAND_STEPS), command(&*node.get_till()?)).await?.transpose()?;
            self.recover_from_crash(till_index).await?;
        }
        let result = command(&*self.tills[till_index].get_till()?).await?;
        ensure!(
            first_result.as_ref().is_none_or(|first| *first == result),
            "a command returned {first_result:?}, but {result:?} when repeated"
        );
        Ok(result)
    }

    /// Simulates the death of either the whole process or only the task.
    pub(super) async fn recover_from_crash(&mut self, till_index: usize) -> Result<()> {
        self.event_counts.increment("crashes");
        self.network.wait_until_idle().await;
        if self.rng.one_in(2) { self.tills[till_index].restart().await } else { Ok(()) }
    }

    pub(super) fn draw_crash_point(&mut self) -> usize {
        let will_crash = self.are_faults_enabled && self.rng.one_in(SYNC_CRASH_ODDS);
        if will_crash { self.rng.next_below(SYNC_STEPS) } else { isize::MAX as usize }
    }

    pub(super) async fn switch_account(&mut self, till_index: usize) -> Result<()> {
        self.event_counts.increment("account switches");
        match self.rng.choose(&[Some(OTHER_SHOP), Some(CLERK_ACCOUNT), Some(SHOPLESS_ACCOUNT), None]) {
            Some(login) => {
                self.server_host.ensure_account(login, self.shop_id).await?;
                self.sign_in(till_index, login).await?;
            }
            None => drop(allow_errors(
                &[ErrorCode::NotReady],
                enrollment::sign_out(&self.tills[till_index].data_directory).await,
            )?),
        }
        self.check_queue(till_index).await
    }

    pub(super) fn change_network_condition(&mut self, till_index: usize) {
        let failing = NetworkCondition::Failing(NetworkFault::choose_random(&mut self.rng));
        let choices = [
            NetworkCondition::Reliable,
            NetworkCondition::Flaky(8),
            NetworkCondition::Flaky(4),
            NetworkCondition::Flaky(2),
            failing,
        ];
        lock_mutex(&self.network.state).conditions[till_index] = self.rng.choose(&choices);
    }

    pub(super) fn jump_clock(&mut self, till_index: usize) {
        let clock_offset = self.rng.choose(&[0, MINUTE, 90 * MINUTE, 3 * DAY, 400 * DAY]) * self.rng.choose(&[1, -1]);
        self.tills[till_index].machine.set_clock_offset(clock_offset);
        self.event_counts.increment("clock jumps");
    }

    pub(super) async fn change_policy(&mut self) -> Result<()> {
        let server = &self.server_host.server;
        let shop = self.shop_id.to_string();
        let limit =
            server.get_shop(&shop).await?.month_sale_count + self.rng.next_below(3 * self.config.max_burst_size) as u64;
        let frozen = self.rng.one_in(6);
        let limited = self.rng.one_in(4);
        let refusing = !self.rng.one_in(3);
        for (name, is_enabled) in [("freezes", frozen), ("plan limits", limited), ("bans on overselling", refusing)] {
            self.event_counts.add(name, is_enabled.into());
        }
        let sale_limit = Some(limited.then_some(limit));
        Ok(server
            .set_policy(&shop, PolicyChange { frozen: Some(frozen), sale_limit, refuse_oversell: Some(refusing) })
            .await?)
    }

    pub(super) async fn back_up(&mut self, machine_index: usize) -> Result<()> {
        self.model.apply_storage_event(StorageEvent::BackedUp, machine_index);
        if machine_index == SERVER_INDEX {
            self.server_host.back_up().await
        } else {
            self.tills[machine_index].back_up().await
        }
    }

    pub(super) async fn restore_server(&mut self) -> Result<()> {
        self.check_other_shop().await?;
        self.model.apply_storage_event(StorageEvent::Restored, SERVER_INDEX);
        self.event_counts.increment("servers restored");
        self.server_host.restore().await?;
        lock_mutex(&self.network.state).router = self.server_host.server.build_router();
        Ok(())
    }

    /// The server is lost, and this till moves the shop to an empty one.
    pub(super) async fn take_over(&mut self, till_index: usize) -> Result<()> {
        lock_mutex(&self.network.state).conditions[till_index] = NetworkCondition::Reliable;
        while !self.is_in_own_shop(till_index)? {
            self.sign_in(till_index, OWNER).await?;
        }
        if !self.can_record(till_index).await? {
            return Ok(());
        }
        self.check_other_shop().await?;
        self.model.apply_storage_event(StorageEvent::Wiped, SERVER_INDEX);
        self.event_counts.increment("take-overs");
        self.server_host.start_empty().await?;
        lock_mutex(&self.network.state).router = self.server_host.server.build_router();
        Ok(enrollment::move_shop(&self.tills[till_index].data_directory, &build_account(OWNER)).await?)
    }
}
