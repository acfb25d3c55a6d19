// Dispatches the core's change events to subscribers.
import { getHostBridge } from "./currentBridge";
import type { Event } from "./generated/api";

const subscribers = new Set<{ topics: readonly Event[]; onChange: () => void }>();

export function listenForCoreEvents(): Promise<void> {
  return getHostBridge().listen((topic) => {
    for (const { topics, onChange } of [...subscribers]) {
      if (topic === null ? topics.length > 0 : topics.includes(topic)) onChange();
    }
  });
}

/** Calls `onChange` on each event in `topics`. Returns the unsubscribe function. */
export function subscribeToEvents(topics: readonly Event[], onChange: () => void): () => void {
  const subscriber = { topics, onChange };
  subscribers.add(subscriber);
  return () => subscribers.delete(subscriber);
}
