//! The shop's settings and this computer's. Event: `session`.

use chrono::{NaiveDate, NaiveTime};
use roshid_documents::{Document, Language};
use roshid_till::settings::{self, SettingsForm};

use super::macros::commands;
use crate::device_settings::{self, DeviceSettings};

commands! {
    /// In the shop's time zone.
    set_time(date: NaiveDate, time: NaiveTime) -> () = |till| settings::set_time(till, date, time).await?;
    save_device_settings(settings: DeviceSettings) -> () = |app|
        device_settings::save_device_settings(app, &settings).await?;
    preview_receipt(form: SettingsForm, language: Language) -> Document = |till|
        settings::preview_receipt(till, form, language).await?;
    save_settings(form: SettingsForm) -> () = |till| settings::save_settings(till, form).await?;
}
