//! A data directory: one database for each shop that this computer has joined, and which of them is open.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use roshid_domain::{ErrorCode, ShopId};
use roshid_store::files::{create_private_directory, write_durably};
use roshid_store::lock::lock_mutex;
use roshid_store::{Event, Result};
use tokio::sync::{Notify, broadcast};

use crate::till::{Dependencies, Till};

/// The file that holds the open shop's id.
pub const CURRENT_SHOP: &str = "current-shop";

pub struct DataDirectory {
    pub(crate) path: PathBuf,
    pub(crate) dependencies: Dependencies,
    pub(crate) events: broadcast::Sender<Event>,
    /// Held while joining a shop, so that two attempts cannot both create its database.
    pub(crate) enrollment_lock: tokio::sync::Mutex<()>,
    /// The open shop comes first.
    tills: Mutex<Vec<Arc<Till>>>,
    reconnect_requested: Notify,
}

impl DataDirectory {
    /// If `path` does not exist, it is created for this user alone.
    pub async fn open(path: &Path, dependencies: Dependencies, events: broadcast::Sender<Event>) -> Result<Self> {
        let mut tills = Vec::new();
        for database_path in list_database_paths(path)? {
            match Till::open(&database_path, dependencies.clone(), events.clone()).await {
                Ok(till) => tills.push(Arc::new(till)),
                Err(error) if tills.is_empty() => return Err(error),
                Err(error) => tracing::error!(%error, "another shop's database cannot be opened"),
            }
        }
        Ok(Self {
            path: path.to_owned(),
            dependencies,
            events,
            enrollment_lock: Default::default(),
            tills: Mutex::new(tills),
            reconnect_requested: Notify::new(),
        })
    }

    /// The open shop's till.
    pub fn get_till(&self) -> Result<Arc<Till>> {
        let till = lock_mutex(&self.tills).first().cloned();
        Ok(till.ok_or_else(|| ErrorCode::NoShop.with_detail("this till has not joined a shop; sign in first"))?)
    }

    /// One for each shop that this computer has had, the open one first.
    pub fn list_tills(&self) -> Vec<Arc<Till>> {
        lock_mutex(&self.tills).clone()
    }

    pub(crate) fn set_current_till(&self, till: &Arc<Till>) -> Result<()> {
        write_durably(&self.path.join(CURRENT_SHOP), format!("{}\n", till.shop_id).as_bytes())?;
        let mut tills = lock_mutex(&self.tills);
        tills.retain(|other| other.shop_id != till.shop_id);
        tills.insert(0, till.clone());
        drop(tills);
        self.reconnect();
        Event::ALL.into_iter().for_each(|event| till.store().emit_event(event));
        Ok(())
    }

    /// Restarts the background sync, because the shop, the server or the route to it has changed.
    pub fn reconnect(&self) {
        self.reconnect_requested.notify_one();
    }

    /// Syncs the open shop, whichever that is, until the future is dropped.
    pub async fn run_sync_loop(&self) -> Infallible {
        loop {
            let syncing = async {
                match self.get_till() {
                    Ok(till) => roshid_sync::background::run_sync_loop(till.sync_client()).await,
                    Err(_) => std::future::pending().await,
                }
            };
            tokio::select! {
                biased;
                () = self.reconnect_requested.notified() => {}
                never = syncing => match never {},
            }
        }
    }

    pub async fn close(&self) {
        for till in self.list_tills() {
            till.close().await;
        }
    }
}

/// The current shop's first, then the most recently modified.
fn list_database_paths(data_directory: &Path) -> Result<Vec<PathBuf>> {
    let shops_directory = data_directory.join("shops");
    create_private_directory(&shops_directory)?;
    let mut paths: Vec<PathBuf> =
        fs::read_dir(shops_directory)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "db"));
    paths.sort_by_cached_key(|path| Reverse(fs::metadata(path).and_then(|metadata| metadata.modified()).ok()));
    if let Some(shop) = fs::read_to_string(data_directory.join(CURRENT_SHOP)).ok().and_then(|id| id.trim().parse().ok())
    {
        let current_path = get_shop_path(data_directory, shop);
        paths.retain(|path| *path != current_path);
        paths.insert(0, current_path);
    }
    Ok(paths)
}

pub fn get_shop_path(data_directory: &Path, shop: ShopId) -> PathBuf {
    data_directory.join("shops").join(format!("{shop}.db"))
}
