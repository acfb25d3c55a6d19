<!-- @component A report's top rows, each with its main value and a proportion bar. -->
<script lang="ts">
  import type { ReportTable } from "@/lib/api";
  import { formatMoney, t } from "@/lib/i18n";
  import { getMainValue, getMaxMainValue } from "./kinds";
  import ProportionBar from "./ProportionBar.svelte";

  let { report }: { report: ReportTable } = $props();
</script>

{#if report.rows.length === 0}
  <p class="muted">{t("reports-none-today")}</p>
{:else}
  <ol>
    {#each report.rows as row, index (index)}
      <li>
        <div class="row space-between">
          <span class="truncate">{row.label}</span>
          <strong class="numeric">{formatMoney(getMainValue(report, row))}</strong>
        </div>
        <ProportionBar value={getMainValue(report, row)} max={getMaxMainValue(report)} />
      </li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    font-size: var(--text-s);
  }

  div {
    margin-bottom: 2px;
  }
</style>
