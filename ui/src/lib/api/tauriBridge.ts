// The `HostBridge` for the Tauri window.
import { invoke, isTauri } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import { LazyStore } from "@tauri-apps/plugin-store";
import type { Event } from "./generated/api";
import type { HostBridge } from "./hostBridge";

/** Returns `undefined` outside the Tauri window. */
export function createTauriBridge(): HostBridge | undefined {
  if (!isTauri()) return undefined;
  // Suppresses the web view's context menu (Back, Reload), except where it is needed to copy and paste.
  window.addEventListener("contextmenu", (event) => {
    if (!(event.target instanceof Element && event.target.closest("input, textarea, output, details")))
      event.preventDefault();
  });
  const store = new LazyStore("preferences.json");
  return {
    send: (request) => invoke("run_command", { request }),
    async listen(onEvent) {
      await listen<Event>("changed", (event) => onEvent(event.payload));
    },
    readPreferences: () => store.entries(),
    async writePreference(key, value) {
      await store.set(key, value);
      await store.save();
    },
    saveFile: (download) => invoke("save_file", { download }),
    desktop: {
      choosePath: (isDirectory) => invoke("choose_path", { isDirectory }),
      isAutostartEnabled: () => invoke("is_autostart_enabled"),
      setAutostartEnabled: (enabled) => invoke("set_autostart_enabled", { enabled }),
    },
  };
}
