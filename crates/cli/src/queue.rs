//! `sync` and `queue`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use roshid_app::App;
use roshid_protocol::QueueCounts;
use roshid_sync::status;
use roshid_till::Till;
use roshid_till::queue::{self, QueueItem, QueueList, ResolutionAction};
use serde_json::json;

use crate::arguments::QueueAction;
use crate::terminal::{print_line, sanitize_text};

const EXIT_INCOMPLETE: u8 = 3;

async fn count_queued_records(app: &App) -> Result<[u32; 3]> {
    let QueueCounts { waiting, blocked, failed } = queue::get_queue_summary(&app.get_data().await?.tills).await?.counts;
    Ok([waiting.records, blocked.records, failed.records])
}

pub async fn run_sync(app: &App, timeout: Duration) -> Result<ExitCode> {
    let outcome = crate::status::with_pull_progress(app, roshid_app::repair::sync_with_repair(app, timeout)).await?;
    let remaining @ [waiting, blocked, failed] = count_queued_records(app).await?;
    eprintln!(
        "Sent {}, received {}. Left: {waiting} waiting, {blocked} blocked, {failed} failed.",
        outcome.pushed_count, outcome.pulled_count
    );
    if let Some(error) = outcome.error {
        eprintln!("Stopped by {}: {}", error.code, sanitize_text(&error.detail));
    }
    let is_replaced = status::get_sync_state(app.get_till().await?.sync_client()).await?.replaced_by.is_some();
    Ok(if remaining == [0; 3] && outcome.is_pull_complete && !is_replaced {
        ExitCode::SUCCESS
    } else {
        EXIT_INCOMPLETE.into()
    })
}

pub async fn print_queue(app: &App, json: bool) -> Result<()> {
    let items = queue::list_queue_items(&app.get_data().await?.tills, None, None, None).await?;
    let count = |list| items.iter().filter(|item| item.list == list).count();
    let [waiting, blocked, failed] = [QueueList::Waiting, QueueList::Blocked, QueueList::Failed].map(count);
    if json {
        let json_items = items.iter().map(|QueueItem { uuid, kind, list, code, number, detail, attempts, stuck, .. }| {
            json!({ "uuid": uuid, "kind": kind, "state": list, "code": code, "number": number, "detail": detail, "attempts": attempts, "stuck": stuck })
        });
        return Ok(print_line(
            json!({ "waiting": waiting, "blocked": blocked, "failed": failed, "items": json_items.collect::<Vec<_>>() }),
        )?);
    }
    for QueueItem { uuid, kind, list, code, number, .. } in &items {
        let (list, number) = (format!("{list:?}").to_lowercase(), number.as_deref().unwrap_or_default());
        print_line(sanitize_text(
            format!("{uuid}  {list:<8} {kind:<14} {number:<14} {}", code.as_deref().unwrap_or_default()).trim_end(),
        ))?;
    }
    Ok(print_line(format!("{waiting} waiting, {blocked} blocked, {failed} failed"))?)
}

pub async fn run_queue_action(till: &Till, action: QueueAction) -> Result<()> {
    match action {
        QueueAction::Retry { uuid } => queue::retry_record(till, uuid).await?,
        QueueAction::Fix { uuid, reason } => {
            queue::resolve_record(till, uuid, &ResolutionAction::Override, &reason).await?
        }
        QueueAction::Dismiss { uuid, reason, money_kept } => {
            queue::resolve_record(till, uuid, &ResolutionAction::Dismiss { money_kept }, &reason).await?
        }
    }
    Ok(())
}
