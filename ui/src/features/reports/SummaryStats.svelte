<!-- @component Today's four summary values, each above its value for the same day last week. -->
<script lang="ts">
  import TrendingUp from "@lucide/svelte/icons/trending-up";
  import type { Summary } from "@/lib/api";
  import { Stat } from "@/lib/components";
  import { formatCount, formatMoney, t } from "@/lib/i18n";

  const METRICS = [
    ["net", formatMoney],
    ["sales", formatCount],
    ["average", formatMoney],
    ["profit", formatMoney],
  ] as const;

  let { current, previous }: { current: Summary; previous: Summary } = $props();
</script>

<ul aria-label={t("reports-tab-today")}>
  {#each METRICS as [id, formatValue] (id)}
    <li class="panel">
      <Stat
        label={t(`reports-figure-${id}`)}
        value={formatValue(current[id])}
        note={t("reports-week-ago", { figure: formatValue(previous[id]) })}
      />
      <!-- A partial day usually trails a full one, so only an increase is marked. -->
      {#if previous.sales > 0 && current[id] > previous[id]}
        <span
          class="tone-text"
          data-tone="success"
          role="img"
          aria-label={t("reports-ahead")}
          title={t("reports-ahead")}
        >
          <TrendingUp size={18} />
        </span>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    flex: none;
    grid-template-columns: repeat(4, 1fr);
    gap: var(--space-3);
  }

  li {
    position: relative;
    padding: var(--space-3) 20px;
  }

  span {
    position: absolute;
    top: var(--space-3);
    right: var(--space-4);
  }
</style>
