//! A deterministic simulation of a shop with three tills. It runs the real till, queue and server code under injected
//! faults, and checks them against a model. A `RunConfig` determines every byte of a run's log. See docs/proof.md.

mod actions;
mod audit;
mod disk_faults;
mod event_counts;
mod expected_state;
mod network_faults;
mod rng;
mod simulated_server;
mod simulated_till;
mod sync;

mod back_office;
mod fault_injection;
mod machine;
mod model;
mod mutations;
mod network;
mod resolutions;
mod sales;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result};
use roshid_domain::{CustomerId, Digest, ErrorCode, Millis, ProductId, ShopId, SupplierId};
use roshid_till::{auth, enrollment, settings};

use self::actions::{ACTION_COUNTS, Action};
use self::back_office::DuplicateGroup;
use self::disk_faults::MAIN_TILL;
use self::machine::Machine;
use self::model::{ExpectedEffect, Model, SERVER_INDEX};
use self::network::{Network, SimulatedConnector};
use self::rng::Rng;
use self::simulated_server::{RECOVERY_CODE, SimulatedServer, build_account};
use self::simulated_till::SimulatedTill;
use crate::{OWNER, build_plain_settings};

pub use self::event_counts::EventCounts;
pub use self::mutations::Mutation;

const TILL_COUNT: usize = 3;
/// 31 January 2027, 23:00 UTC, so that a run crosses into a new month of the plan.
const START_TIME: Millis = 1_801_436_400_000;
const MAX_PAUSE_MILLIS: usize = 20_000;
/// A command crashes with probability 1 in this number.
const COMMAND_CRASH_ODDS: usize = 10;

#[derive(Debug, Clone, Copy)]
pub struct RunConfig {
    pub seed: u64,
    /// The maximum number of consecutive sales on one till.
    pub max_burst_size: usize,
    pub mutation: Option<Mutation>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RunOutcome {
    pub event_counts: EventCounts,
    /// The running hash of the server's final log.
    pub log_hash: Digest,
}

/// Writes its data under `directory`. An error is a violated invariant.
pub async fn run_simulation(config: RunConfig, directory: &Path) -> Result<RunOutcome> {
    let mut simulation = Simulation::new(config, directory).await?;
    let log_hash = simulation.run_actions().await;
    for node in &simulation.tills {
        node.data_directory.close().await;
    }
    simulation.server_host.server.close().await;
    simulation.event_counts.add_all(&lock_mutex(&simulation.network.state).event_counts);
    Ok(RunOutcome { log_hash: log_hash?, event_counts: simulation.event_counts })
}

struct Simulation {
    config: RunConfig,
    /// Holds every file of the run.
    directory: PathBuf,
    rng: Rng,
    time: Arc<AtomicI64>,
    /// Whether commands, syncs and recoveries may crash.
    are_faults_enabled: bool,
    network: Arc<Network>,
    server_host: SimulatedServer,
    tills: Vec<SimulatedTill>,
    model: Model,
    event_counts: EventCounts,
    shop_id: ShopId,
    products: Vec<DuplicateGroup<ProductId>>,
    customers: Vec<DuplicateGroup<CustomerId>>,
    supplier_id: SupplierId,
    last_value: i64,
}

impl Simulation {
    async fn new(config: RunConfig, directory: &Path) -> Result<Self> {
        let mut rng = Rng::new(config.seed);
        let time = Arc::new(AtomicI64::new(START_TIME));
        let server_host =
            SimulatedServer::new(directory.join(format!("till-{MAIN_TILL}")), Machine::new(&time, rng.fork())).await?;
        let network = Network::new(server_host.server.build_router(), rng.fork());
        let mut tills = Vec::new();
        for till_index in 0..TILL_COUNT {
            let connector =
                SimulatedConnector { network: network.clone(), machine: Machine::new(&time, rng.fork()), till_index };
            tills.push(
                SimulatedTill::new(directory.join(format!("till-{till_index}")), connector, config.mutation).await?,
            );
        }
        let first_till = enrollment::create_shop(
            &tills[0].data_directory,
            &build_account(OWNER),
            build_plain_settings("Simulated shop"),
        )
        .await?;
        auth::set_recovery_code(&first_till, RECOVERY_CODE).await?;
        Ok(Self {
            config,
            directory: directory.to_owned(),
            rng,
            time,
            are_faults_enabled: false,
            network,
            server_host,
            tills,
            model: Model::default(),
            event_counts: EventCounts::default(),
            shop_id: first_till.shop_id,
            products: Vec::new(),
            customers: Vec::new(),
            supplier_id: SupplierId::default(),
            last_value: 0,
        })
    }

