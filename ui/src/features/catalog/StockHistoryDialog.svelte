<!-- @component A product's stock movements and counts, newest first. -->
<script lang="ts">
  import HistoryIcon from "@lucide/svelte/icons/history";
  import { createPagedQuery, runCommand, type ProductView, type StockEvent } from "@/lib/api";
  import { DataTable, Dialog, EmptyState, Pagination } from "@/lib/components";
  import { formatDateTime, formatQuantity, formatSigned, getProductName, t } from "@/lib/i18n";

  let { product, onclose }: { product: ProductView; onclose: () => void } = $props();

  const events = createPagedQuery<StockEvent, string>(
    () => product.id,
    (id, { offset, limit }) => runCommand("list_stock_history", { id, offset, limit }),
    ["books"],
  );
</script>

<Dialog title="{t('catalog-history')} · {getProductName(product)}" size="large" {onclose}>
  {#if product.pack}<p class="muted">{t("catalog-history-pack")}</p>{/if}
  <DataTable label={t("catalog-history")} query={events} rows={events.value} scrollResetKey={events.offset}>
    {#snippet header()}
      <th>{t("catalog-event")}</th>
      <th>{t("catalog-when")}</th>
      <th>{t("catalog-who")}</th>
      <th class="numeric">{t("catalog-quantity")}</th>
    {/snippet}
    {#snippet cells(event)}
      <td class="main-cell">
        <p class="truncate">
          {t(`catalog-event-${event.reason ?? event.kind}`)}
          <span class="small muted">{event.reference}</span>
        </p>
      </td>
      <td class="muted">{formatDateTime(event.at)}</td>
      <td class="muted">{event.by}</td>
      <td class="numeric">
        <strong class={{ "tone-text": event.kind !== "count" && event.quantity > 0 }} data-tone="success">
          {event.kind === "count"
            ? `= ${formatQuantity(event.quantity)}`
            : formatSigned(event.quantity, formatQuantity)}
        </strong>
      </td>
    {/snippet}
    {#snippet empty()}
      <EmptyState icon={HistoryIcon} title={t("catalog-history-empty")} description={t("catalog-history-empty-text")} />
    {/snippet}
    {#snippet footer()}<Pagination query={events} />{/snippet}
  </DataTable>
</Dialog>
