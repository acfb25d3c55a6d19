//! Reads and damages a server's storage directly, bypassing the server.

use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, SqliteConnection};

const PAGE_BYTES: usize = 8192;

async fn connect_sqlite(path: impl AsRef<Path>) -> SqliteConnection {
    SqliteConnectOptions::new().filename(path).connect().await.unwrap()
}

pub async fn execute_sql(database: &str, sql: &str) {
    let sql = sqlx::raw_sql(AssertSqlSafe(sql.to_owned()));
    if database.contains("://") {
        sql.execute(&mut PgConnection::connect(database).await.unwrap()).await.unwrap();
    } else {
        let mut connection = connect_sqlite(database).await;
        sql.execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    }
}

/// The first column of each row, which is a blob.
pub async fn query_blobs(database: &str, sql: &str) -> Vec<Vec<u8>> {
    let sql = AssertSqlSafe(sql.to_owned());
    if database.contains("://") {
        return sqlx::query_scalar(sql).fetch_all(&mut PgConnection::connect(database).await.unwrap()).await.unwrap();
    }
    let mut connection = connect_sqlite(database).await;
    let blobs = sqlx::query_scalar(sql).fetch_all(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    blobs
}

/// `bytes` as a SQL literal for `database`.
pub fn format_blob(database: &str, bytes: &[u8]) -> String {
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    if database.contains("://") { format!("'\\x{hex}'") } else { format!("x'{hex}'") }
}

/// Sets a blob column of the record with log id `id`.
pub async fn set_column(database: &str, id: i64, column: &str, value: &[u8]) {
    let value = format_blob(database, value);
    execute_sql(database, &format!("UPDATE records SET {column} = {value} WHERE id = {id}")).await;
}

/// A sale of 70.00 with one byte changed, so that its line says 30.00.
pub fn change_price(bytes: &[u8]) -> Vec<u8> {
    let changed = str::from_utf8(bytes).unwrap().replacen(r#""price":7000"#, r#""price":3000"#, 1).into_bytes();
    assert_ne!(changed, bytes);
    changed
}

/// Changes too many bytes for any correction, and leaves a valid sale of 30.00.
pub fn change_all_amounts(bytes: &[u8]) -> Vec<u8> {
    let changed = str::from_utf8(bytes).unwrap().replace(":7000", ":3000").into_bytes();
    assert_ne!(changed, bytes);
    changed
}

/// Leaves the main file with everything that is committed.
pub async fn checkpoint_wal(database: &str) {
    execute_sql(database, "PRAGMA wal_checkpoint(TRUNCATE)").await;
}

/// Overwrites the root page of a table or an index.
pub async fn destroy_root_page(database: &str, name: &str) {
    let mut connection = connect_sqlite(database).await;
    let query = sqlx::query_scalar("SELECT rootpage FROM sqlite_schema WHERE name = ?").bind(name);
    let number: u32 = query.fetch_one(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    overwrite_file(database, (number as usize - 1) * PAGE_BYTES, &[0xee; PAGE_BYTES]);
}

/// Overwrites every page that has a copy of `bytes`.
pub fn destroy_pages_with(database: &str, bytes: &[u8]) {
    for offset in find_in_file(database, bytes) {
        overwrite_file(database, offset / PAGE_BYTES * PAGE_BYTES, &[0xee; PAGE_BYTES]);
    }
}

pub fn find_in_file(path: &str, bytes: &[u8]) -> Vec<usize> {
    let file = std::fs::read(path).unwrap();
    let starts = (0..file.len()).filter(|offset| file[*offset] == bytes[0]);
    starts.filter(|offset| file[*offset..].starts_with(bytes)).collect()
}

pub fn overwrite_file(path: &str, offset: usize, bytes: &[u8]) {
    use std::io::{Seek, SeekFrom, Write};
    let mut file = std::fs::File::options().write(true).open(path).unwrap();
    file.seek(SeekFrom::Start(offset as u64)).unwrap();
    file.write_all(bytes).unwrap();
}

/// Reverses migration 0003, on either database.
pub async fn downgrade_to_schema_2(database: &str) {
    let sql = "ALTER TABLE shops RENAME COLUMN access_version TO access;
               ALTER TABLE shops RENAME COLUMN sale_count TO sales;
               ALTER TABLE shops RENAME COLUMN sales_total TO total;
               ALTER TABLE shops RENAME COLUMN month_sale_count TO month_sales;
               ALTER TABLE tills RENAME COLUMN status_report TO queue;
               ALTER TABLE till_codes RENAME TO letters;
               ALTER TABLE invitations RENAME COLUMN expires_at TO expires;
               ALTER TABLE invitations RENAME COLUMN failure_count TO wrong_tries;
               ALTER TABLE throttles RENAME COLUMN failure_count TO failures;
               ALTER TABLE voided_records RENAME TO resolved;
               ALTER TABLE quarantine RENAME COLUMN is_void_pending TO is_undo_pending;
               UPDATE stock_levels SET quantity = quantity - counted;
               ALTER TABLE stock_levels RENAME COLUMN is_tracked TO tracked;
               ALTER TABLE stock_levels RENAME COLUMN last_moved_at TO moved_at;
               ALTER TABLE stock_levels RENAME COLUMN quantity TO moved;
               ALTER TABLE stock_levels RENAME TO shelves;
               DELETE FROM _sqlx_migrations WHERE version > 2";
    execute_sql(database, sql).await;
}
