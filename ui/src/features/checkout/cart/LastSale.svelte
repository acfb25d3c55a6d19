<!-- @component The completed sale's change, above its receipt. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import PrinterIcon from "@lucide/svelte/icons/printer";
  import DueBadge from "@/features/accounts/DueBadge.svelte";
  import PrintablePreview from "@/features/printing/PrintablePreview.svelte";
  import { printDocument } from "@/features/printing/printJobs";
  import type { CheckoutResult, Printable } from "@/lib/api";
  import { Button, isDialogOpen } from "@/lib/components";
  import { formatMoney, t } from "@/lib/i18n";

  let { sale }: { sale: CheckoutResult } = $props();
  const printable: Printable = $derived({ type: "record", uuid: sale.uuid });

  function handleKeydown(event: KeyboardEvent): void {
    if (!event.ctrlKey || event.code !== "KeyP" || isDialogOpen()) return;
    event.preventDefault();
    if (!event.repeat) void printDocument(printable);
  }
</script>

<svelte:window onkeydown={handleKeydown} />

<div class="result row">
  <div class="grow" role="status" data-paid>
    <p class="message row">
      <CircleCheck size={20} />
      <strong>{t("sell-sold", { total: formatMoney(sale.total) })}</strong>
      {#if sale.new_due !== null}<DueBadge due={sale.new_due} />{/if}
    </p>
    <p class="change">
      {#if sale.change === 0}
        <strong class="no-change">{t("sell-no-change")}</strong>
      {:else}
        {t("sell-change")} <strong class="numeric">{formatMoney(sale.change)}</strong>
      {/if}
    </p>
  </div>
  <Button icon={PrinterIcon} shortcut="Ctrl+P" onclick={() => printDocument(printable)}>{t("common-print")}</Button>
</div>
<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the focus) -->
<div class="receipt" role="group" aria-label={t("sell-receipt")} tabindex="0">
  <PrintablePreview {printable} />
</div>

<style>
  .result {
    padding: var(--space-3) var(--space-4) var(--space-2);
    background: var(--accent-soft);
  }

  .message {
    color: var(--accent);
  }

  .change {
    font-size: var(--text-xl);
    line-height: 60px;
  }

  .change .numeric {
    margin-left: var(--space-1);
    font-size: var(--text-3xl);
    font-weight: 700;
    letter-spacing: -0.02em;
  }

  .no-change {
    font-size: var(--text-2xl);
  }

  .receipt {
    flex: 1;
    padding: var(--space-4);
    overflow-y: auto;
    outline-offset: -2px;
  }
</style>