    async fn run_actions(&mut self) -> Result<Digest> {
        let mut scheduler_rng = self.rng.fork();
        self.create_catalog().await?;
        self.stop_faults_and_sync().await?;
        for machine_index in 0..=SERVER_INDEX {
            self.back_up(machine_index).await?;
        }
        self.are_faults_enabled = true;
        for till_index in 0..TILL_COUNT {
            self.change_network_condition(till_index);
        }
        let mut actions: Vec<Action> = ACTION_COUNTS.iter().flat_map(|(action, count)| vec![*action; *count]).collect();
        while let Some(action) = scheduler_rng.remove_random(&mut actions) {
            let till_index = scheduler_rng.next_below(TILL_COUNT);
            self.perform_action(action, till_index)
                .await
                .with_context(|| format!("{action:?} at till {till_index}, with {} actions left", actions.len()))?;
            self.apply_acknowledgements()?;
            self.advance_time();
        }
        self.stop_faults_and_sync().await?;
        self.recover_every_till().await?;
        self.stop_faults_and_sync().await?;
        if self.server_host.server.verify_database(std::time::Duration::ZERO).await?.damaged_count > 0 {
            // The scan may be the first to detect the damage. If no till has a copy either, the log is rebuilt without
            // the record.
            self.stop_faults_and_sync().await?;
            if self.server_host.server.verify_database(std::time::Duration::ZERO).await?.damaged_count > 0 {
                self.rebuild_server().await?;
                self.stop_faults_and_sync().await?;
            }
        }
        self.run_audit().await
    }

    /// False while the till is signed in to another shop.
    fn is_in_own_shop(&self, till_index: usize) -> Result<bool> {
        Ok(self.tills[till_index].get_till()?.shop_id == self.shop_id)
    }

    /// False in another shop, and while the till is locked because its staff list is incomplete.
    async fn can_record(&self, till_index: usize) -> Result<bool> {
        Ok(self.is_in_own_shop(till_index)?
            && settings::get_overview(&*self.tills[till_index].get_till()?).await?.role.is_some())
    }

    fn confirm_record(&mut self, till_index: usize, name: &'static str, effect: ExpectedEffect) -> Result<()> {
        self.event_counts.increment(name);
        self.model.confirm_record(till_index, effect)
    }

    fn apply_acknowledgements(&mut self) -> Result<()> {
        let acknowledgements = std::mem::take(&mut lock_mutex(&self.network.state).acknowledgements);
        for (kind, acknowledgement) in acknowledgements {
            self.model.acknowledge(&kind, acknowledgement)?;
        }
        Ok(())
    }

    /// Sometimes advances by zero, so that records share a timestamp.
    fn advance_time(&mut self) {
        let pause = if self.rng.one_in(4) { 0 } else { self.rng.next_up_to(MAX_PAUSE_MILLIS) };
        self.time.fetch_add(pause, Relaxed);
    }
}

/// Maps an error whose code is in `expected` to `None`. Any other error ends the run.
fn allow_errors<T>(expected: &[ErrorCode], result: roshid_till::Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if expected.contains(&error.0.code) => Ok(None),
        result => Ok(Some(result?)),
    }
}

fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no crash is injected while a mutex is held")
}
