//! Closing the window. With records waiting, or other tills to serve, the app stays in the tray, if there is one.

use fluent_bundle::{FluentBundle, FluentResource};
use tauri::menu::MenuBuilder;
use tauri::tray::TrayIconBuilder;
use tauri::{AppHandle, Manager};
use tauri_plugin_store::StoreExt;

use crate::bridge::Core;
use crate::show_window;

const TRAY_ID: &str = "working";

pub async fn close_or_hide_window(shell: AppHandle) {
    let (core, Some(window)) = (shell.state::<Core>(), shell.get_webview_window("main")) else { return shell.exit(0) };
    let app = core.get_app().await;
    let mut events = app.subscribe();
    if app.has_pending_work().await && has_tray().await && show_icon(&shell).is_ok() && window.hide().is_ok() {
        app.lock_till().await;
        while app.has_pending_work().await && roshid_app::receive_events(&mut events).await.is_some() {}
        if window.is_visible().unwrap_or(false) {
            return shell.tray_by_id(TRAY_ID).into_iter().for_each(|icon| drop(icon.set_visible(false)));
        }
    }
    shell.exit(0);
}

/// GNOME without an extension has none, and a hidden window would then be out of reach.
#[cfg(target_os = "linux")]
async fn has_tray() -> bool {
    let query = async {
        let bus = zbus::Connection::session().await?;
        zbus::fdo::DBusProxy::new(&bus).await?.name_has_owner("org.kde.StatusNotifierWatcher".try_into()?).await
    };
    query.await.unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
async fn has_tray() -> bool {
    true
}

fn show_icon(shell: &AppHandle) -> tauri::Result<()> {
    let [open, quit, working] = translate_messages(shell, ["tray-open", "tray-quit", "tray-working"]);
    let menu = MenuBuilder::new(shell).text("open", open).text("quit", quit).build()?;
    let icon = match shell.tray_by_id(TRAY_ID) {
        Some(icon) => icon,
        None => TrayIconBuilder::with_id(TRAY_ID)
            .on_menu_event(|shell, chosen| if chosen.id() == "quit" { shell.exit(0) } else { show_window(shell) })
            .build(shell)?,
    };
    icon.set_icon(shell.default_window_icon().cloned())?;
    icon.set_menu(Some(menu))?;
    icon.set_tooltip(Some(working))?;
    icon.set_visible(true)
}

/// Messages in the window's language.
fn translate_messages<const N: usize>(shell: &AppHandle, keys: [&str; N]) -> [String; N] {
    let language = shell.store("preferences.json").ok().and_then(|preferences| preferences.get("language"));
    let source = match language {
        Some(language) if language == "bn" => include_str!("../locales/bn.ftl"),
        _ => include_str!("../locales/en.ftl"),
    };
    let mut bundle = FluentBundle::default();
    bundle.add_resource_overriding(FluentResource::try_new(source.into()).unwrap_or_else(|(readable, _)| readable));
    keys.map(|key| {
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        pattern.map_or(key.into(), |pattern| bundle.format_pattern(pattern, None, &mut Vec::new())).into_owned()
    })
}
