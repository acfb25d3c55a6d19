//! The `verify` command, and the same scan in the background of `serve`.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use roshid_server::{Server, VerifyReport};

use crate::recovery::is_sqlite;

/// After the tills have reconnected.
const FIRST_SCAN_DELAY: Duration = Duration::from_secs(60);
const SCAN_INTERVAL: Duration = Duration::from_hours(24);
/// A chunk takes a few milliseconds, so a scan uses about 1% of a core, and covers a million records in 20 minutes.
const CHUNK_PAUSE: Duration = Duration::from_millis(250);

pub async fn verify_now(server: &Server, database: &str) -> Result<()> {
    let VerifyReport { record_count, repaired_count, damaged_count } = server.verify_database(Duration::ZERO).await?;
    writeln!(std::io::stdout(), "records: {record_count}\nrepaired: {repaired_count}\ndamaged: {damaged_count}")?;
    let fallback = if is_sqlite(database) {
        "stop the server and run `roshid-server recover [BACKUP...]`"
    } else {
        "restore a backup that has them"
    };
    ensure!(
        damaged_count == 0,
        "damaged records remain in quarantine. A till that has a copy resends it when it next syncs; \
         if none does, {fallback}"
    );
    Ok(())
}

/// Runs until it is dropped.
pub async fn verify_periodically(server: Server) {
    tokio::time::sleep(FIRST_SCAN_DELAY).await;
    loop {
        match server.verify_database(CHUNK_PAUSE).await {
            Ok(VerifyReport { record_count, repaired_count, damaged_count: 0 }) => {
                tracing::info!(record_count, repaired_count, "verified");
            }
            Ok(VerifyReport { record_count, repaired_count, damaged_count }) => {
                tracing::error!(record_count, repaired_count, damaged_count, "damaged records remain in quarantine");
            }
            Err(error) => tracing::error!(%error, "the background scan failed; run `roshid-server verify`"),
        }
        tokio::time::sleep(SCAN_INTERVAL).await;
    }
}
