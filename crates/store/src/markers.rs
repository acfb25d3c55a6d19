//! What this till remembers and does not sync: which records it has printed, and which data issues were acknowledged.

use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::error::Result;
use crate::transaction::WriteTransaction;

pub async fn is_printed(connection: &mut SqliteConnection, uuid: Uuid) -> Result<bool> {
    Ok(sqlx::query("SELECT 1 FROM printed_records WHERE uuid = ?")
        .bind(uuid)
        .fetch_optional(connection)
        .await?
        .is_some())
}

pub async fn mark_printed(transaction: &mut WriteTransaction<'_>, uuid: Uuid) -> Result<()> {
    sqlx::query("INSERT OR IGNORE INTO printed_records VALUES (?)")
        .bind(uuid)
        .execute(transaction.connection())
        .await?;
    Ok(())
}

pub async fn mark_issue_acknowledged(transaction: &mut WriteTransaction<'_>, key: &str) -> Result<()> {
    sqlx::query("INSERT OR IGNORE INTO acknowledged_issues VALUES (?)")
        .bind(key)
        .execute(transaction.connection())
        .await?;
    Ok(())
}
