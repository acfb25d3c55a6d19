//! Wakes the polls that wait on a shop's log, and passes them a small commit without a database query.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use roshid_domain::ShopId;
use roshid_protocol::{Cursor, write_line};
use sea_query::Query;
use tokio::sync::watch;

use crate::database::Database;
use crate::error::Result;

/// The largest commit that is cached. The cache has one for each shop.
const MAX_CACHED_BYTES: usize = 16 << 10;
/// How often a shared database is queried for other processes' commits. Tills should see one within a second.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// What one commit appended to a log.
#[derive(Debug, Clone)]
pub struct LogCommit {
    pub from: Cursor,
    pub to: Cursor,
    /// `shops.access_version` at the commit.
    pub access_version: i64,
    /// The records in a page's format. `None` if they exceed `MAX_CACHED_BYTES`.
    pub lines: Option<Bytes>,
}

impl LogCommit {
    /// `records` yields each record's id and bytes.
    pub fn new<'a>(
        from: Cursor,
        to: Cursor,
        access_version: i64,
        records: impl Iterator<Item = (i64, &'a [u8])>,
    ) -> Self {
        Self { from, to, access_version, lines: encode_cached_lines(records) }
    }

    pub fn get_record_count(&self) -> usize {
        usize::try_from(self.to.id - self.from.id).unwrap_or_default()
    }
}

fn encode_cached_lines<'a>(records: impl Iterator<Item = (i64, &'a [u8])>) -> Option<Bytes> {
    let mut lines = Vec::new();
    for (id, bytes) in records {
        if lines.len() + bytes.len() > MAX_CACHED_BYTES {
            return None;
        }
        write_line(&mut lines, id, bytes);
    }
    Some(lines.into())
}

/// The latest state of one shop's log that this process has observed.
#[derive(Debug, Clone, Default)]
pub struct LogUpdate {
    pub last_id: i64,
    pub access_version: i64,
    pub last_commit: Option<LogCommit>,
}

#[derive(sqlx::FromRow)]
struct ShopVersionRow {
    id: i64,
    last_id: i64,
    access_version: i64,
}

#[derive(Default)]
pub struct ChangeNotifier(Mutex<HashMap<ShopId, watch::Sender<LogUpdate>>>);

impl ChangeNotifier {
    pub fn subscribe(&self, shop: ShopId) -> watch::Receiver<LogUpdate> {
        self.get_channel(shop).subscribe()
    }

    pub fn publish_commit(&self, shop: ShopId, commit: LogCommit) {
        let update =
            LogUpdate { last_id: commit.to.id, access_version: commit.access_version, last_commit: Some(commit) };
        self.get_channel(shop).send_replace(update);
    }

    /// Makes the shop's polls authenticate again, after a token became invalid.
    pub fn wake_subscribers(&self, shop: ShopId) {
        self.get_channel(shop).send_modify(|update| update.last_commit = None);
    }

    /// Runs until it is dropped. It sends no query while no poll is waiting.
    pub async fn watch_other_processes(self: Arc<Self>, database: Database) {
        loop {
            tokio::time::sleep(POLL_INTERVAL).await;
            if let Err(error) = self.poll_database(&database).await {
                tracing::warn!(%error, "cannot query the database for other processes' commits");
            }
        }
    }

    async fn poll_database(&self, database: &Database) -> Result<()> {
        let shops = self.list_subscribed_shops();
        if shops.is_empty() {
            return Ok(());
        }
        let mut select = Query::select();
        select.columns(["id", "last_id", "access_version"]).from("shops");
        let rows = database.acquire_reader().await?.select_by_keys(&select, "id", &shops).await?;
        for ShopVersionRow { id, last_id, access_version } in rows {
            self.get_channel(ShopId(id)).send_if_modified(|update| {
                let has_changed = update.last_id != last_id || update.access_version != access_version;
                if has_changed {
                    *update = LogUpdate { last_id, access_version, last_commit: None };
                }
                has_changed
            });
        }
        Ok(())
    }

    fn list_subscribed_shops(&self) -> Vec<ShopId> {
        let channels = self.lock_channels();
        channels.iter().filter(|(_, channel)| !channel.is_closed()).map(|(shop, _)| *shop).collect()
    }

    fn get_channel(&self, shop: ShopId) -> watch::Sender<LogUpdate> {
        self.lock_channels().entry(shop).or_default().clone()
    }

    fn lock_channels(&self) -> MutexGuard<'_, HashMap<ShopId, watch::Sender<LogUpdate>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
