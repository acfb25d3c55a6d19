<!-- @component The sync queue, its delivery errors and their actions. -->
<script lang="ts">
  import Flag from "@lucide/svelte/icons/flag";
  import MonitorSmartphone from "@lucide/svelte/icons/monitor-smartphone";
  import DataIssues from "@/features/data-issues/DataIssues.svelte";
  import { countDataIssues, createDataIssuesQuery } from "@/features/data-issues/queries";
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import { runCommand, type QueueList } from "@/lib/api";
  import { Button, Page, Tabs } from "@/lib/components";
  import { formatDateTime, formatMoney, t } from "@/lib/i18n";
  import { getRoute } from "@/lib/router.svelte";
  import type { ConnectionAction } from "./connection/actions";
  import ConnectionDialog from "./connection/ConnectionDialog.svelte";
  import ConnectionNotice from "./ConnectionNotice.svelte";
  import { formatQueueTotals } from "./labels";
  import PracticePanel from "./PracticePanel.svelte";
  import QueueView from "./queue/QueueView.svelte";
  import {
    getMainComputerWarning,
    getMostUrgentList,
    getQueueSummary,
    getSyncState,
    QUEUE_LISTS,
  } from "./status.svelte";
  import OtherTills from "./tills/OtherTills.svelte";
  import TillList from "./tills/TillList.svelte";

  const summary = $derived(getQueueSummary());
  const syncState = $derived(getSyncState());
  const issuesQuery = createDataIssuesQuery();
  let connectionAction = $state<ConnectionAction>();

  /** `undefined` shows the most urgent list, until the user selects a tab or focuses a list. */
  let selectedTab = $state<QueueList | "attention" | "tills" | undefined>(
    getRoute().parameters.tab === "attention" ? "attention" : undefined,
  );
  const tab = $derived(selectedTab ?? getMostUrgentList()?.id ?? "waiting");

  const headline = $derived.by(() => {
    if (!summary || (summary.total.records === 0 && getMainComputerWarning())) return t("sync-title");
    return summary.total.records > 0
      ? t("sync-headline", { held: formatQueueTotals(summary.total) })
      : t("sync-headline-clear");
  });

  const connectionText = $derived.by(() => {
    if (getMainComputerWarning()) return undefined;
    if (syncState?.connected) return t(`sync-connected-${getSession().server}`);
    return syncState?.last_contact
      ? t("sync-last-contact", { when: formatDateTime(syncState.last_contact) })
      : t("sync-not-connected");
  });

  const tabs = $derived([
    ...QUEUE_LISTS.map((list) => {
      const totals = summary?.counts[list.id];
      const note = totals?.sales ? formatMoney(totals.amount) : undefined;
      return { ...list, label: t(`sync-${list.id}`), count: totals?.records, note };
    }),
    ...(hasRole("manager")
      ? [
          {
            id: "attention" as const,
            label: t("attention-title"),
            icon: Flag,
            count: countDataIssues(issuesQuery.value),
            tone: "warning" as const,
          },
        ]
      : []),
    { id: "tills" as const, label: t("tills-title"), icon: MonitorSmartphone },
  ]);

  // When offline, the cached statuses remain, and the subtitle shows the time of the last contact.
  runCommand("refresh_tills").catch(() => undefined);

  function openConnectionDialog(action: ConnectionAction): void {
    connectionAction = action;
  }
</script>

<Page title={headline} subtitle={connectionText}>
  {#snippet actions()}
    {#if getSession().demo}<Button onclick={() => openConnectionDialog("leave-demo")}>
        {t("connection-leave-demo")}
      </Button>{/if}
  {/snippet}
  {#if getSession().demo}<PracticePanel onaction={() => (selectedTab = undefined)} />{/if}
  <ConnectionNotice onconnect={openConnectionDialog} />
  {#if tab !== "tills"}<OtherTills />{/if}
  <Tabs label={t("sync-title")} {tabs} bind:value={() => tab, (next) => (selectedTab = next)}>
    {#if tab === "tills"}
      <TillList onconnect={openConnectionDialog} />
    {:else if tab === "attention"}
      <DataIssues query={issuesQuery} />
    {:else if summary}
      <div class="list" onfocusin={() => (selectedTab = tab)}>
        {#key tab}<QueueView list={tab} {summary} onconnect={openConnectionDialog} />{/key}
      </div>
    {/if}
  </Tabs>
</Page>
{#if connectionAction}<ConnectionDialog action={connectionAction} onclose={() => (connectionAction = undefined)} />{/if}

<style>
  .list {
    display: contents;
  }
</style>
