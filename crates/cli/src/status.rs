//! `clock`, the warnings that the window shows as banners, and the progress of a long pull.

use std::time::Duration;

use anyhow::Result;
use chrono::{DateTime, NaiveDateTime};
use roshid_app::App;
use roshid_domain::Millis;
use roshid_sync::status;
use roshid_till::{Till, queue, settings};

use crate::terminal::{print_line, sanitize_text};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

async fn format_time(till: &Till, time: Millis) -> Result<String> {
    let timezone = settings::get_overview(till).await?.settings.timezone;
    Ok(DateTime::from_timestamp_millis(time).unwrap_or_default().with_timezone(&timezone).format("%F %R").to_string())
}

pub async fn run_clock(till: &Till, new_time: Option<NaiveDateTime>) -> Result<()> {
    if let Some(time) = new_time {
        settings::set_time(till, time.date(), time.time()).await?;
    }
    Ok(print_line(format_time(till, till.store().get_clock_status().now).await?)?)
}

pub async fn print_warnings(app: &App) -> Result<()> {
    let till = app.get_till().await?;
    let state = status::get_sync_state(till.sync_client()).await?;
    let now = async || format_time(&till, state.clock.now).await;
    if state.clock.is_suspect {
        eprintln!(
            "Warning: this computer's clock is in doubt, and records are dated {}. Run: roshid-cli clock --set TIME",
            now().await?
        );
    } else if state.clock.wrong_by.is_some() {
        eprintln!("Warning: this computer's clock differs from the till's. Records are dated {}.", now().await?);
    }
    if let Some(peer_time) = state.clock.peer_time {
        let peer_time = format_time(&till, peer_time).await?;
        eprintln!(
            "Warning: another of the shop's computers says that it is {peer_time}, and this one {}.",
            now().await?
        );
    }
    if state.disk.damage_count > 0 {
        eprintln!("Warning: damaged data was found on this disk, which may be failing. Back up, and replace it.");
    }
    if let Some(code) = state.replaced_by {
        eprintln!(
            "Warning: till {} has become the main computer, and does not get these records. Pair with it.",
            sanitize_text(&code)
        );
    }
    Ok(())
}

/// Prints how much of the server's log has arrived while `task` runs.
pub async fn with_pull_progress<T>(app: &App, task: impl Future<Output = T>) -> T {
    let reporting = async {
        loop {
            tokio::time::sleep(PROGRESS_INTERVAL).await;
            if let Ok(till) = app.get_till().await
                && let Ok(data) = app.get_data().await
                && let Ok(state) = status::get_sync_state(till.sync_client()).await
                && let Ok(queue) = queue::get_queue_summary(&data.tills).await
            {
                eprintln!(
                    "Received {} of {} records; {} left to send.",
                    state.pulled, state.logged, queue.counts.waiting.records
                );
            }
        }
    };
    tokio::select! { result = task => result, never = reporting => never }
}
