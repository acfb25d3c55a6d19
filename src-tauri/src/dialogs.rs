//! The system's dialogs for saving a file and for choosing one.

use roshid_app::Download;
use roshid_domain::Error;
use tauri::{Manager, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

/// Left to itself, a dialog opens in whatever directory the program was started from.
fn build_dialog(window: &WebviewWindow) -> FileDialogBuilder<Wry> {
    let start = window.path().document_dir().or_else(|_| window.path().home_dir()).unwrap_or_default();
    window.dialog().file().set_parent(window).set_directory(start)
}

/// False if the user cancelled.
#[tauri::command]
pub async fn save_file(window: WebviewWindow, download: Download) -> Result<bool, Error> {
    let save = move || {
        let chosen = build_dialog(&window).set_file_name(download.name).blocking_save_file();
        let Some(path) = chosen.and_then(|path| path.into_path().ok()) else { return Ok(false) };
        Ok(roshid_app::write_durably(&path, &download.contents.0).map(|()| true)?)
    };
    tokio::task::spawn_blocking(save).await.map_err(std::io::Error::from)?
}

#[tauri::command]
pub async fn choose_path(window: WebviewWindow, is_directory: bool) -> Result<Option<String>, Error> {
    let choose = move || {
        let dialog = build_dialog(&window);
        if is_directory { dialog.blocking_pick_folder() } else { dialog.blocking_pick_file() }
    };
    Ok(tokio::task::spawn_blocking(choose).await.map_err(std::io::Error::from)?.map(|path| path.to_string()))
}
