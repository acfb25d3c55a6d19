<!-- @component A column chart of money over time. Its readout shows the highest bar, or the one under the pointer. -->
<script lang="ts">
  import { formatMoney, t } from "@/lib/i18n";
  import type { Bar } from "./series";

  let { title, bars }: { title: string; bars: Bar[] } = $props();
  let activeIndex = $state<number>();

  const activeBar = $derived(activeIndex === undefined ? undefined : bars[activeIndex]);
  const summary = $derived.by(() => {
    const maxValue = Math.max(...bars.map(({ value }) => value));
    const highestBar = bars.find(({ value }) => value > 0 && value === maxValue);
    return highestBar ? t("reports-best", { when: highestBar.label, amount: formatMoney(maxValue) }) : "";
  });
</script>

<div class="chart" role="img" aria-label="{title}. {summary}">
  <p class="readout small numeric">
    {#if activeBar}
      {activeBar.label}: <strong>{formatMoney(activeBar.value)}</strong>
      {#if activeBar.comparison !== undefined}
        <span class="muted">· {t("reports-week-ago", { figure: formatMoney(activeBar.comparison) })}</span>
      {/if}
    {:else}
      <span class="muted">{summary}</span>
    {/if}
  </p>
  <!-- Loaded on demand, so that a report's numbers do not wait for LayerChart. -->
  {#await import("./ColumnPlot.svelte") then { default: ColumnPlot }}
    <ColumnPlot {bars} bind:activeIndex />
  {/await}
</div>

<style>
  .chart {
    display: grid;
    flex: 1;
    grid-template: 1.3rem minmax(102px, 1fr) / minmax(0, 1fr);
    gap: var(--space-5);
  }

  .readout {
    text-align: end;
  }
</style>
