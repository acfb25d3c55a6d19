//! The interface that an application implements to use the queue.

use sqlx::SqliteConnection;

use crate::classify::BlockingCodes;
use crate::error::Error;

/// The parameters of the protocol between the host and its server.
pub struct Protocol {
    pub batch_path: &'static str,
    /// The content type of a batch: lines of a key, a space and the entry's bytes.
    pub batch_type: &'static str,
    pub max_batch_entries: usize,
    pub max_batch_bytes: usize,
    /// The header that is set to `true` on entries that the server had acknowledged and then lost.
    pub resent_header: &'static str,
    pub codes: BlockingCodes,
}

/// An entry that the server has acknowledged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Delivery {
    pub item: i64,
    /// The id that the server assigned to the entry.
    pub id: i64,
    pub digest: [u8; 32],
}

pub trait Host: Send + Sync + 'static {
    const PROTOCOL: Protocol;

    /// The path to which a single entry of `kind` is posted.
    fn get_path(&self, kind: &str) -> String;

    /// The bytes of `items`, in the same order. They are immutable and contain no newline.
    fn read_bodies(&self, items: &[i64]) -> impl Future<Output = sqlx::Result<Vec<Vec<u8>>>> + Send;

    /// Called when a drain of the background loop fails. The drain is retried after a backoff delay.
    fn report_error(&self, error: Error) {
        tracing::error!(%error, "the queue could not be drained");
    }

    /// Called in the transaction that removes the entries of `deliveries`.
    fn record_deliveries(
        &self,
        db: &mut SqliteConnection,
        deliveries: &[Delivery],
    ) -> impl Future<Output = sqlx::Result<()>> + Send;
}
