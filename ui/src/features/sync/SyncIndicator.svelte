<!-- @component A short sync status. It is green only when the queue is empty and the server is reachable. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import CirclePause from "@lucide/svelte/icons/circle-pause";
  import CloudCheck from "@lucide/svelte/icons/cloud-check";
  import CloudOff from "@lucide/svelte/icons/cloud-off";
  import { Badge, type Tone } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import { getMainComputerWarning, getMostUrgentList, getQueueSummary, getSyncState } from "./status.svelte";

  const status = $derived.by((): { tone: Tone; icon: LucideIcon; text: string } | undefined => {
    const list = getMostUrgentList();
    const syncState = getSyncState();
    if (list) return { ...list, text: t(`indicator-${list.id}`, { count: list.records }) };
    if (!syncState || !getQueueSummary()) return undefined;
    if (syncState.error?.is_blocking) return { tone: "warning", icon: CirclePause, text: t("indicator-paused") };
    if (getMainComputerWarning()) return { tone: "warning", icon: CirclePause, text: t("indicator-two-mains") };
    if (!syncState.connected) return { tone: "neutral", icon: CloudOff, text: t("indicator-offline") };
    return { tone: "success", icon: CloudCheck, text: t("indicator-synced") };
  });
</script>

{#if status}
  <button type="button" class="row" onclick={() => navigate("sync")}>
    <Badge tone={status.tone} icon={status.icon}>{status.text}</Badge>
  </button>
{/if}

<style>
  button {
    flex: none;
    min-height: var(--touch-target);
    padding: 0 var(--space-1);
    border-radius: var(--radius);
    outline-offset: -2px;
  }
</style>
