//! Watching the network for the shop's main computer.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use roshid_domain::Digest;
use roshid_till::Event;
use roshid_till::enrollment::set_server_address;

use crate::discovery::{discover_main_computers, get_instance_id};
use crate::events::wait_for_event;
use crate::open_data::OpenData;

const SEARCH_INTERVAL: Duration = Duration::from_secs(10);
const CONFLICT_CHECK_INTERVAL: Duration = Duration::from_secs(120);

/// While a paired main computer cannot be reached, looks for it at other addresses.
pub(super) async fn follow_main_computer(data: &OpenData) {
    let mut receiver = data.events.subscribe();
    loop {
        let Some(certificate) = get_unreachable_certificate(data).await else {
            wait_for_event(&mut receiver, Event::Queue).await;
            continue;
        };
        for computer in discover_main_computers(&data.options).await {
            if computer.certificate == Some(certificate)
                && set_server_address(&data.tills, &computer.address).await.is_ok()
            {
                break;
            }
        }
        tokio::time::sleep(SEARCH_INTERVAL).await;
    }
}

/// The certificate of the paired main computer, if the last pull could not reach it.
async fn get_unreachable_certificate(data: &OpenData) -> Option<Digest> {
    let till = data.get_till().ok()?;
    till.sync_client().get_pull_error().filter(|error| !error.is_blocking)?;
    till.sync_client().get_endpoint().await.ok()?.get_pinned_certificate()
}

/// While this computer serves other tills, listens for another that serves the same shop: a replaced main computer
/// that has come back, or its replacement.
pub(super) async fn watch_for_duplicate_server(data: &OpenData) {
    let own_instance = get_instance_id(&data.data_directory);
    loop {
        let mut has_rival = false;
        if let Ok(till) = data.get_till()
            && data.embedded_server.get_shared_addresses().await.is_some()
        {
            let mut roles =
                discover_main_computers(&data.options).await.into_iter().filter_map(|computer| computer.role);
            has_rival = roles.any(|(shop, instance)| shop == till.shop_id && instance != own_instance);
        }
        if data.has_rival_main.swap(has_rival, Relaxed) != has_rival {
            data.emit_event(Event::Session);
        }
        tokio::time::sleep(CONFLICT_CHECK_INTERVAL).await;
    }
}
