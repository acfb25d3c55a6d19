// Dispatches each scan to the latest subscriber, or buffers it for the checkout screen.
import { showToast } from "@/lib/components";
import { t } from "@/lib/i18n";
import { navigate } from "@/lib/router.svelte";
import { watchKeyboard } from "./keyboard";
import { playSound } from "./sounds";

/** More than one basket's items. Further scans are dropped with the error sound. */
const MAX_BUFFERED_SCANS = 200;

type ScanHandler = (code: string) => void;

const listeners: { handler: ScanHandler }[] = [];
const bufferedScans: string[] = [];

/** Only the latest subscriber receives a scan. Returns the unsubscribe function, for use in `$effect`. */
export function subscribeToScans(handler: ScanHandler): () => void {
  const listener = { handler };
  listeners.push(listener);
  return () => {
    if (listeners.includes(listener)) listeners.splice(listeners.indexOf(listener), 1);
  };
}

/** Drains the scans that arrived with no subscriber, oldest first. */
export const takeBufferedScans = (): string[] => bufferedScans.splice(0);

function navigateToCheckout(): void {
  if (bufferedScans.length === 0) return;
  // Navigating would discard the dialog's input.
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) return navigate("sell");
  showToast(t("sell-scan-kept"), { tone: "info" });
  dialog.addEventListener("close", navigateToCheckout, { once: true });
}

function dispatchScan(code: string): void {
  const listener = listeners.at(-1);
  if (listener) return listener.handler(code);
  if (bufferedScans.length >= MAX_BUFFERED_SCANS) return playSound("error");
  bufferedScans.push(code);
  navigateToCheckout();
}

/** Call once, as the app starts. */
export const listenForScans = (): void => watchKeyboard(dispatchScan);
