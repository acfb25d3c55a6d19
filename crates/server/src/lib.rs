//! Accounts and one log for each shop, on SQLite or PostgreSQL. docs/protocol.md describes what it serves.
//!
//! A module uses only those in the rows below its own.
//!
//! | Module | Job |
//! | --- | --- |
//! | `server` | `Server`, the public handle, which only delegates |
//! | `http` | routes, request and response bodies, the listener |
//! | `admin`, `status` | an operator's commands on shops; tills' status reports |
//! | `backup`, `rebuild` | copying a SQLite file; building a new one from damaged ones |
//! | `log` | appending, serving, verifying and repairing records |
//! | `access` | accounts, tills, tokens and pairing |
//! | `context` | the state that requests share |
//! | `shop`, `certificate` | a shop's row; the self-signed certificate |
//! | `notifier`, `metrics` | waking long polls; Prometheus metrics |
//! | `database`, `memory`, `tls`, `options` | connections to either database; the memory budget; TLS; settings |
//! | `api_error` | errors for a till |
//! | `error`, `clock` | errors for an operator; the source of time |

mod access;
mod admin;
mod api_error;
mod backup;
mod certificate;
mod clock;
mod context;
mod database;
mod error;
mod http;
mod log;
mod memory;
mod metrics;
mod notifier;
mod options;
mod rebuild;
mod server;
mod shop;
mod status;
mod tls;

pub use crate::access::LocalEnrollment;
pub use crate::admin::{PolicyChange, ShopStatistics};
pub use crate::clock::Clock;
pub use crate::error::{Error, Result};
pub use crate::http::get_openapi_document;
pub use crate::log::VerifyReport;
pub use crate::options::Options;
pub use crate::rebuild::{RebuildReport, rebuild_database};
pub use crate::server::Server;
pub use crate::tls::Tls;
