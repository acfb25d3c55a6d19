<!-- @component A report's rows, with a sticky header and total. Arrow keys move between the rows. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { ValueType, ReportTable, ReportRow } from "@/lib/api";
  import { Button, createArrowNavigation } from "@/lib/components";
  import { formatAmount, formatCount, formatMoney, formatQuantity, t } from "@/lib/i18n";
  import { getMainColumnIndex, getMaxMainValue } from "./kinds";
  import ProportionBar from "./ProportionBar.svelte";

  interface Props {
    report: ReportTable;
    rows: ReportRow[];
    showBars: boolean;
    onopen: (row: ReportRow) => void;
    /** Set while there are more rows. */
    onloadmore?: () => void;
  }

  let { report, rows, showBars, onopen, onloadmore }: Props = $props();

  const FORMATTERS: Record<ValueType, (value: number) => string> = {
    count: formatCount,
    quantity: formatQuantity,
    money: formatAmount,
  };
  const mainColumnIndex = $derived(getMainColumnIndex(report));
  const maxValue = $derived(showBars ? getMaxMainValue(report) : 0);
  const hasDrillDown = (row: ReportRow): boolean => Boolean(row.receipts ?? row.customer);
  const tabStopIndex = $derived(rows.findIndex(hasDrillDown));
</script>

{#snippet valueCells(row: ReportRow)}
  {#each report.columns as { id, value_type: valueType }, index (id)}
    {const value = $derived(row.values[index] ?? null)}
    {const formatValue = $derived(row === report.total && valueType === "money" ? formatMoney : FORMATTERS[valueType])}
    <td class={["numeric", { "main-value": index === mainColumnIndex, muted: !value }]}>
      {value === null ? "–" : formatValue(value)}
    </td>
    {#if index === mainColumnIndex && maxValue > 0}
      <td class="bar">
        {#if row !== report.total}<ProportionBar value={value ?? 0} max={maxValue} />{/if}
      </td>
    {/if}
  {/each}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a pane that scrolls must be reachable by keyboard) -->
<section aria-label={report.title} tabindex="0">
  <table class={["table", { dense: report.columns.length > 4 }]}>
    <thead>
      <tr>
        <th scope="col">{report.heading}</th>
        {#each report.columns as { id, title }, index (id)}
          <th scope="col" class="numeric">{title}</th>
          {#if index === mainColumnIndex && maxValue > 0}
            <th scope="col" class="bar"><span class="visually-hidden">{t("reports-share")}</span></th>
          {/if}
        {/each}
      </tr>
    </thead>
    <tbody {@attach createArrowNavigation("th button", "ArrowUp", "ArrowDown", false)}>
      {#each rows as row, index (index)}
        <tr class={{ clickable: hasDrillDown(row) }} onclick={() => hasDrillDown(row) && onopen(row)}>
          <th scope="row">
            {#if hasDrillDown(row)}
              <!-- The click bubbles to the row's handler. -->
              <button type="button" class="row" tabindex={index === tabStopIndex ? 0 : -1}>
                {row.label}<ChevronRight size={16} class="muted" />
              </button>
            {:else}
              {row.label}
            {/if}
          </th>
          {@render valueCells(row)}
        </tr>
      {/each}
      {#if onloadmore}
        <tr>
          <td colspan={report.columns.length + (maxValue > 0 ? 2 : 1)}>
            <Button variant="quiet" wide onclick={onloadmore}>{t("reports-more")}</Button>
          </td>
        </tr>
      {/if}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row">{report.total.label}</th>
        {@render valueCells(report.total)}
      </tr>
    </tfoot>
  </table>
</section>

<style>
  section {
    position: relative;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
    scroll-padding-block: 56px;
  }

  table {
    border-collapse: separate;
    border-spacing: 0;
    font-size: 0.9375rem;
  }

  tr > :first-child {
    min-width: 9.5em;
    padding-left: 20px;
    overflow-wrap: anywhere;
  }

  tr > :last-child {
    padding-right: 20px;
  }

  thead .numeric {
    white-space: normal;
  }

  .bar {
    width: 34%;
  }

  .dense .bar {
    width: 12%;
    min-width: 72px;
  }

  tbody .main-value {
    font-weight: 620;
  }

  th button {
    gap: var(--space-1);
    border-radius: 4px;
    text-align: start;
  }

  .clickable {
    cursor: pointer;
  }

  .clickable:is(:hover, :focus-within) {
    background: var(--hover);
  }

  tfoot tr > * {
    position: sticky;
    bottom: 0;
    background: var(--surface-inset);
  }

  @media (width < 1200px) {
    .dense {
      font-size: var(--text-s);
    }

    .dense tr > :not(:first-child, :last-child) {
      padding-inline: 6px;
    }
  }
</style>
