//! Notifications between the queue's writers, the background loop and the queue's observers.

use tokio::sync::{Notify, watch};

#[derive(Default)]
pub struct QueueSignal {
    changed: watch::Sender<()>,
    pub(crate) pushed: Notify,
}

impl QueueSignal {
    /// The receiver wakes whenever the lists may have changed.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    /// Call after committing a change to the queue. It does not interrupt a backoff delay.
    pub fn notify_changed(&self) {
        self.notify_subscribers();
        self.pushed.notify_one();
    }

    /// Wakes the subscribers, but not the background loop.
    pub(crate) fn notify_subscribers(&self) {
        self.changed.send_replace(());
    }
}
