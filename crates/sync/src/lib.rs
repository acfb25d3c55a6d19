//! Keeping a store in step with its server: the outbox pushes, `pull` follows the log, and `status` reports the queue.
//!
//! Each module is functions over a [`SyncClient`]. `runner` syncs once, and `background` syncs until it is dropped.

pub mod address;
pub mod background;
mod client;
pub mod connector;
mod damage_signal;
pub mod enrollment;
mod page;
mod page_size;
pub mod pull;
mod push;
pub mod queue_totals;
pub mod repair;
mod requests;
pub mod runner;
pub mod status;
mod sync_error;
mod tls;

pub use crate::client::SyncClient;
pub use crate::sync_error::SyncError;
pub use crate::tls::CertificateTrust;
