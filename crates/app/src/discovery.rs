//! Finding the main computer on the shop's network, by mDNS. An announcement is only a hint: the certificate decides.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::time::Duration;

use mdns_sd::{ServiceDaemon, ServiceEvent, ServiceInfo};
use roshid_domain::{Digest, ShopId, text};
use roshid_store::numbering::get_machine_id;
use roshid_sync::address::SHARING_PORT;
use roshid_till::settings::{Overview, ServerKind};
use serde::Serialize;
use ts_rs::TS;

use crate::options::Options;

const SERVICE_TYPE: &str = "_roshid._tcp.local.";
/// Long enough for a second query if the first is lost.
const DISCOVERY_TIMEOUT: Duration = Duration::from_millis(1500);

/// More main computers than any shop's network has.
const MAX_RESULTS: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct MainComputer {
    pub shop: String,
    pub address: String,
    #[serde(skip)]
    pub(crate) certificate: Option<Digest>,
    /// Of a computer that serves its shop: the shop, and what tells that computer from one restored from its backup.
    #[serde(skip)]
    pub(crate) role: Option<(ShopId, String)>,
}

/// Runs until it is dropped.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn new(share_address: IpAddr) -> Option<Self> {
        let start = || ServiceDaemon::new().inspect_err(|error| tracing::warn!(%error, "mDNS is not available")).ok();
        (!share_address.is_loopback()).then(start).flatten().map(Self)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

/// Tells the network of this main computer, on whatever addresses it has, until it is dropped.
pub struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    pub fn new(address: SocketAddr, overview: &Overview, certificate: Digest, data_directory: &Path) -> Option<Self> {
        let (daemon, certificate) = (Daemon::new(address.ip())?, certificate.to_string());
        let instance = get_instance_id(data_directory);
        let name = format!("roshid-{instance}");
        let mut properties =
            vec![("shop", text::truncate_for_display(&overview.shop_name)), ("certificate", certificate)];
        if overview.server == ServerKind::BuiltIn {
            properties.extend([("shop-id", overview.shop.to_string()), ("instance", instance)]);
        }
        let service =
            ServiceInfo::new(SERVICE_TYPE, &name, &format!("{name}.local."), "", address.port(), &properties[..]);
        let result = service.and_then(|service| daemon.0.register(service.enable_addr_auto()));
        result.inspect_err(|error| tracing::warn!(%error, "this computer could not be announced")).ok()?;
        Some(Self { _daemon: daemon })
    }
}

pub(crate) fn get_instance_id(data_directory: &Path) -> String {
    let identity = [get_machine_id().as_bytes(), data_directory.as_os_str().as_encoded_bytes()].concat();
    Digest::compute(&identity).to_string()[..12].into()
}

fn format_address(address: SocketAddr) -> String {
    if address.port() == SHARING_PORT && address.is_ipv4() { address.ip().to_string() } else { address.to_string() }
}

/// The addresses at which a listener can be reached, as people type them.
pub fn list_listener_addresses(listener: SocketAddr) -> Vec<String> {
    if !listener.ip().is_unspecified() {
        return vec![format_address(listener)];
    }
    let addresses = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
    addresses
        .filter(|ip| ip.is_ipv4() && !ip.is_loopback())
        .map(|ip| format_address(SocketAddr::new(ip, listener.port())))
        .collect()
}

pub async fn discover_main_computers(options: &Options) -> Vec<MainComputer> {
    let mut computers: Vec<MainComputer> = Vec::new();
    let Some(daemon) = Daemon::new(options.share_address) else { return computers };
    let Ok(receiver) = daemon.0.browse(SERVICE_TYPE) else { return computers };
    let listen = async {
        while let Ok(event) = receiver.recv_async().await {
            let ServiceEvent::ServiceResolved(service) = event else { continue };
            let shop = service.get_property_val_str("shop").unwrap_or_default();
            let certificate = service.get_property_val_str("certificate").and_then(|hex| hex.parse().ok());
            let shop_id = service.get_property_val_str("shop-id").and_then(|hex| hex.parse().ok());
            let role = shop_id.zip(service.get_property_val_str("instance").map(String::from));
            for ip in service.get_addresses_v4().into_iter().filter(|ip| !ip.is_loopback()) {
                let computer = MainComputer {
                    shop: shop.into(),
                    address: format_address((ip, service.get_port()).into()),
                    certificate,
                    role: role.clone(),
                };
                if computers.len() < MAX_RESULTS && !computers.contains(&computer) {
                    computers.push(computer);
                }
            }
        }
    };
    let _ = tokio::time::timeout(DISCOVERY_TIMEOUT, listen).await;
    computers
}
