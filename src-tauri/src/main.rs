//! The desktop shell: one window, a tray icon and file dialogs. It passes commands to the app, and events back.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod autostart;
mod bridge;
mod dialogs;
mod tray;
#[cfg(target_os = "linux")]
mod webkit;

use std::path::PathBuf;

use clap::Parser;
use roshid_app::Options;
use tauri::{AppHandle, Manager, RunEvent, WindowEvent};

use crate::bridge::Core;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A till for small shops that works with no network.
#[derive(Parser)]
#[command(name = "roshid", version)]
struct Arguments {
    /// Keep the till's data here instead of in the usual directory
    #[arg(long, env = "ROSHID_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where other tills are served once the owner lets them join
    #[arg(long, env = "ROSHID_SHARE_ADDRESS", default_value = "0.0.0.0")]
    share_address: std::net::IpAddr,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(target_os = "linux")]
    webkit::set_defaults();
    let Arguments { data, share_address } = Arguments::parse();
    let data = data.map(std::path::absolute).transpose()?;
    let mut context = tauri::generate_context!();
    if let Some(data) = &data {
        // Another data directory is another till, with its own window and preferences.
        let digest = roshid_domain::Digest::compute(data.as_os_str().as_encoded_bytes()).to_string();
        context.config_mut().identifier += &format!(".at{}", &digest[..12]);
    }
    let autostart_arguments: Vec<String> = data.iter().map(|data| format!("--data={}", data.display())).collect();
    let shell = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|shell, _, _| show_window(shell)))
        .plugin(tauri_plugin_store::Builder::new().build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_autostart::Builder::new().args(autostart_arguments).build())
        .invoke_handler(tauri::generate_handler![
            bridge::run_command,
            dialogs::save_file,
            dialogs::choose_path,
            autostart::is_autostart_enabled,
            autostart::set_autostart_enabled
        ])
        .setup(move |shell| {
            #[cfg(target_os = "linux")]
            webkit::slow_caret_blink();
            let directory = data.map_or_else(|| shell.path().local_data_dir().map(|local| local.join("roshid")), Ok)?;
            roshid_app::logging::start_logging(&directory);
            shell.manage(Core::new(directory, Options { share_address, ..Options::default() }));
            tauri::async_runtime::spawn(bridge::forward_events(shell.handle().clone()));
            Ok(())
        })
        .on_window_event(|window, event| {
            if let WindowEvent::CloseRequested { api, .. } = event {
                api.prevent_close();
                tauri::async_runtime::spawn(tray::close_or_hide_window(window.app_handle().clone()));
            }
        })
        .build(context)?;
    shell.run(|shell, event| {
        if let RunEvent::Exit = event {
            tauri::async_runtime::block_on(shell.state::<Core>().close());
        }
    });
    Ok(())
}

fn show_window(shell: &AppHandle) {
    if let Some(window) = shell.get_webview_window("main")
        && let Err(error) = window.show().and_then(|()| window.unminimize()).and_then(|()| window.set_focus())
    {
        tracing::warn!(%error, "the window could not be brought forward");
    }
}
