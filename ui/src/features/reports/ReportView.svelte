<!-- @component One report: its notes, its chart and its table. -->
<script lang="ts">
  import ChartColumn from "@lucide/svelte/icons/chart-column";
  import { createLiveQuery, runCommand, type ReportKind, type ReportRow } from "@/lib/api";
  import { EmptyState, ErrorNotice } from "@/lib/components";
  import { getLanguage, t } from "@/lib/i18n";
  import ColumnChart from "./ColumnChart.svelte";
  import { getMainColumnIndex, hasDateRange, isTimeSeries } from "./kinds";
  import { toPeriod, type DateRange } from "./periods";
  import ReportNotes from "./ReportNotes.svelte";
  import ReportTable from "./ReportTable.svelte";
  import { buildDateSeries, buildHourSeries } from "./series";

  /** The number of rows that a slow computer renders without a visible delay. */
  const PAGE_SIZE = 100;
  /** A time series needs every row, and this limit exceeds a century of days. */
  const TIME_SERIES_ROW_LIMIT = 40_000;

  let {
    kind,
    dates,
    today,
    onopen,
  }: { kind: ReportKind; dates: DateRange; today: string; onopen: (row: ReportRow) => void } = $props();
  let rowLimit = $state(PAGE_SIZE);

  // The series is built with the response, so that stale rows are never plotted against new dates.
  const query = createLiveQuery(async () => {
    const requestedDates = dates;
    const limit = isTimeSeries(kind) ? TIME_SERIES_ROW_LIMIT : rowLimit;
    const report = await runCommand("get_report", {
      kind,
      period: toPeriod(requestedDates),
      language: getLanguage(),
      limit,
    });
    const bars =
      kind === "hour"
        ? buildHourSeries(report)
        : isTimeSeries(kind) && buildDateSeries(report, kind, requestedDates, today);
    return { report, bars, rows: kind === "day" || kind === "month" ? [...report.rows].reverse() : report.rows };
  }, ["books", "catalogue"]);
</script>

<ErrorNotice error={query.error} onretry={query.refresh} />
{#if query.value}
  {const { report, bars, rows } = $derived(query.value)}
  <ReportNotes notes={report.notes} />
  <div class="report panel" aria-busy={query.loading}>
    <div class="header">
      <h2>{report.title}</h2>
      <p class="small muted">{report.subtitle}</p>
    </div>
    {#if rows.length === 0}
      <EmptyState
        icon={ChartColumn}
        title={t(hasDateRange(kind) ? "reports-empty" : `reports-empty-${kind}`)}
        description={hasDateRange(kind) ? t("reports-empty-text") : undefined}
      />
    {:else}
      {#if bars && bars.length > 1}
        <div class="chart">
          <ColumnChart title={report.columns[getMainColumnIndex(report)]?.title ?? report.title} {bars} />
        </div>
      {/if}
      <ReportTable
        {report}
        rows={rows.slice(0, rowLimit)}
        showBars={!bars && rows.length > 1}
        {onopen}
        onloadmore={report.has_more || rows.length > rowLimit ? () => (rowLimit += PAGE_SIZE) : undefined}
      />
    {/if}
  </div>
{/if}

<style>
  .report {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }

  .header {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
    padding: var(--space-4) 20px var(--space-1);
  }

  h2 {
    font-size: var(--text-m);
  }

  /* The chart's readout shares the heading's line. */
  .chart {
    display: flex;
    flex: 0 0 27vh;
    margin-top: -1.55rem;
    padding: 0 20px var(--space-1);
  }
</style>
