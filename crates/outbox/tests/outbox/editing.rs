//! The host's changes to the queue: collapse, retry and supersede. None removes an entry that the server may have.

use roshid_outbox::lists::{self, EntryList};
use roshid_outbox::queue;

use crate::notes::App;

async fn collapse_notes(app: &App, notes: &[String]) -> Vec<i64> {
    let mut items = queue::collapse_entries(&mut *app.acquire_connection().await, notes).await.unwrap();
    items.sort_unstable();
    items
}

async fn supersede_note(app: &App, item: i64, successor: i64) -> bool {
    queue::supersede_entry(&mut *app.acquire_connection().await, item, successor).await.unwrap()
}

#[tokio::test]
async fn only_entries_that_were_never_transmitted_collapse() {
    let app = App::start().await;
    let notes = app.write_notes(20).await;
    app.set_request_filter(|_| Some(429));
    app.drain().await;
    assert_eq!(collapse_notes(&app, &notes).await, [17, 18, 19, 20]);
}

#[tokio::test]
async fn entries_of_a_batch_that_was_halved_do_not_collapse() {
    let app = App::start().await;
    let notes = app.write_notes(20).await;
    app.set_request_filter(|notes| Some(if notes.len() > 8 { 504 } else { 429 }));
    app.drain().await;
    assert_eq!(collapse_notes(&app, &notes).await, [17, 18, 19, 20]);
}

#[tokio::test]
async fn a_failed_entry_is_sent_again_only_when_a_person_retries_it() {
    let app = App::start().await;
    let item = app.write_note("INVALID").await;
    assert!(!queue::retry_entry(&mut *app.acquire_connection().await, item).await.unwrap(), "it has not failed yet");
    app.drain().await;
    app.drain().await;
    assert_eq!(app.lock_server().requests.len(), 1);
    assert!(queue::retry_entry(&mut *app.acquire_connection().await, item).await.unwrap());
    assert_eq!(app.list_entries().await[0].list, EntryList::Waiting);
    app.drain().await;
    assert_eq!(app.lock_server().requests.len(), 2);
}

#[tokio::test]
async fn a_blocked_entry_cannot_be_superseded() {
    let app = App::start().await;
    let blocked = app.write_note("QUOTA").await;
    app.drain().await;
    assert!(!supersede_note(&app, blocked, app.write_note("valid").await).await);
    app.drain().await;
    assert_eq!(app.list_entries().await[0].item, blocked);
}

#[tokio::test]
async fn a_chain_of_superseded_entries_is_removed_only_when_the_last_is_acknowledged() {
    let app = App::start().await;
    let mut failed = app.write_note("INVALID").await;
    for successor in ["INVALID_AGAIN", "valid"] {
        app.drain().await;
        let successor = app.write_note(successor).await;
        assert!(supersede_note(&app, failed, successor).await);
        failed = successor;
    }
    let row_count = sqlx::query_scalar("SELECT count(*) FROM outbox").fetch_one(&app.db).await;
    assert_eq!((row_count.ok(), app.list_entries().await.len()), (Some(3), 1));
    app.drain().await;
    assert!(lists::is_empty(&mut *app.acquire_connection().await).await.unwrap());
}
