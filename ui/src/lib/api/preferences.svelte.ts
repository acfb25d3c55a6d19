// This computer's preferences. Storage is best-effort, so they must not hold financial or identity data.
import { SvelteMap } from "svelte/reactivity";
import { getHostBridge } from "./currentBridge";

const storedValues = new SvelteMap<string, unknown>();

export async function loadPreferences(): Promise<void> {
  // A read failure must not block start-up.
  const entries = await getHostBridge()
    .readPreferences()
    .catch(() => []);
  for (const [key, value] of entries) storedValues.set(key, value);
}

/** A reactive preference. Assigning to `value` saves it; replace an object rather than changing it in place. */
export function createPreference<Value>(key: string, fallback: Value): { value: Value } {
  return {
    get value() {
      return (storedValues.get(key) as Value | undefined) ?? fallback;
    },
    set value(nextValue) {
      const snapshot = $state.snapshot(nextValue);
      storedValues.set(key, snapshot);
      void getHostBridge().writePreference(key, snapshot);
    },
  };
}
