//! Damaging a closed SQLite database the way a failing disk would, and finding what is still readable in it.

use std::collections::HashSet;
use std::fs;
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;

use roshid_domain::Digest;
use roshid_store::files::list_directory;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use uuid::Uuid;

pub async fn connect(database: &Path) -> SqliteConnection {
    SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(database)).await.expect("the database opens")
}

pub fn overwrite_bytes(file: &Path, offset: u64, bytes: &[u8]) {
    let mut file = fs::File::options().write(true).open(file).expect("the file opens");
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes)).expect("the file is written");
}

/// Zeroes the leaf page of a table or index at `position`, from 0 for the first to 1 for the last. Returns the bytes
/// that it held.
pub async fn zero_page(database: &Path, table: &str, position: f64) -> Vec<u8> {
    let mut db = connect(database).await;
    sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut db).await.expect("a checkpoint");
    let select =
        sqlx::query_as("SELECT pgoffset, pgsize FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY path");
    let pages: Vec<(u32, u32)> = select.bind(table).fetch_all(&mut db).await.expect("the table's pages");
    db.close().await.expect("the database closes");
    let (offset, size) = pages[((pages.len() - 1) as f64 * position).round() as usize];
    let page = fs::read(database).expect("the database")[offset as usize..][..size as usize].to_vec();
    overwrite_bytes(database, offset.into(), &vec![0; size as usize]);
    page
}

/// Replaces `from` with `to` in the bytes of the last record that holds it, and leaves its digest as it was.
pub async fn change_record(database: &Path, from: &str, to: &str) {
    let mut db = connect(database).await;
    let update = "UPDATE records SET bytes = CAST(replace(CAST(bytes AS TEXT), ?1, ?2) AS BLOB)
                  WHERE rowid = (SELECT max(rowid) FROM records WHERE instr(CAST(bytes AS TEXT), ?1))";
    let result = sqlx::query(update).bind(from).bind(to).execute(&mut db).await.expect("the update");
    assert_eq!(result.rows_affected(), 1, "no record holds {from}");
    db.close().await.expect("the database closes");
}

/// Every record under `path`, zips included, whose JSON is complete and is preceded by its own SHA-256. It searches raw
/// bytes, and shares no code with the product's reader.
pub fn find_readable_records(path: &Path) -> HashSet<(Uuid, Digest)> {
    if path.is_dir() {
        return list_directory(path).iter().flat_map(|child| find_readable_records(child)).collect();
    }
    let bytes = fs::read(path).unwrap_or_default();
    let zip =
        path.extension().filter(|extension| *extension == "zip").map(|_| zip::ZipArchive::new(Cursor::new(&bytes)));
    let Some(Ok(mut zip)) = zip else { return find_records_in(&bytes) };
    let read_member = |index| {
        let mut member = Vec::new();
        zip.by_index(index).ok()?.read_to_end(&mut member).ok().map(|_| member)
    };
    (0..).map_while(read_member).flat_map(|member| find_records_in(&member)).collect()
}

pub fn find_records_in(bytes: &[u8]) -> HashSet<(Uuid, Digest)> {
    #[derive(serde::Deserialize)]
    struct Identified {
        uuid: Uuid,
    }
    let read_record = |start: usize| {
        let mut stream = serde_json::Deserializer::from_slice(&bytes[start..]).into_iter::<Identified>();
        let uuid = stream.next()?.ok()?.uuid;
        let digest = Digest::compute(&bytes[start..start + stream.byte_offset()]);
        bytes[start.saturating_sub(64)..start].windows(32).any(|window| window == digest.0).then_some((uuid, digest))
    };
    memchr::memmem::find_iter(bytes, br#"{"uuid":""#).filter_map(read_record).collect()
}
