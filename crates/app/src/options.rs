//! How a host runs the app.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use roshid_outbox::{Environment, SystemEnvironment};

#[derive(Clone)]
pub struct Options {
    /// Whether to sync, serve other tills and make backups by itself. A one-shot command does none of that.
    pub background: bool,
    /// Where other tills are served once the owner allows it. On a loopback address, mDNS is off.
    pub share_address: IpAddr,
    /// Whether damage that is found while opening starts a recovery. A restore is about to run its own.
    pub recovers_on_open: bool,
    pub environment: Arc<dyn Environment>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            background: true,
            share_address: Ipv4Addr::UNSPECIFIED.into(),
            recovers_on_open: true,
            environment: Arc::new(SystemEnvironment),
        }
    }
}
