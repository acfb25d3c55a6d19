// Selects the page's `HostBridge` on first use.
import { createBrowserBridge } from "./browserBridge";
import type { HostBridge } from "./hostBridge";
import { createTauriBridge } from "./tauriBridge";

let bridge: HostBridge | undefined;

export function getHostBridge(): HostBridge {
  bridge ??= createTauriBridge() ?? createBrowserBridge();
  return bridge;
}
