//! Opening the data, and recovering it if it is damaged.

use std::path::Path;
use std::sync::Arc;

use roshid_backup::layout::list_unmerged_directories;
use roshid_backup::recovery::{RecoveryProgress, RecoveryRequest};
use roshid_domain::Result;
use roshid_till::Event;
use tokio::sync::mpsc;

use crate::app::App;
use crate::options::Options;
use crate::recovery::run_recovery;
use crate::repair::run_repair_loop;

/// Never fails. Damaged data is recovered; if it still cannot be opened, every command says why.
pub async fn open_app(directory: &Path, options: Options) -> App {
    let (repair_sender, repair_receiver) = mpsc::channel(1);
    let app = App::new(directory, options, repair_sender);
    // The app keeps the error.
    let _ = app.reopen_data(async || Ok(())).await;
    if app.options.background {
        tokio::spawn(run_repair_loop(Arc::downgrade(&app.0), repair_receiver));
    }
    if app.options.recovers_on_open && needs_recovery(&app).await {
        app.set_recovery_progress(Some(RecoveryProgress::default()));
        let recovering_app = app.clone();
        let recovering = tokio::spawn(async move { recover_unopened_data(&recovering_app).await });
        // A window shows the progress meanwhile.
        if !app.options.background {
            let _ = recovering.await;
        }
    }
    app
}

/// Tries again to open, or else to recover, data that could not be opened.
pub(crate) async fn retry_opening(app: &App) -> Result<()> {
    let result = app.reopen_data(async || Ok(())).await;
    if !needs_recovery(app).await {
        return result;
    }
    recover_unopened_data(app).await;
    app.get_data().await.map(drop)
}

async fn needs_recovery(app: &App) -> bool {
    match app.get_data().await {
        Ok(data) => {
            !list_unmerged_directories(&data.data_directory).is_empty()
                || data.embedded_server.get_error().await.is_some_and(|error| error.is_damage())
        }
        Err(error) => error.is_damage(),
    }
}

/// If the data still cannot be opened, what stopped the recovery is the more useful cause to show.
async fn recover_unopened_data(app: &App) {
    if let Err(error) = run_recovery(app, RecoveryRequest::default()).await {
        tracing::error!(%error, "the recovery failed");
        let mut data = app.data.write().await;
        if data.is_err() {
            *data = Err(error);
        }
        app.emit_event(Event::Session);
    }
}
