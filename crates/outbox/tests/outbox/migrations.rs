//! Upgrading a queue that was created with the first schema.

use roshid_outbox::lists::{self, EntryFilter, EntryList, LastError};
use roshid_outbox::queue;
use sqlx::sqlite::SqlitePoolOptions;

#[tokio::test]
async fn an_upgrade_keeps_the_entries_the_last_error_and_the_column_order() {
    let pool = SqlitePoolOptions::new().max_connections(1).connect("sqlite::memory:").await.unwrap();
    let mut migrator = sqlx::migrate!();
    migrator.dangerous_set_table_name("outbox_migrations");
    migrator.run_to(1, &pool).await.unwrap();
    let insert = "INSERT INTO outbox (item, key, digest, size, kind, amount, route_key, resent, exposures, strikes)
                  VALUES (1, randomblob(16), zeroblob(32), 2, 'note', 30, 'a', 0, 5, 5),
                         (2, randomblob(16), zeroblob(32), 2, 'note', 12, 'a', 0, 0, 0);
                  INSERT INTO outbox_trouble (only, blocks, code, detail, next_try)
                  VALUES (1, 1, 'CLOSED', '403', 9000)";
    sqlx::query(insert).execute(&pool).await.unwrap();

    roshid_outbox::run_migrations(&pool).await.unwrap();

    let db = &mut *pool.acquire().await.unwrap();
    let columns = sqlx::query_scalar("SELECT group_concat(name, ' ' ORDER BY cid) FROM pragma_table_info('outbox')");
    let columns: String = columns.fetch_one(&mut *db).await.unwrap();
    let expected_columns = "item key digest size kind amount route_key resent state superseded_by attempts \
                            transmission_count error_count not_before code detail subject";
    assert_eq!(columns, expected_columns);
    let expected_error =
        LastError { is_blocking: true, code: "CLOSED".into(), detail: "403".into(), next_attempt_at: Some(9000) };
    assert_eq!(lists::get_last_error(db).await.unwrap(), Some(expected_error));
    let entries = lists::list_entries(db, &EntryFilter::default()).await.unwrap();
    let states: Vec<_> = entries.iter().map(|entry| (entry.list, entry.stuck)).collect();
    assert_eq!(states, [(EntryList::Blocked, true), (EntryList::Blocked, false)]);
    let groups = lists::list_groups(db).await.unwrap();
    let totals: Vec<_> = groups.iter().map(|group| (group.entry_count, group.stuck_count, group.amount)).collect();
    assert_eq!(totals, [(2, 1, 42)]);
    assert_eq!(queue::collapse_entries(db, &["a".into()]).await.unwrap(), [2]);
}
