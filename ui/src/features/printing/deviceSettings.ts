// This computer's printer and drawer settings. The core stores them, so that backups include them.
import pLimit from "p-limit";
import { getSession } from "@/features/session/session.svelte";
import { createPreference, runCommand, type DeviceSettings, type Printer } from "@/lib/api";

/** The preference in which 0.1.0 stored these settings. */
const legacyPreference = createPreference<DeviceSettings | null>("hardware", null);
const DEFAULTS: DeviceSettings = { printer: null, automatic: true, drawer: false };

const enqueueSave = pLimit(1);

export const getDeviceSettings = (): DeviceSettings =>
  getSession().device_settings ?? legacyPreference.value ?? DEFAULTS;

/** Saves are serialized, so that the last change wins. */
export function saveDeviceSettings(settings: DeviceSettings): Promise<unknown> {
  return enqueueSave(() => runCommand("save_device_settings", { settings }));
}

/** Copies the 0.1.0 preference into the core. */
export function migrateDeviceSettings(): void {
  if (getSession().device_settings === null && legacyPreference.value) void saveDeviceSettings(legacyPreference.value);
}

export const getPrinter = (): Printer | null => getDeviceSettings().printer;

export const hasDrawer = (): boolean => getDeviceSettings().drawer && getPrinter() !== null;
