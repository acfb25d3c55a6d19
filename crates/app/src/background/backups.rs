//! The daily backup, and its copy to the second place.

use std::time::Duration;

use roshid_backup::DamagePolicy;
use roshid_domain::ErrorCode;
use roshid_till::Event;

use crate::open_data::OpenData;

/// Delays the first backup, to avoid disk contention at startup.
const FIRST_CHECK_DELAY: Duration = Duration::from_secs(120);
/// How soon a USB stick that has been put back is noticed.
const CHECK_INTERVAL: Duration = Duration::from_secs(15 * 60);

pub(super) async fn run_backup_loop(data: &OpenData) {
    tokio::time::sleep(FIRST_CHECK_DELAY).await;
    loop {
        let backing_up = async {
            // A failure for damage has led to an attempt at repair since.
            let has_failed_for_damage = data.backups.get_state().error.is_some_and(|error| error.is_damage());
            if has_failed_for_damage {
                data.backups.create(DamagePolicy::OmitFromServer, data.get_time()).await?;
            } else if data.backups.is_due(data.get_time()) {
                data.backups.create(DamagePolicy::Refuse, data.get_time()).await?;
            }
            data.backups.copy_newest(data.get_time()).await
        };
        // The outcome is in the backups' own state.
        if backing_up.await.is_err_and(|error| error.is_damage()) {
            data.request_repair(ErrorCode::DatabaseDamaged);
        }
        data.emit_event(Event::Backups);
        tokio::time::sleep(CHECK_INTERVAL).await;
    }
}
