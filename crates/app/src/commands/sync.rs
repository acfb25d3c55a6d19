//! Syncing, and reviewing the queue. Event: `queue`.

use roshid_documents::{Document, Language};
use roshid_sync::status::{self, SyncState};
use roshid_till::files::Download;
use roshid_till::queue::{self, QueueItem, QueueList, QueueSummary, ResolutionAction, ResolutionPreview};
use uuid::Uuid;

use super::macros::commands;

commands! {
    get_sync_state() -> SyncState = |till| status::get_sync_state(till.sync_client()).await?;
    /// "Sync now" and "Check again". The outcome comes as events.
    request_sync() -> () = |till| till.sync_client().request_sync();
    refresh_tills() -> () = |till| status::refresh_tills(till.sync_client()).await?;
    get_queue_summary() -> QueueSummary = |tills| queue::get_queue_summary(tills).await?;
    /// The oldest `limit` of a list, or of one cause in it.
    list_queue_items(list: QueueList, code: Option<String>, limit: u32) -> Vec<QueueItem> = |tills|
        queue::list_queue_items(tills, Some(list), code, Some(limit)).await?;
    get_queue_document(uuid: Uuid, language: Language) -> Document = |tills|
        queue::get_queue_document(tills, uuid, language).await?;
    export_queue(list: Option<QueueList>) -> Download = |tills| queue::export_queue(tills, list).await?;
    retry_record(uuid: Uuid) -> () = |till| queue::retry_record(till, uuid).await?;
    /// Previews `resolve_record`.
    preview_resolution(uuid: Uuid, action: ResolutionAction) -> ResolutionPreview = |till|
        queue::preview_resolution(till, uuid, &action).await?;
    /// Fix or Dismiss, for a failed record only.
    resolve_record(uuid: Uuid, action: ResolutionAction, reason: String) -> () = |till|
        queue::resolve_record(till, uuid, &action, &reason).await?;
}
