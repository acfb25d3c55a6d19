//! A durable queue, in the host's own SQLite database, that delivers each entry over HTTP exactly once.
//!
//! The host stores an entry's bytes and calls [`queue::push_entries`] in the same transaction. An [`Outbox`] sends
//! entries under their idempotency keys until the server responds with an acknowledgement that names the key and the
//! SHA-256 of the bytes. Nothing else removes an entry that the server may have received.
//!
//! Entries are opaque to this crate: the [`Host`] supplies their bytes, routes and blocking error codes.

mod attempts;
pub mod backoff;
mod batch;
pub mod classify;
mod drain;
mod environment;
mod error;
mod host;
pub mod lists;
mod migrations;
mod outbox;
pub mod queue;
pub mod rows;
mod signal;
pub mod transport;

pub use crate::drain::{BackoffPolicy, DrainError, DrainReport};
pub use crate::environment::{Clock, Environment, RandomSource, SystemEnvironment};
pub use crate::error::Error;
pub use crate::host::{Delivery, Host, Protocol};
pub use crate::migrations::run_migrations;
pub use crate::outbox::Outbox;
pub use crate::signal::QueueSignal;
