//! The app's state, which the screens ask for first.

use std::sync::atomic::Ordering::Relaxed;

use roshid_backup::KeyState;
use roshid_backup::recovery::{RecoveryProgress, RecoveryReport};
use roshid_domain::{Error, ErrorCode, Result};
use roshid_till::settings::{self, Overview, ServerKind};
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::device_settings::DeviceSettings;
use crate::recovery_code::get_key_state;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "stage", rename_all = "snake_case")]
pub enum Session {
    FirstRun,
    /// A restore or a repair is running, and every other command waits for it.
    Recovering {
        progress: RecoveryProgress,
    },
    /// The data can be neither opened nor recovered. Nothing has been deleted.
    Broken {
        error: Error,
        directory: String,
    },
    Open(Box<OpenSession>),
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct OpenSession {
    #[serde(flatten)]
    pub overview: Overview,
    /// The demo shop. Its owner's PIN is 1111, its manager's 2222 and its cashier's 3333.
    pub demo: bool,
    /// While other tills may join: the addresses to type on them.
    pub sharing: Option<Vec<String>>,
    /// Why the built-in server is not running. `take_over` replaces it with one refilled from this till.
    pub server_error: Option<Error>,
    /// `authorize_till` has a server to go to: the paired one, or this computer's own.
    pub can_authorise: bool,
    /// Whether the owner has shown on this computer that they have the recovery code.
    pub key_state: KeyState,
    /// The report of a recovery, until someone has dismissed it.
    pub recovery_report: Option<RecoveryReport>,
    /// Another computer on the network acts as this shop's main computer too.
    pub has_rival_main: bool,
    /// `null` until any are saved.
    pub device_settings: Option<DeviceSettings>,
    pub version: &'static str,
    pub directory: String,
}

pub(crate) async fn get_session(app: &App) -> Result<Session> {
    // Taken before waiting for the data, which a recovery holds until it ends.
    let mut events = app.subscribe();
    loop {
        if let Some(progress) = app.get_recovery_progress() {
            return Ok(Session::Recovering { progress });
        }
        tokio::select! {
            biased;
            data = app.data.read() => break drop(data),
            () = crate::events::wait_for_event(&mut events, crate::Event::Session) => {}
        }
    }
    let directory = app.directory.display().to_string();
    let open = async {
        let data = app.get_data().await?;
        Ok::<_, Error>((settings::get_overview(&*data.get_till()?).await?, data))
    };
    Ok(match open.await {
        Err(Error { code: ErrorCode::NoShop, .. }) => Session::FirstRun,
        Err(error) if error.is_damage() && app.get_data().await.is_ok() => return Err(error),
        Err(error) => Session::Broken { error, directory },
        // Starting a shop was cut short, before anything could be sold.
        Ok((overview, _)) if overview.server == ServerKind::BuiltIn && !overview.ready => Session::FirstRun,
        Ok((overview, data)) => {
            let sharing = data.embedded_server.get_shared_addresses().await;
            let server_error = data.embedded_server.get_error().await;
            let can_authorise = overview.server == ServerKind::Paired || data.embedded_server.exists();
            let is_main = overview.server == ServerKind::BuiltIn;
            Session::Open(Box::new(OpenSession {
                overview,
                demo: data.is_demo,
                sharing: sharing.filter(|_| is_main),
                server_error,
                can_authorise,
                key_state: get_key_state(&data).await?,
                recovery_report: RecoveryReport::read(&data.data_directory),
                has_rival_main: is_main && data.has_rival_main.load(Relaxed),
                device_settings: DeviceSettings::read(&data.data_directory),
                version: env!("CARGO_PKG_VERSION"),
                directory,
            }))
        }
    })
}
