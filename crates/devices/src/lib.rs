//! Receipt printers and cash drawers, connected by TCP, a local port or a print queue. Every call is blocking.

mod connection;
mod device;
mod network;
mod printer;
mod queue;
mod stall;

pub use crate::connection::{Connection, list_print_queues, send_job};
pub use crate::printer::Printer;
