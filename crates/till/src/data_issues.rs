//! What tills that were apart may have left for a manager to look at: oversold stock, duplicates and the like.

use roshid_domain::text;
pub use roshid_reports::data_issues::DataIssues;
use roshid_store::markers::mark_issue_acknowledged;
use roshid_store::{Event, Result};

use crate::till::Till;

pub async fn list_data_issues(till: &Till) -> Result<DataIssues> {
    roshid_reports::data_issues::list_data_issues(&mut till.begin_manager_read().await?).await
}

/// Takes an issue that has no remedy, or needs none, off this till's list.
pub async fn acknowledge_issue(till: &Till, key: &str) -> Result<()> {
    let mut transaction = till.begin_manager_write().await?;
    mark_issue_acknowledged(&mut transaction, &text::truncate_for_display(key)).await?;
    transaction.emit_after_commit([Event::Books]);
    transaction.commit().await
}
