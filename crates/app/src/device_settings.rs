//! What is plugged into this computer. Each till has its own, so it is a file in the data directory and not a record.

use std::fs;
use std::path::Path;

use roshid_backup::layout::DEVICE_SETTINGS;
use roshid_devices::Printer;
use roshid_domain::{ErrorCode, Result};
use roshid_store::files::write_durably;
use roshid_till::{Event, settings};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::App;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct DeviceSettings {
    pub printer: Option<Printer>,
    /// Prints a receipt for each sale, refund and payment without being asked.
    pub automatic: bool,
    /// A cash drawer is plugged into the printer.
    pub drawer: bool,
}

impl DeviceSettings {
    /// `None` if none have been saved.
    pub(crate) fn read(data_directory: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(data_directory.join(DEVICE_SETTINGS)).ok()?).ok()
    }
}

pub async fn save_device_settings(app: &App, settings: &DeviceSettings) -> Result<()> {
    let data = app.get_data().await?;
    let is_unlocked = settings::get_overview(&*data.get_till()?).await?.role.is_some();
    ErrorCode::Locked.ensure(is_unlocked, "the till is locked; enter a PIN")?;
    write_durably(&data.data_directory.join(DEVICE_SETTINGS), &serde_json::to_vec(settings)?)?;
    app.emit_event(Event::Session);
    Ok(())
}
