//! Advisory locks between processes. The system releases a lock when its process ends, however it ends.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

const POLL_INTERVAL: Duration = Duration::from_millis(25);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LockMode {
    Shared,
    Exclusive,
}

/// Held until it is dropped.
#[derive(Debug)]
pub struct FileLock(File);

impl FileLock {
    /// Waits for as long as another holder excludes this one. The file is created if it does not exist.
    pub async fn acquire(path: &Path, mode: LockMode) -> io::Result<Self> {
        loop {
            if let Some(lock) = Self::acquire_within(path, mode, Duration::from_secs(60)).await? {
                return Ok(lock);
            }
        }
    }

    /// `None` if another holder still excludes this one after `timeout`.
    pub async fn acquire_within(path: &Path, mode: LockMode, timeout: Duration) -> io::Result<Option<Self>> {
        let file = File::options().create(true).read(true).write(true).truncate(false).open(path)?;
        let deadline = Instant::now() + timeout;
        loop {
            let attempt = match mode {
                LockMode::Shared => file.try_lock_shared(),
                LockMode::Exclusive => file.try_lock(),
            };
            match attempt {
                Ok(()) => return Ok(Some(Self(file))),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(None),
                Err(TryLockError::WouldBlock) => tokio::time::sleep(POLL_INTERVAL).await,
            }
        }
    }
}

impl Drop for FileLock {
    /// A child process that is being spawned holds a copy of the descriptor, so closing alone may not release it.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// For a mutex over plain data that is valid at every step, so that a poisoned one is still usable.
pub fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
