// The interface to the host: the desktop window, or a browser served by roshid-cli.
import type { Download, Event } from "./generated/api";

/** Operations that only the desktop window supports. */
export interface DesktopApi {
  /** Opens the system's directory or file picker. Resolves to `null` if the user cancels. */
  choosePath(isDirectory: boolean): Promise<string | null>;
  isAutostartEnabled(): Promise<boolean>;
  setAutostartEnabled(enabled: boolean): Promise<void>;
}

export interface HostBridge {
  desktop?: DesktopApi;
  /** Resolves to the command's reply, or rejects with its error. */
  send(request: { command: string; args: unknown }): Promise<unknown>;
  /** Resolves once subscribed. A `null` topic means that events may have been missed. */
  listen(onEvent: (topic: Event | null) => void): Promise<void>;
  readPreferences(): Promise<[string, unknown][]>;
  writePreference(key: string, value: unknown): Promise<void>;
  /** Resolves to `false` if the user cancels. */
  saveFile(download: Download): Promise<boolean>;
}
