<!-- @component The dashboard and every report. -->
<script lang="ts">
  import DownloadIcon from "@lucide/svelte/icons/download";
  import BackupReminder from "@/features/backups/BackupReminder.svelte";
  import DataIssuesReminder from "@/features/data-issues/DataIssuesReminder.svelte";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand } from "@/lib/api";
  import { Button, createArrowNavigation, Notice, Page, Tabs } from "@/lib/components";
  import { formatBusinessDate, t } from "@/lib/i18n";
  import Dashboard from "./Dashboard.svelte";
  import DateRangePicker from "./DateRangePicker.svelte";
  import { getReportGroup, GROUP_IDS, hasDateRange, REPORT_GROUPS, type ReportGroup } from "./kinds";
  import { drillDown, takeInitialView } from "./navigation";
  import { resolveRange, toPeriod } from "./periods";
  import ReportExportDialog from "./ReportExportDialog.svelte";
  import ReportView from "./ReportView.svelte";

  let view = $state.raw(takeInitialView());
  let isExportOpen = $state(false);

  // The cached session's `today` is stale if the till has been open since yesterday.
  const sessionQuery = createLiveQuery(() => runCommand("get_session"), ["books"]);
  const today = $derived(sessionQuery.value?.stage === "open" ? sessionQuery.value.today : getSession().today);

  const kind = $derived(view.kind);
  const range = $derived(view.range ?? (kind === "month" ? "12-months" : "30-days"));
  const dates = $derived(resolveRange(kind && hasDateRange(kind) ? range : "all", today));
  const isRangeInverted = $derived(dates.to !== "" && dates.from > dates.to);

  const tab = $derived(kind ? getReportGroup(kind) : "today");
  const tabs = $derived((["today", ...GROUP_IDS] as const).map((id) => ({ id, label: t(`reports-tab-${id}`) })));

  function selectTab(next: ReportGroup | "today"): void {
    if (next !== tab) view = { ...view, kind: next === "today" ? undefined : REPORT_GROUPS[next][0] };
  }
</script>

<Page title={t("reports-title")}>
  {#snippet actions()}
    {#if kind}
      {#if hasDateRange(kind)}<DateRangePicker {range} {today} onchange={(range) => (view = { kind, range })} />{/if}
      <Button icon={DownloadIcon} disabled={isRangeInverted} onclick={() => (isExportOpen = true)}>
        {t("common-export")}
      </Button>
    {:else}
      <DataIssuesReminder />
      <BackupReminder />
      <p class="date muted numeric">{formatBusinessDate(today)}</p>
    {/if}
  {/snippet}
  <Tabs label={t("reports-title")} {tabs} bind:value={() => tab, selectTab}>
    {#if kind}
      {const groupKinds = $derived(REPORT_GROUPS[getReportGroup(kind)])}
      {#if groupKinds.length > 1}
        <div
          class="row wrap"
          role="toolbar"
          aria-label={t("reports-by")}
          {@attach createArrowNavigation("button", "ArrowLeft", "ArrowRight")}
        >
          {#each groupKinds as groupKind (groupKind)}
            <button
              type="button"
              aria-pressed={groupKind === kind}
              tabindex={groupKind === kind ? 0 : -1}
              onclick={() => (view = { ...view, kind: groupKind })}
            >
              {t(`reports-by-${groupKind}`)}
            </button>
          {/each}
        </div>
      {/if}
      {#if isRangeInverted}
        <Notice tone="warning">{t("reports-backwards")}</Notice>
      {:else}
        {#key kind}<ReportView {kind} {dates} {today} onopen={(row) => drillDown(row, view)} />{/key}
      {/if}
    {:else}
      <Dashboard {today} onreport={(kind) => (view = { kind, range: hasDateRange(kind) ? "today" : view.range })} />
    {/if}
  </Tabs>
</Page>
{#if isExportOpen && kind}<ReportExportDialog
    {kind}
    period={toPeriod(dates)}
    onclose={() => (isExportOpen = false)}
  />{/if}

<style>
  .date {
    margin-left: var(--space-2);
  }

  button {
    min-width: 64px;
    min-height: var(--touch-target);
    padding: 0 var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--touch-target);
    background: var(--surface);
    font-weight: 560;
  }

  button:hover {
    border-color: var(--border-strong);
  }

  button[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
