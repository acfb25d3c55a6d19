<!-- @component Expired and expiring batches, each with return and wastage actions. -->
<script lang="ts">
  import CalendarCheck from "@lucide/svelte/icons/calendar-check";
  import ProductName from "@/features/catalog/ProductName.svelte";
  import type { ExpiringBatch, LiveQuery, StockReason } from "@/lib/api";
  import { Badge, Button, DataTable, EmptyState, RadioGroup } from "@/lib/components";
  import { formatBusinessDate, formatQuantityInput, formatQuantityWithUnit, t } from "@/lib/i18n";
  import { MovementDraft } from "./movementDraft";

  const WEEK_DAYS = 7;
  const DAY_OPTIONS = [WEEK_DAYS, 30, 90, 180];

  interface Props {
    batchesQuery: LiveQuery<ExpiringBatch[]>;
    days: number;
    ondraft: (reason: StockReason) => void;
  }

  let { batchesQuery, days = $bindable(), ondraft }: Props = $props();

  function addToDraft(
    reason: StockReason,
    { product, batch, expiry, remaining: remainingQuantity }: ExpiringBatch,
  ): void {
    const draft = new MovementDraft(reason);
    const isInDraft = draft.lines.some(
      (line) => line.product.id === product.id && line.batch === batch && line.expiry === expiry,
    );
    if (!isInDraft) draft.addLine(product, { quantity: formatQuantityInput(remainingQuantity), batch, expiry });
    ondraft(reason);
  }
</script>

<DataTable label={t("stock-tab-expiry")} query={batchesQuery} rows={batchesQuery.value} scrollResetKey={days}>
  {#snippet toolbar()}
    <div class="row">
      <RadioGroup
        label={t("expiry-within")}
        hideLabel
        options={DAY_OPTIONS.map((count) => ({ value: count, label: t("expiry-days", { count }) }))}
        bind:value={days}
      />
    </div>
  {/snippet}
  {#snippet header()}
    <th>{t("catalog-product")}</th>
    <th>{t("stock-batch")}</th>
    <th colspan="2">{t("stock-expiry")}</th>
    <th class="numeric">{t("expiry-left")}</th>
    <th><span class="visually-hidden">{t("expiry-remedy")}</span></th>
  {/snippet}
  {#snippet cells(row)}
    <td class="main-cell"><ProductName product={row.product} /></td>
    <td class="muted"><p class="batch truncate">{row.batch}</p></td>
    <td>{formatBusinessDate(row.expiry)}</td>
    <td class="action-cell">
      <Badge tone={row.days_left < 0 ? "danger" : row.days_left <= WEEK_DAYS ? "warning" : "neutral"}>
        {row.days_left < 0 ? t("expiry-past") : t("expiry-in", { count: row.days_left })}
      </Badge>
    </td>
    <td class="numeric"><strong>{formatQuantityWithUnit(row.remaining, row.product.unit)}</strong></td>
    <td>
      <div class="row">
        <Button onclick={() => addToDraft("returned", row)}>{t("stock-tab-return")}</Button>
        <Button onclick={() => addToDraft("wasted", row)}>{t("stock-tab-wastage")}</Button>
      </div>
    </td>
  {/snippet}
  {#snippet empty()}
    <EmptyState
      icon={CalendarCheck}
      tone="success"
      title={t("expiry-empty", { count: days })}
      description={t("expiry-empty-text")}
    />
  {/snippet}
  {#snippet footer()}<p class="small muted">{t("expiry-rule")}</p>{/snippet}
</DataTable>

<style>
  .batch {
    max-width: 10vw;
  }
</style>
