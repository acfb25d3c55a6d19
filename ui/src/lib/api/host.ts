// Start-up, and the host's services other than commands, events and preferences.
import { getHostBridge } from "./currentBridge";
import { listenForCoreEvents } from "./events";
import type { Download } from "./generated/api";
import type { DesktopApi } from "./hostBridge";
import { loadPreferences } from "./preferences.svelte";

export async function connectToHost(): Promise<void> {
  await Promise.all([listenForCoreEvents(), loadPreferences()]);
}

/** Returns `undefined` in a browser. */
export const getDesktopApi = (): DesktopApi | undefined => getHostBridge().desktop;

/** Opens the save dialog or starts a download. Resolves to `false` if the user cancels. */
export function saveFile(download: Download): Promise<boolean> {
  return getHostBridge().saveFile(download);
}
