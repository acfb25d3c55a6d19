//! Passes damage that background work has met to whoever can repair it.

use std::sync::Mutex;

use roshid_domain::ErrorCode;
use roshid_store::Error;
use roshid_store::lock::lock_mutex;
use tokio::sync::Notify;

#[derive(Default)]
pub(crate) struct DamageSignal {
    code: Mutex<Option<ErrorCode>>,
    notify: Notify,
}

impl DamageSignal {
    /// An `error` that is not damage is ignored.
    pub fn report_error(&self, error: &Error) {
        if error.is_damage() {
            *lock_mutex(&self.code) = Some(error.code);
            self.notify.notify_one();
        }
    }

    pub async fn wait_for_damage(&self) -> ErrorCode {
        self.notify.notified().await;
        lock_mutex(&self.code).take().unwrap_or(ErrorCode::DatabaseDamaged)
    }
}
