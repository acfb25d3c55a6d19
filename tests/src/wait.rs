//! Polling for a condition.

use std::time::Duration;

/// Far longer than any condition needs on a loaded machine. It only turns a hang into a failure.
pub const TEST_TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub async fn wait_until(description: &str, mut condition: impl AsyncFnMut() -> bool) {
    let polling = async {
        while !condition().await {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    };
    assert!(
        tokio::time::timeout(TEST_TIMEOUT, polling).await.is_ok(),
        "timed out after {TEST_TIMEOUT:?} waiting until {description}"
    );
}
