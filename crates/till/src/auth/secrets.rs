//! Hashing secrets, and verifying them under a throttle.

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use roshid_domain::throttle::get_retry_after_seconds;
use roshid_domain::{ErrorCode, Millis};
use roshid_store::lock::{FileLock, LockMode};
use roshid_store::pin_attempts::{self, FailedAttempts};
use roshid_store::{Result, Store, WriteTransaction};

/// At one attempt in this long, guessing a four-digit PIN takes weeks.
const MAX_DELAY_MILLIS: Millis = 15 * 60_000;

pub(super) struct Candidate {
    pub hash: String,
    /// Whether a match resets the failure count. A cashier's own PIN must not allow more guesses at the owner's.
    pub resets_failures: bool,
}

/// The index of the candidate that `secret` matches. An attempt counts against `subject`, on disk, until it has matched.
pub(super) async fn verify_secret(
    store: &Store,
    subject: i64,
    secret: String,
    candidates: Vec<Candidate>,
) -> Result<Option<usize>> {
    // Correct attempts that overlapped, in several processes, would count as failures together and be throttled.
    let _lock = FileLock::acquire(&store.path.with_extension("pin-lock"), LockMode::Exclusive).await?;
    let mut transaction = WriteTransaction::begin(store).await?;
    let now = store.environment.now();
    let previous = pin_attempts::get_attempts(&mut transaction, subject, now).await?;
    if let Some(seconds) = get_retry_after_seconds(previous.count, now - previous.at, MAX_DELAY_MILLIS) {
        transaction.commit().await?;
        return Err(ErrorCode::Throttled
            .with_subject(seconds, format!("too many wrong tries; wait {seconds} s"))
            .into());
    }
    pin_attempts::set_attempts(&mut transaction, subject, FailedAttempts { count: previous.count + 1, at: now })
        .await?;
    transaction.commit().await?;
    let finding = tokio::task::spawn_blocking(move || {
        let is_match = |hash: &str| Argon2::default().verify_password(secret.as_bytes(), hash).is_ok();
        candidates.into_iter().enumerate().find(|(_, candidate)| is_match(&candidate.hash))
    });
    let Some((index, candidate)) = finding.await? else { return Ok(None) };
    let count = if candidate.resets_failures { 0 } else { previous.count };
    pin_attempts::save_attempts(store, subject, FailedAttempts { count, ..previous }).await?;
    Ok(Some(index))
}

pub(crate) async fn hash_secret(store: &Store, secret: String) -> Result<String> {
    let salt = [(); 2].map(|()| store.environment.next_u64().to_le_bytes()).concat();
    let hashing = tokio::task::spawn_blocking(move || {
        Argon2::default().hash_password_with_salt(secret.as_bytes(), &salt).map(|hash| hash.to_string())
    });
    Ok(hashing.await?.map_err(|error| ErrorCode::Invalid.with_detail(error))?)
}
