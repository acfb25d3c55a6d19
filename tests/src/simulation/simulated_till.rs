//! A simulated till: a real data directory on a machine that can crash, with one backup.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use roshid_backup::{Backups, DamagePolicy};
use roshid_till::{DataDirectory, Dependencies, Till};
use tokio::sync::broadcast;

use super::machine::Machine;
use super::mutations::{MutatedConnector, Mutation};
use super::network::SimulatedConnector;

pub struct SimulatedTill {
    pub data_directory: DataDirectory,
    pub machine: Arc<Machine>,
    mutated_connector: Option<MutatedConnector>,
    pub data_path: PathBuf,
    pub dependencies: Dependencies,
}

impl SimulatedTill {
    pub async fn new(data_path: PathBuf, connector: SimulatedConnector, mutation: Option<Mutation>) -> Result<Self> {
        let machine = connector.machine.clone();
        let mutated_connector = mutation.map(|mutation| MutatedConnector::new(mutation, Arc::new(connector.clone())));
        let mut dependencies = Dependencies { environment: machine.clone(), connector: Arc::new(connector) };
        if let Some(mutated_connector) = &mutated_connector {
            dependencies.connector = Arc::new(mutated_connector.clone());
        }
        Ok(Self {
            data_directory: open_data_directory(&data_path, &dependencies).await?,
            machine,
            mutated_connector,
            data_path,
            dependencies,
        })
    }

    pub fn get_till(&self) -> Result<Arc<Till>> {
        Ok(self.data_directory.get_till()?)
    }

    /// Runs `operation`, and injects a crash after `steps` crash points. Returns `None` if it crashed.
    pub async fn crash_after<T>(&self, steps: usize, operation: impl Future<Output = T>) -> Result<Option<T>> {
        let output = self.machine.crash_after(steps, operation).await;
        if let Some(mutated_connector) = self.mutated_connector.as_ref().filter(|_| output.is_none()) {
            mutated_connector.handle_crash(&self.data_path).await?;
        }
        Ok(output)
    }

    pub async fn restart(&mut self) -> Result<()> {
        self.data_directory.close().await;
        self.reopen().await
    }

    /// Call after closing `data_directory`.
    pub async fn reopen(&mut self) -> Result<()> {
        self.data_directory = open_data_directory(&self.data_path, &self.dependencies).await?;
        Ok(())
    }

    /// The path of the off-disk copy of its latest backup.
    pub fn get_backup_path(&self) -> PathBuf {
        self.data_path.with_extension("zip")
    }

    pub async fn back_up(&self) -> Result<()> {
        let now = self.get_till()?.store().get_clock_status().now;
        let backup = Backups::new(&self.data_path).create(DamagePolicy::OmitFromServer, now).await?;
        std::fs::copy(backup.context("there is no shop to back up")?.path, self.get_backup_path())?;
        Ok(())
    }
}

async fn open_data_directory(data_path: &Path, dependencies: &Dependencies) -> Result<DataDirectory> {
    Ok(DataDirectory::open(data_path, dependencies.clone(), broadcast::Sender::new(1)).await?)
}
