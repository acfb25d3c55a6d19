<!-- @component Today's sales compared with the same day last week, and the outstanding balances. -->
<script lang="ts">
  import { createLiveQuery, runCommand, type ReportTable, type ReportKind } from "@/lib/api";
  import { ErrorNotice, Stat } from "@/lib/components";
  import { addDays, formatMoney, getLanguage, t } from "@/lib/i18n";
  import ColumnChart from "./ColumnChart.svelte";
  import DashboardCard from "./DashboardCard.svelte";
  import { getMainValue } from "./kinds";
  import ReportNotes from "./ReportNotes.svelte";
  import { buildHourSeries } from "./series";
  import SummaryStats from "./SummaryStats.svelte";
  import TopRows from "./TopRows.svelte";

  /** The number of rows that fit in a card. */
  const TOP_ROW_COUNT = 5;
  const HOURS_PER_DAY = 24;

  let { today, onreport }: { today: string; onreport: (kind: ReportKind) => void } = $props();

  const query = createLiveQuery(async () => {
    const weekAgo = addDays(today, -7);
    const fetchReport = (kind: ReportKind, limit: number, date = today): Promise<ReportTable> =>
      runCommand("get_report", { kind, period: { from: date, to: date }, language: getLanguage(), limit });
    const [current, previous, hours, previousHours, products, tenders, receivables, suppliers] = await Promise.all([
      runCommand("get_summary", { period: { from: today, to: today } }),
      runCommand("get_summary", { period: { from: weekAgo, to: weekAgo } }),
      fetchReport("hour", HOURS_PER_DAY),
      fetchReport("hour", HOURS_PER_DAY, weekAgo),
      fetchReport("product", TOP_ROW_COUNT),
      fetchReport("tender", TOP_ROW_COUNT),
      runCommand("get_receivables_total"),
      fetchReport("supplier_dues", 0),
    ]);
    const payables = getMainValue(suppliers, suppliers.total);
    return { current, previous, bars: buildHourSeries(hours, previousHours), products, tenders, receivables, payables };
  }, ["books", "catalogue"]);
</script>

<ErrorNotice error={query.error} onretry={query.refresh} />
{#if query.value}
  {const { current, previous, bars, products, tenders, receivables, payables } = $derived(query.value)}
  <div class="dashboard stack">
    <SummaryStats {current} {previous} />
    <div class="cards">
      <div class="hours">
        <DashboardCard title={t("reports-hours")} onopen={() => onreport("hour")}>
          {#snippet legend()}
            <span class="legend-item current small muted">{t("reports-range-today")}</span>
            <span class="legend-item small muted">{t("reports-key-week-ago")}</span>
          {/snippet}
          <div class="chart"><ColumnChart title={t("reports-hours")} {bars} /></div>
        </DashboardCard>
      </div>
      <DashboardCard title={t("reports-top")} onopen={() => onreport("product")}>
        <TopRows report={products} />
      </DashboardCard>
      <DashboardCard title={t("reports-tenders")} onopen={() => onreport("tender")}>
        <TopRows report={tenders} />
      </DashboardCard>
      <DashboardCard title={t("reports-tab-dues")} onopen={() => onreport("customer_dues")}>
        <div class="stack">
          <Stat
            label={t("reports-owed", { customers: receivables.customers })}
            value={formatMoney(receivables.amount)}
          />
          <Stat label={t("reports-owing")} value={formatMoney(payables)} />
        </div>
      </DashboardCard>
    </div>
    <ReportNotes notes={products.notes} />
  </div>
{/if}

<style>
  .dashboard {
    flex: 1;
    gap: var(--space-3);
    overflow-y: auto;
  }

  .cards {
    display: grid;
    flex: 1;
    grid-template: 1fr auto / repeat(3, minmax(0, 1fr));
    gap: var(--space-3);
  }

  .hours {
    display: grid;
    grid-column: 1 / -1;
  }

  /* The chart's readout shares the heading's line, between the legend and the button. */
  .chart {
    display: flex;
    flex: 1;
    margin-top: -2rem;
  }

  .chart :global(.readout) {
    margin-right: var(--space-6);
  }

  .legend-item::before {
    display: inline-block;
    width: 10px;
    height: 10px;
    margin-inline: var(--space-2) 6px;
    border: 1px solid var(--border-strong);
    border-radius: 3px;
    background: var(--surface-inset);
    content: "";
  }

  .current::before {
    border-color: var(--accent);
    background: var(--accent);
  }
</style>
