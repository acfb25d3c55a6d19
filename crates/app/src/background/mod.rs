//! What runs by itself while the data is open in a window.

mod backups;
mod main_computer;
mod scans;

use std::sync::Arc;
use std::time::Duration;

use roshid_store::maintenance::{checkpoint_wal, update_clock};
use roshid_till::catalog::build_search_index;
use roshid_till::settings::get_overview;
use roshid_till::{Event, Till};

use crate::events::wait_for_event;
use crate::open_data::OpenData;

/// Lets the window load, or a run of changes such as a first pull end, before the search index is built.
const SEARCH_INDEX_DELAY: Duration = Duration::from_millis(500);
/// Idle time after a queue event, before the write-ahead log is checkpointed.
const CHECKPOINT_DELAY: Duration = Duration::from_secs(2);
const DATE_CHECK_INTERVAL: Duration = Duration::from_secs(60);

pub(crate) async fn run_background_tasks(data: Arc<OpenData>) {
    tokio::join!(
        data.tills.run_sync_loop(),
        backups::run_backup_loop(&data),
        scans::run_scan_loop(&data),
        scans::watch_for_damage(&data),
        watch_business_date(&data),
        main_computer::follow_main_computer(&data),
        main_computer::watch_for_duplicate_server(&data),
        run_debounced(&data, Event::Catalogue, SEARCH_INDEX_DELAY, async |till| build_search_index(&till).await),
        run_debounced(&data, Event::Queue, CHECKPOINT_DELAY, async |till| checkpoint_wal(till.store()).await),
    );
}

/// Tells the screens when the business date changes. It polls, because the clock may be reset.
async fn watch_business_date(data: &OpenData) {
    let mut last_date = None;
    loop {
        let mut date = None;
        if let Ok(till) = data.get_till() {
            if let Err(error) = update_clock(till.store()).await {
                tracing::warn!(%error, "the time could not be stored");
            }
            date = get_overview(&till).await.ok().map(|overview| overview.today);
        }
        if last_date.is_some() && last_date != date {
            data.emit_event(Event::Session);
        }
        last_date = date;
        tokio::time::sleep(DATE_CHECK_INTERVAL).await;
    }
}

/// Runs `task` at the start and after each `event`, once there has been none for `delay`.
async fn run_debounced(
    data: &OpenData,
    event: Event,
    delay: Duration,
    task: impl AsyncFn(Arc<Till>) -> roshid_till::Result<()>,
) {
    let mut receiver = data.events.subscribe();
    loop {
        while tokio::time::timeout(delay, wait_for_event(&mut receiver, event)).await.is_ok() {}
        if let Ok(till) = data.get_till()
            && let Err(error) = task(till).await
        {
            tracing::warn!(%error, ?event, "a background task failed");
        }
        wait_for_event(&mut receiver, event).await;
    }
}
