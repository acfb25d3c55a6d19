//! Running file work off the async threads.

use roshid_till::Result;

pub(crate) async fn run_blocking<T: Send + 'static>(task: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(task).await?
}
