//! The till and its embedded server behind one set of commands. The window and `roshid-cli` are thin hosts of it.
//!
//! [`open_app`] returns an [`App`], and [`run_command`] runs what a screen sends. The other modules are what a till
//! cannot do by itself, because it involves the embedded server, the backups, or closing and reopening the data.

mod app;
mod background;
pub mod backups;
pub mod bundles;
mod commands;
pub mod demo;
pub mod device_settings;
mod discovery;
mod embedded_server;
mod events;
pub mod logging;
mod open_data;
mod options;
pub mod recovery;
pub mod recovery_code;
pub mod repair;
mod session;
pub mod setup;
mod startup;
#[cfg(test)]
mod typescript;
mod verification;

pub use roshid_store::files::write_durably;
pub use roshid_till::Event;
pub use roshid_till::files::Download;

pub use crate::app::App;
pub use crate::commands::{list_command_names, run_command};
pub use crate::events::receive_events;
pub use crate::options::Options;
pub use crate::startup::open_app;
pub use crate::verification::Verification;
