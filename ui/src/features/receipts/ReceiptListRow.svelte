<!-- @component One sale or refund in the list. -->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import type { ReceiptRow } from "@/lib/api";
  import { Badge, ListRow } from "@/lib/components";
  import { formatDateTime, formatMoney, getTenderName, joinDetails, t } from "@/lib/i18n";

  let { sale }: { sale: ReceiptRow } = $props();
  const isRefund = $derived(sale.kind === "refund");
</script>

<ListRow
  title={joinDetails([sale.number, sale.customer])}
  note={formatDateTime(sale.at)}
  value={formatMoney(isRefund ? -Math.abs(sale.total) : sale.total)}
>
  <span class="row">
    {#if sale.is_queued}<Badge tone="warning">{t("sales-queued")}</Badge>{/if}
    {#if sale.is_void}
      <Badge tone="danger">{t("sales-void")}</Badge>
    {:else if isRefund}
      <Badge tone="info">{t("sales-refund")}</Badge>
    {:else}
      <span class="tenders small muted truncate">
        {sale.methods.map((method) => getTenderName(method, getSession().settings.tenders)).join(" + ")}
      </span>
    {/if}
  </span>
</ListRow>

<style>
  .tenders {
    max-width: 8em;
  }
</style>
