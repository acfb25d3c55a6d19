//! The salvage reader against files that SQLite itself wrote.

#![cfg(test)]

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use roshid_domain::Digest;
use roshid_store::files::append_suffix;
use roshid_store::salvage::{RawDatabase, RecordLayout, Value, insert_rows};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

const PAGE_SIZE: usize = 4096;
const SCHEMA: &str = "
    CREATE TABLE records (seq INTEGER PRIMARY KEY, uuid BLOB, digest BLOB, entity INTEGER, bytes BLOB);
    CREATE TABLE keys (key TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE numbers (id INTEGER PRIMARY KEY, number);";

async fn create_database() -> (TempDir, PathBuf, SqliteConnection) {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("till.db");
    let options = SqliteConnectOptions::new().filename(&path).create_if_missing(true);
    let mut db = SqliteConnection::connect_with(&options.journal_mode(SqliteJournalMode::Wal)).await.unwrap();
    sqlx::raw_sql(SCHEMA).execute(&mut db).await.unwrap();
    (directory, path, db)
}

/// Lengths from 20 bytes to three pages, so that every case of the overflow rule occurs.
fn build_records(count: usize) -> Vec<Vec<u8>> {
    (0..count).map(|index| format!(r#"{{"uuid":"{index}","a":"{}"}}"#, "x".repeat(index * 61)).into()).collect()
}

async fn insert_records(db: &mut SqliteConnection, records: &[Vec<u8>]) {
    for bytes in records {
        let insert = sqlx::query("INSERT INTO records (uuid, digest, bytes) VALUES (zeroblob(16), ?, ?)");
        insert.bind(Digest::compute(bytes).0.to_vec()).bind(bytes).execute(&mut *db).await.unwrap();
    }
}

fn read_records(path: &Path) -> (Vec<Vec<u8>>, bool) {
    let mut database = RawDatabase::open(path, PAGE_SIZE).unwrap();
    let index = database.build_contains_predicate(RecordLayout::TILL, &mut |_, _| {});
    (index.locations.iter().map(|location| database.read_record(&index, location).unwrap()).collect(), index.is_intact)
}

#[tokio::test]
async fn records_are_read_in_order_from_the_write_ahead_log_and_from_the_file() {
    let ((_directory, path, mut db), records) = (create_database().await, build_records(200));
    insert_records(&mut db, &records).await;
    assert!(fs::metadata(append_suffix(&path, "-wal")).unwrap().len() > 0);
    assert_eq!(read_records(&path), (records.clone(), true));
    db.close().await.unwrap();
    assert_eq!(read_records(&path), (records, true));
}

#[tokio::test]
async fn an_uncommitted_transaction_yields_no_record() {
    let ((_directory, path, mut db), records) = (create_database().await, build_records(100));
    insert_records(&mut db, &records[..10]).await;
    let committed_length = fs::metadata(append_suffix(&path, "-wal")).unwrap().len();
    sqlx::raw_sql("PRAGMA cache_size = 5; BEGIN").execute(&mut db).await.unwrap();
    insert_records(&mut db, &records[10..]).await;
    assert!(fs::metadata(append_suffix(&path, "-wal")).unwrap().len() > committed_length);
    assert_eq!(read_records(&path).0, records[..10]);
}

#[tokio::test]
async fn a_zeroed_page_costs_only_the_records_that_were_stored_in_it() {
    let ((_directory, path, mut db), records) = (create_database().await, build_records(60));
    insert_records(&mut db, &records).await;
    db.close().await.unwrap();
    let original = fs::read(&path).unwrap();
    for (page_index, page) in original.chunks(PAGE_SIZE).enumerate() {
        let mut damaged = original.clone();
        damaged[page_index * PAGE_SIZE..][..PAGE_SIZE].fill(0);
        fs::write(&path, damaged).unwrap();
        let found: HashSet<Vec<u8>> = read_records(&path).0.into_iter().collect();
        let is_in_page = |record: &&Vec<u8>| memchr::memmem::find(page, record).is_some();
        assert!(records.iter().filter(|record| !is_in_page(record)).all(|record| found.contains(record)));
        assert!(found.iter().all(|record| records.contains(record)));
    }
}

#[tokio::test]
async fn random_damage_never_panics_and_never_yields_a_changed_record() {
    let ((_directory, path, mut db), records) = (create_database().await, build_records(6));
    insert_records(&mut db, &records).await;
    db.close().await.unwrap();
    let original = fs::read(&path).unwrap();
    for seed in 0..300_u32 {
        let mut damaged = original.clone();
        for [page, offset, value, _] in Digest::compute(&seed.to_le_bytes()).0.as_chunks().0 {
            // The structure of a page is in its first and last bytes.
            let position = usize::from(*page) * PAGE_SIZE + PAGE_SIZE + usize::from(*offset) - 128;
            damaged[position % original.len()] = *value;
        }
        fs::write(&path, damaged).unwrap();
        assert!(read_records(&path).0.iter().all(|record| records.contains(record)), "seed {seed}");
    }
}

#[tokio::test]
async fn tables_with_and_without_rowids_are_copied_value_for_value() {
    let (_directory, path, mut db) = create_database().await;
    let integers = [0, 1, -1, 127, -129, 40_000, -9_000_000, 1 << 40, i64::MIN, i64::MAX];
    for integer in integers {
        sqlx::query("INSERT INTO numbers VALUES (?1, ?1)").bind(integer).execute(&mut db).await.unwrap();
    }
    let keys: Vec<String> = (0..80).map(|index| format!("{index:02}{}", "চ".repeat(index * 20))).collect();
    for key in &keys {
        sqlx::query("INSERT INTO keys VALUES (?)").bind(key).execute(&mut db).await.unwrap();
    }
    let mut source = RawDatabase::open(&path, PAGE_SIZE).unwrap();
    assert_eq!(source.read_whole_table("absent"), None);
    assert_eq!(source.read_whole_table("numbers").unwrap()[0].values, [Value::Null, Value::Integer(i64::MIN)]);

    let (_copy_directory, _, mut copy) = create_database().await;
    for table in ["numbers", "keys"] {
        insert_rows(&mut copy, table, &source.read_whole_table(table).unwrap()).await.unwrap();
    }
    let matching_rows = sqlx::query_scalar("SELECT count(*) FROM numbers WHERE id = number").fetch_one(&mut copy).await;
    assert_eq!(matching_rows.ok(), Some(integers.len() as i64));
    assert_eq!(sqlx::query_scalar("SELECT key FROM keys ORDER BY key").fetch_all(&mut copy).await.ok(), Some(keys));
}
