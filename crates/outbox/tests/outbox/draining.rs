//! Draining: order, batch sizes, and distinguishing a poison entry from a server outage.

use roshid_outbox::lists::EntryList;

use crate::notes::App;

fn reject_poison_requests(notes: &[String]) -> Option<u16> {
    notes.iter().any(|note| note == "poison").then_some(500)
}

#[tokio::test]
async fn a_backlog_arrives_once_and_in_order_and_the_host_records_each_id() {
    let app = App::start().await;
    let notes = app.write_notes(33).await;
    assert_eq!(app.drain().await.synced_count, 33);
    assert_eq!(app.drain().await.synced_count, 0);
    assert_eq!(app.lock_server().stored_notes, notes);
    assert_eq!(app.lock_server().requests.iter().map(Vec::len).collect::<Vec<_>>(), [16, 16, 1]);
    let acknowledged_count = sqlx::query_scalar("SELECT count(*) FROM notes WHERE id = item").fetch_one(&app.db).await;
    assert_eq!(acknowledged_count.ok(), Some(33));
}

#[tokio::test]
async fn a_batch_respects_the_byte_limit_and_a_larger_entry_is_sent_alone() {
    let app = App::start().await;
    for size in [400, 400, 400, 2000, 10] {
        app.write_note(&"a".repeat(size)).await;
    }
    app.drain().await;
    assert_eq!(app.lock_server().requests.iter().map(Vec::len).collect::<Vec<_>>(), [2, 1, 1, 1]);
}

#[tokio::test]
async fn failed_and_blocked_entries_delay_no_other_entry() {
    let app = App::start().await;
    for note in ["one", "INVALID", "QUOTA", "two"] {
        app.write_note(note).await;
    }
    assert_eq!(app.drain().await.error, None);
    assert_eq!(app.lock_server().stored_notes, ["one", "two"]);
    let remaining: Vec<_> = app.list_entries().await.into_iter().map(|entry| (entry.list, entry.code)).collect();
    assert_eq!(remaining, [(EntryList::Failed, Some("INVALID".into())), (EntryList::Blocked, Some("QUOTA".into()))]);
}

#[tokio::test]
async fn a_blocked_entry_is_probed_once_a_minute_even_if_the_clock_moves_backward() {
    let app = App::start().await;
    app.write_note("QUOTA").await;
    let mut probe_counts = Vec::new();
    for seconds in [0, 59, 1, -86_400, 1] {
        app.drain_after(seconds).await;
        probe_counts.push(app.lock_server().requests.len());
    }
    assert_eq!(probe_counts, [1, 1, 2, 3, 3]);
}

#[tokio::test]
async fn an_outage_costs_few_requests_and_counts_against_no_entry() {
    let app = App::start().await;
    let notes = app.write_notes(60).await;
    app.set_request_filter(|_| Some(503));
    for _ in 0..10 {
        let error = app.drain().await.error.unwrap();
        assert_eq!((error.cause.code.as_str(), error.is_blocking), ("SERVER_ERROR", false));
    }
    assert!(app.lock_server().requests.len() <= 4 + 10 * 4);
    assert!(app.list_entries().await.iter().all(|entry| entry.list == EntryList::Waiting && !entry.stuck));
    app.set_request_filter(|_| None);
    app.drain_after(0).await;
    assert_eq!(app.lock_server().stored_notes, notes);
}

#[tokio::test]
async fn many_poison_entries_at_the_head_delay_no_other() {
    let app = App::start().await;
    app.set_request_filter(reject_poison_requests);
    for _ in 0..5 {
        app.write_note("poison").await;
    }
    app.write_notes(20).await;
    app.drain().await;
    assert_eq!((app.list_entries().await.len(), app.lock_server().stored_notes.len()), (5, 20));
}

#[tokio::test]
async fn a_poison_entry_backs_off_exponentially() {
    let app = App::start().await;
    app.set_request_filter(reject_poison_requests);
    app.write_note("poison").await;
    app.write_note("valid").await;
    app.drain().await;
    let mut attempt_seconds = Vec::new();
    for second in 1..=16 {
        app.lock_server().requests.clear();
        app.drain_after(1).await;
        attempt_seconds.extend((!app.lock_server().requests.is_empty()).then_some(second));
    }
    assert_eq!(attempt_seconds, [1, 3, 7, 15]);
    assert!(!app.list_entries().await[0].stuck, "no other entry was delivered, so the errors may be an outage");
}

#[tokio::test]
async fn an_entry_is_stuck_after_five_errors_with_other_deliveries_in_between() {
    let app = App::start().await;
    app.set_request_filter(reject_poison_requests);
    app.write_note("poison").await;
    let mut stuck = Vec::new();
    for _ in 0..5 {
        app.write_note("valid").await;
        app.drain_after(0).await;
        app.drain_after(60).await;
        stuck.push(app.list_entries().await[0].stuck);
    }
    assert_eq!(stuck, [false, false, false, false, true]);
    app.set_request_filter(|_| None);
    assert_eq!(app.drain_after(60).await.synced_count, 1);
}

#[tokio::test]
async fn the_background_drain_sends_what_is_written_and_notifies_its_subscribers() {
    let app = App::start().await;
    let mut changes = app.outbox.signal().subscribe();
    let write_and_wait = async {
        app.write_note("hello").await;
        while !app.list_entries().await.is_empty() {
            changes.changed().await.unwrap();
        }
    };
    tokio::select! {
        never = app.outbox.run_drain_loop(&app.http) => match never {},
        () = write_and_wait => assert_eq!(app.lock_server().stored_notes, ["hello"]),
    }
}
