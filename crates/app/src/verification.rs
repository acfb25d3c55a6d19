//! Checking the open data's pages, records and projections.

use std::time::Duration;

use roshid_domain::Result;
use roshid_store::{disk_health, verification};
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::{repair, runner};
use roshid_till::Till;
use serde::Serialize;
use ts_rs::TS;

use crate::open_data::OpenData;

/// Damage that a repair does not cure must not keep the till repairing.
pub(crate) const REPAIR_COOLDOWN: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct Verification {
    /// The till's records that were checked.
    pub record_count: u64,
    /// Damage that was found and repaired, in the till's database or the embedded server's.
    pub repaired_count: u64,
    /// Records of which no good copy has been found.
    pub unreadable_count: u64,
}

async fn verify_till(till: &Till, pause: Duration) -> Result<Verification> {
    verification::verify_pages(till.store(), pause).await?;
    let records = repair::verify_records(till.sync_client(), pause).await?;
    let are_projections_rebuilt = verification::verify_projections(till.store(), pause).await?;
    Ok(Verification {
        record_count: records.record_count,
        repaired_count: records.repaired_count + u64::from(are_projections_rebuilt),
        unreadable_count: records.quarantined_count,
    })
}

/// Repairs what it can without closing the data. `unreadable_count` is of the records that it newly quarantined.
/// Fails with `DatabaseDamaged` for a bad page.
pub(crate) async fn verify_open_data(data: &OpenData, pause: Duration) -> Result<Verification> {
    let till = data.get_till()?;
    let mut verification = verify_till(&till, pause).await?;
    // The other shops' tills only send what is left in their queues, but they share the disk.
    for other_till in data.tills.list_tills().iter().skip(1) {
        let other = verify_till(other_till, pause).await?;
        disk_health::record_damage(till.store(), other.repaired_count + other.unreadable_count).await?;
        verification.repaired_count += other.repaired_count;
    }
    if let Some(server) = data.embedded_server.get_running_server().await {
        let report = server.verify_database(pause).await?;
        verification.repaired_count += report.repaired_count;
        if report.damaged_count > 0 {
            // The server lists what it lacks in its status, and the till sends it.
            runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await?;
            let remaining_count = server.verify_database(pause).await?.damaged_count;
            verification.repaired_count += report.damaged_count.saturating_sub(remaining_count);
        }
        data.collect_server_damage(&till).await?;
    }
    disk_health::mark_verified(till.store()).await?;
    Ok(verification)
}
