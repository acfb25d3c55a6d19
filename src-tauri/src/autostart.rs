//! "Start with the computer", for this user.

use roshid_domain::{Error, ErrorCode};
use tauri::AppHandle;
use tauri_plugin_autostart::ManagerExt;

#[tauri::command]
pub fn is_autostart_enabled(shell: AppHandle) -> Result<bool, Error> {
    shell.autolaunch().is_enabled().map_err(|error| ErrorCode::Storage.with_detail(error))
}

#[tauri::command]
pub fn set_autostart_enabled(shell: AppHandle, enabled: bool) -> Result<(), Error> {
    let result = if enabled { shell.autolaunch().enable() } else { shell.autolaunch().disable() };
    result.map_err(|error| ErrorCode::Storage.with_detail(error))
}
