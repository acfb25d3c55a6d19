//! Delays attempts after repeated failures. The count is in the database, so it holds across restarts and processes.

use roshid_domain::throttle::get_retry_after_seconds;
use roshid_domain::{Digest, Millis};

use crate::api_error::{ApiError, ApiResult};
use crate::database::DatabaseConnection;
use crate::error::Result;

/// Allows 90 attempts a day, and never locks an owner out for long.
const MAX_DELAY: Millis = 16 * 60 * 1000;
/// A count is deleted a day after its last failure, which also bounds the table.
const RETENTION: Millis = 24 * 60 * 60 * 1000;

/// The subject of the attempts. It is hashed, since people type passwords into the login field.
pub struct Throttle(Digest);

impl Throttle {
    pub fn for_login(login: &str) -> Self {
        Self(Digest::compute(format!("login {login}").as_bytes()))
    }

    pub fn for_pairing() -> Self {
        Self(Digest::compute(b"pairing"))
    }

    /// Blocks other transactions that lock this throttle, until this one ends.
    pub async fn lock(&self, connection: &mut DatabaseConnection, now: Millis) -> Result<()> {
        let sql = "INSERT INTO throttles (subject, failure_count, failed_at) VALUES ($1, 0, $2)
                   ON CONFLICT (subject) DO UPDATE SET failure_count = throttles.failure_count";
        connection.execute(sql, &[&self.0, &now]).await?;
        Ok(())
    }

    pub async fn ensure_allowed(&self, connection: &mut DatabaseConnection, now: Millis) -> ApiResult<()> {
        let row = connection
            .fetch_optional("SELECT failure_count, failed_at FROM throttles WHERE subject = $1", &[&self.0])
            .await?;
        let Some((failure_count, failed_at)): Option<(i64, Millis)> = row else { return Ok(()) };
        // The absolute value, so that setting the clock back does not lengthen the delay.
        let elapsed = (now - failed_at).abs();
        match get_retry_after_seconds(failure_count, elapsed, MAX_DELAY) {
            Some(seconds) => Err(ApiError::throttled(seconds)),
            None => Ok(()),
        }
    }

    pub async fn count_failure(&self, connection: &mut DatabaseConnection, now: Millis) -> Result<()> {
        connection.execute("DELETE FROM throttles WHERE failed_at < $1", &[&(now - RETENTION)]).await?;
        let sql = "INSERT INTO throttles (subject, failure_count, failed_at) VALUES ($1, 1, $2)
                   ON CONFLICT (subject) DO UPDATE
                   SET failure_count = throttles.failure_count + 1, failed_at = excluded.failed_at";
        connection.execute(sql, &[&self.0, &now]).await?;
        Ok(())
    }

    pub async fn clear(&self, connection: &mut DatabaseConnection) -> Result<()> {
        connection.execute("DELETE FROM throttles WHERE subject = $1", &[&self.0]).await?;
        Ok(())
    }
}
