//! Recovery only adds. It takes the union of every record that verifies, from a backup, the current files, the
//! embedded server, and whatever earlier recoveries and take-overs set aside.
//!
//! A `plan` is made and stored before anything changes, and `execution` of it can be repeated after a crash at any
//! point. A damaged database is moved aside, never repaired in place. The caller holds the data directory's lock
//! exclusively, and has every database in it closed.

mod execution;
mod inventory;
mod plan;
mod preview;
mod report;
mod request;
mod staging;

use std::path::Path;

use roshid_store::files::create_private_directory;
use roshid_store::maintenance;
use roshid_till::{Result, Till, get_shop_path};

use self::plan::Plan;
use self::staging::Staging;
use crate::layout::{SET_ASIDE_PREFIX, build_numbered_name};

pub use self::preview::{OpenShop, RecoveryPreview, preview_recovery};
pub use self::report::{RecoveryFindings, RecoveryReport};
pub use self::request::{ProgressListener, Recovery, RecoveryProgress, RecoveryRequest};

/// Whether a recovery was interrupted. Nothing in the directory may be used until it has been resumed.
pub fn is_interrupted(data_directory: &Path) -> bool {
    Staging::new(data_directory).get_plan_path().exists()
}

impl Recovery<'_> {
    pub async fn run(&self, request: RecoveryRequest) -> Result<RecoveryReport> {
        match self.resume().await {
            // It lacks a source, which this backup may be. What it has set aside stays a source of the new plan.
            Err(error) if error.is_damage() && request.backup.is_some() => {}
            result => drop(result?),
        }
        let staging = Staging::new(self.data_directory);
        let planning = async {
            (self.on_progress)(RecoveryProgress::default())?;
            let backup = staging.extract_backup(request, self.dependencies.environment.now()).await?;
            let plan = self.make_plan(&staging, backup).await?;
            plan.write(&staging).map(|()| plan)
        };
        match planning.await {
            Ok(plan) => self.execute(plan, &staging).await,
            Err(error) => staging.clear().and(Err(error)),
        }
    }

    /// Finishes an interrupted recovery, if there is one.
    pub async fn resume(&self) -> Result<Option<RecoveryReport>> {
        let staging = Staging::new(self.data_directory);
        match Plan::read(&staging) {
            Some(plan) => self.execute(plan, &staging).await.map(Some),
            None => staging.clear().map(|()| None),
        }
    }
}

/// On Unix a database that was deleted while it was open can still be read through its connections. Call this before
/// closing `till`, so that the recovery has those records too.
pub async fn save_if_deleted(till: &Till, data_directory: &Path) -> Result<()> {
    if till.store().require_files().is_ok() {
        return Ok(());
    }
    let name = build_numbered_name(data_directory, SET_ASIDE_PREFIX, "", till.store().get_clock_status().now);
    create_private_directory(&data_directory.join(&name).join("shops"))?;
    maintenance::copy_database(till.store(), &get_shop_path(&data_directory.join(name), till.shop_id)).await
}
