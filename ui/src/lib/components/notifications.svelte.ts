// Toast state. Toasts never take focus.
import { isApprovalDeclined, saveFile, toCommandError, type Download } from "@/lib/api";
import { formatError, formatErrorDetails, t } from "@/lib/i18n";
import type { Tone } from "./tone";

/** Enough to read one line. Warnings, errors and toasts with an action use `LONG_DURATION_MS`. */
const DURATION_MS = 4000;
const LONG_DURATION_MS = 15_000;
/** More would cover the screen, so the oldest is dropped. */
const MAX_TOASTS = 3;

export interface Toast {
  text: string;
  tone: Tone;
  details?: string;
  action?: { label: string; run: () => unknown };
}

let visibleToasts = $state.raw<Toast[]>([]);

export const getToasts = (): Toast[] => visibleToasts;

export function dismissToast(toast: Toast): void {
  visibleToasts = visibleToasts.filter((other) => other !== toast);
}

export function showToast(text: string, options: Partial<Omit<Toast, "text">> = {}): void {
  const toast: Toast = { text, tone: "success", ...options };
  visibleToasts = [...visibleToasts.filter((other) => other.text !== text), toast].slice(-MAX_TOASTS);
  const isLongLived = toast.tone === "warning" || toast.tone === "danger" || toast.action;
  setTimeout(() => dismissToast(toast), isLongLived ? LONG_DURATION_MS : DURATION_MS);
}

export function showErrorToast(thrown: unknown): void {
  if (thrown instanceof Error) console.error(thrown);
  const error = toCommandError(thrown);
  // The lock screen already reports `LOCKED`.
  if (isApprovalDeclined(error) || error.code === "LOCKED") return;
  showToast(formatError(error), { tone: "danger", details: formatErrorDetails(error) });
}

/** Saves `download`, and shows a toast unless the user cancels. */
export async function saveFileWithToast(download: Download): Promise<void> {
  if (await saveFile(download)) showToast(t("common-file-saved", { name: download.name }));
}
