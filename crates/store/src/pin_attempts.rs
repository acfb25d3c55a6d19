//! Failed attempts at a PIN or at the recovery code. They are on disk, so that a restart does not reset the throttle.

use roshid_domain::Millis;
use sqlx::FromRow;

use crate::error::Result;
use crate::store::Store;
use crate::transaction::WriteTransaction;

#[derive(Debug, Clone, Copy, Default, FromRow)]
pub struct FailedAttempts {
    #[sqlx(rename = "failures")]
    pub count: i64,
    /// The wall time of the last one.
    pub at: Millis,
}

/// If the clock was put back, the last failure is redated to `now`.
pub async fn get_attempts(transaction: &mut WriteTransaction<'_>, subject: i64, now: Millis) -> Result<FailedAttempts> {
    let update = sqlx::query_as("UPDATE pin_attempts SET at = min(at, ?) WHERE subject = ? RETURNING failures, at");
    Ok(update.bind(now).bind(subject).fetch_optional(transaction.connection()).await?.unwrap_or_default())
}

pub async fn set_attempts(
    transaction: &mut WriteTransaction<'_>,
    subject: i64,
    attempts: FailedAttempts,
) -> Result<()> {
    write_attempts(transaction.connection(), subject, attempts).await
}

/// Like `set_attempts`, in a statement of its own.
pub async fn save_attempts(store: &Store, subject: i64, attempts: FailedAttempts) -> Result<()> {
    write_attempts(&mut *store.database.writer.acquire().await?, subject, attempts).await
}

async fn write_attempts(connection: &mut sqlx::SqliteConnection, subject: i64, attempts: FailedAttempts) -> Result<()> {
    let replace = sqlx::query("REPLACE INTO pin_attempts VALUES (?, ?, ?)").bind(subject);
    replace.bind(attempts.count).bind(attempts.at).execute(connection).await?;
    Ok(())
}
