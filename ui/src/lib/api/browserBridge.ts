// The `HostBridge` for `roshid-cli serve`. The URL fragment holds the bearer token.
import { decodeBase64 } from "./base64";
import type { Event } from "./generated/api";
import type { HostBridge } from "./hostBridge";

const PREFERENCE_PREFIX = "roshid.";

export function createBrowserBridge(): HostBridge {
  const token = location.hash.slice(1);
  return {
    async send(request) {
      const response = await fetch("/api/command", {
        method: "POST",
        headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
        body: JSON.stringify(request),
      });
      const body: unknown = await response.json();
      if (!response.ok) throw body;
      return body;
    },
    listen: (onEvent) =>
      new Promise((resolve) => {
        const events = new EventSource(`/api/events?token=${encodeURIComponent(token)}`);
        events.onmessage = (message: MessageEvent<Event>) => onEvent(message.data);
        events.onopen = () => {
          onEvent(null);
          resolve();
        };
        // The first command then fails too, and reports the cause.
        events.onerror = () => resolve();
      }),
    readPreferences: async () =>
      Object.entries<string>(localStorage)
        .filter(([key]) => key.startsWith(PREFERENCE_PREFIX))
        .map(([key, json]) => [key.slice(PREFERENCE_PREFIX.length), JSON.parse(json)]),
    writePreference: async (key, value) => localStorage.setItem(PREFERENCE_PREFIX + key, JSON.stringify(value)),
    async saveFile({ name, base64 }) {
      const anchor = document.createElement("a");
      anchor.href = URL.createObjectURL(new Blob([decodeBase64(base64)]));
      anchor.download = name;
      anchor.click();
      URL.revokeObjectURL(anchor.href);
      return true;
    },
  };
}
