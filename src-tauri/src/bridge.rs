//! Commands from the window to the app, and events from the app to the window.

use std::path::PathBuf;
use std::time::Duration;

use roshid_app::{App, Options};
use roshid_domain::Error;
use tauri::ipc::Response;
use tauri::{AppHandle, Emitter, Manager, State};
use tokio::sync::OnceCell;

/// Every committed change is on disk already, so a clean shutdown is not worth a long wait.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(3);

/// The app, which opens while the window loads.
pub struct Core {
    directory: PathBuf,
    options: Options,
    app: OnceCell<App>,
}

impl Core {
    pub fn new(directory: PathBuf, options: Options) -> Self {
        Self { directory, options, app: OnceCell::new() }
    }

    pub async fn get_app(&self) -> &App {
        self.app.get_or_init(|| roshid_app::open_app(&self.directory, self.options.clone())).await
    }

    pub async fn close(&self) {
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, async { self.get_app().await.close().await }).await;
    }
}

#[tauri::command]
pub async fn run_command(core: State<'_, Core>, request: serde_json::Value) -> Result<Response, Error> {
    let reply = roshid_app::run_command(core.get_app().await, &serde_json::to_vec(&request)?).await?;
    Ok(Response::new(String::from(Box::<str>::from(reply))))
}

pub async fn forward_events(shell: AppHandle) {
    let mut events = shell.state::<Core>().get_app().await.subscribe();
    while let Some(changes) = roshid_app::receive_events(&mut events).await {
        if let Err(error) = changes.into_iter().try_for_each(|event| shell.emit("changed", event)) {
            tracing::warn!(%error, "the window could not be told of a change");
        }
    }
}
