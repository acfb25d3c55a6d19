//! Sending a job over the transport that a `Connection` selects.

use std::io;
use std::path::Path;

use roshid_domain::{ErrorCode, Result, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{device, network, queue};

/// The transport and address of a printer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Connection {
    /// A name or an IP address, with a port if it is not 9100.
    Network { address: String },
    /// A character device such as `/dev/usb/lp0`, or on Windows a port such as `COM3`.
    Device { path: String },
    /// A printer installed in CUPS or in Windows.
    Queue { name: String },
}

/// Sends `bytes` over `connection`. Success means that they were accepted, not that they were printed.
pub fn send_job(connection: &Connection, bytes: &[u8]) -> Result<()> {
    let (target, result) = match connection {
        Connection::Network { address } => (address, network::submit_job(address.trim(), bytes)),
        Connection::Device { path } => (path, device::submit_job(Path::new(path), bytes)),
        // An empty name would select the system's default printer.
        Connection::Queue { name } if name.trim().is_empty() => {
            (name, Err(io::Error::other("the print queue name is empty")))
        }
        Connection::Queue { name } => (name, queue::submit_job(name, bytes)),
    };
    let target = text::truncate_for_display(target);
    result.map_err(|error| ErrorCode::Printer.with_subject(&target, format!("cannot print to {target:?}: {error}")))
}

/// The names of the installed printers; none if there is no print service.
pub fn list_print_queues() -> Vec<String> {
    queue::list_queues().unwrap_or_default()
}
