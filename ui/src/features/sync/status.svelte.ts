// Shared queries for the queue summary and the sync state.
import type { LucideIcon } from "@lucide/svelte";
import CircleAlert from "@lucide/svelte/icons/circle-alert";
import CirclePause from "@lucide/svelte/icons/circle-pause";
import Clock from "@lucide/svelte/icons/clock";
import { getSession } from "@/features/session/session.svelte";
import {
  createLiveQuery,
  runCommand,
  type LiveQuery,
  type QueueList,
  type QueueSummary,
  type SyncState,
} from "@/lib/api";
import type { Tone } from "@/lib/components";
import { setClockOffset, t } from "@/lib/i18n";

/** The three queue lists in order of urgency, each with its tone and icon. */
export const QUEUE_LISTS: { id: QueueList; tone: Tone; icon: LucideIcon }[] = [
  { id: "failed", tone: "danger", icon: CircleAlert },
  { id: "blocked", tone: "warning", icon: CirclePause },
  { id: "waiting", tone: "info", icon: Clock },
];

let queries = $state.raw<{ queue: LiveQuery<QueueSummary>; syncState: LiveQuery<SyncState> }>();

/** Subscribes both queries for the lifetime of the calling component. */
export function watchSyncStatus(): void {
  queries = {
    queue: createLiveQuery(() => runCommand("get_queue_summary"), ["queue", "session"]),
    syncState: createLiveQuery(() => runCommand("get_sync_state"), ["queue", "session"]),
  };
  $effect.pre(() => setClockOffset(getSyncState()?.clock.wrong_by ?? 0));
}

export const getQueueSummary = (): QueueSummary | undefined => queries?.queue.value;
export const getSyncState = (): SyncState | undefined => queries?.syncState.value;

/** Returns the most urgent non-empty list. */
export function getMostUrgentList(): ((typeof QUEUE_LISTS)[number] & { records: number }) | undefined {
  const counts = getQueueSummary()?.counts;
  return QUEUE_LISTS.map((list) => ({ ...list, records: counts?.[list.id].records ?? 0 })).find(
    ({ records }) => records > 0,
  );
}

/** Returns a warning if the shop has two main computers, in which case a synced sale has not reached every till. */
export function getMainComputerWarning(): string | undefined {
  const code = getSyncState()?.replaced_by;
  if (code) return t("banner-replaced", { code });
  return getSession().has_rival_main ? t("banner-rival-main") : undefined;
}
