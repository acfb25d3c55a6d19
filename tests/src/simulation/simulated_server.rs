//! The simulated server: a real database with one backup. Like a main computer's, it is in the first till's data
//! directory, where replaced databases are also kept.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use roshid_backup::layout::{FORMER_SERVER_PREFIX, build_numbered_name};
use roshid_domain::ShopId;
use roshid_server::Server;
use roshid_store::files::{ignore_not_found, move_database};
use roshid_till::enrollment::Account;

use super::machine::Machine;
use crate::server::{DATABASE_FILE_NAME, open_server};
use crate::{OWNER, build_plain_settings};

/// Also the password of every account, as it is the owner's on a main computer.
pub const RECOVERY_CODE: &str = "12345678901234567890";
/// The handle of a second shop, and the login of its owner.
pub const OTHER_SHOP: &str = "rival";
/// An account of the simulated shop other than its owner's.
pub const CLERK_ACCOUNT: &str = "clerk";
pub const SHOPLESS_ACCOUNT: &str = "drifter";

pub fn build_account(login: &str) -> Account<'_> {
    Account { address: "https://simulated.invalid", login, password: RECOVERY_CODE }
}

pub struct SimulatedServer {
    pub server: Server,
    machine: Arc<Machine>,
    directory: PathBuf,
}

impl SimulatedServer {
    /// With the owner's account, and no shop.
    pub async fn new(directory: PathBuf, machine: Arc<Machine>) -> Result<Self> {
        std::fs::create_dir_all(&directory)?;
        let server = open_server(&directory, &machine).await;
        server.add_account(OWNER, RECOVERY_CODE).await?;
        Ok(Self { server, machine, directory })
    }

    /// Creates the account `login`, unless it exists, and assigns it to its shop.
    pub async fn ensure_account(&self, login: &str, shop: ShopId) -> Result<()> {
        let shop = shop.to_string();
        let handle = match login {
            OTHER_SHOP => Some(OTHER_SHOP),
            CLERK_ACCOUNT => Some(shop.as_str()),
            _ => None,
        };
        if self.server.set_account_shop(login, handle).await.is_err() {
            self.server.add_account(login, RECOVERY_CODE).await?;
            if login == OTHER_SHOP {
                self.server.add_shop(OTHER_SHOP, OTHER_SHOP, &build_plain_settings("Rival")).await?;
            }
            self.server.set_account_shop(login, handle).await?;
        }
        Ok(())
    }

    pub fn get_database_path(&self) -> PathBuf {
        self.directory.join(DATABASE_FILE_NAME)
    }

    fn get_backup_path(&self) -> PathBuf {
        self.directory.with_file_name("server-backup.db")
    }

    pub async fn back_up(&self) -> Result<()> {
        ignore_not_found(std::fs::remove_file(self.get_backup_path()))?;
        Ok(self.server.create_backup(self.get_backup_path()).await?)
    }

    /// Call after closing the server.
    pub async fn reopen(&mut self) {
        self.server = open_server(&self.directory, &self.machine).await;
    }

    /// Closes and renames the database, and returns its new path.
    async fn archive_database(&self) -> Result<PathBuf> {
        self.server.close().await;
        let path = self.directory.join(build_numbered_name(&self.directory, FORMER_SERVER_PREFIX, ".db", 0));
        move_database(&self.get_database_path(), &path)?;
        Ok(path)
    }

    pub async fn restore(&mut self) -> Result<()> {
        self.archive_database().await?;
        std::fs::copy(self.get_backup_path(), self.get_database_path())?;
        self.reopen().await;
        Ok(())
    }

    /// Builds a new database from the readable records of the current one and of the backup.
    pub async fn rebuild(&mut self) -> Result<()> {
        let sources = [self.archive_database().await?, self.get_backup_path()];
        roshid_server::rebuild_database(&sources, &self.get_database_path()).await?;
        self.reopen().await;
        Ok(())
    }

    pub async fn start_empty(&mut self) -> Result<()> {
        self.archive_database().await?;
        *self = Self::new(self.directory.clone(), self.machine.clone()).await?;
        Ok(())
    }
}
