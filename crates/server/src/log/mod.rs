//! Each shop's log.
//!
//! A record is parsed (`incoming`), waits for a transaction (`queue`), is validated and numbered (`append`), updates
//! the shop's totals and `stock`, may void others (`voiding`), and is served to the other tills (`changes`, `pages`).
//!
//! Stored bytes are checked whenever they are read, and by `verify`. A mismatch goes to `diagnosis`, then to `repair`
//! and `quarantine`.

mod append;
mod changes;
mod diagnosis;
mod effects;
mod incoming;
mod pages;
mod quarantine;
mod queue;
mod redatings;
mod repair;
mod resends;
mod sender;
mod stock;
mod stock_replay;
mod stored;
mod verify;
mod voiding;

pub use self::append::{AppendMode, append_records};
pub use self::changes::{Page, poll_changes};
pub use self::incoming::IncomingRecord;
pub use self::quarantine::list_quarantined_ids;
pub use self::queue::{AppendQueue, Submission};
pub use self::sender::Sender;
pub use self::stock::StockProjection;
pub use self::stock_replay::build_stock_from_log;
pub use self::verify::{VerifyReport, verify_database, verify_records};
