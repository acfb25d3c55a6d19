<!-- @component The tenders taken, any rounding or payout, and the effect of credit on the customer's balance. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { getSession } from "@/features/session/session.svelte";
  import type { CustomerView, CheckoutQuote } from "@/lib/api";
  import { Button } from "@/lib/components";
  import { formatMoney, getTenderName, t } from "@/lib/i18n";
  import { CREDIT, type Payment } from "./payment.svelte";

  interface Props {
    payment: Payment;
    customer: CustomerView | null | undefined;
    takenQuote: CheckoutQuote | undefined;
    previewQuote: CheckoutQuote | undefined;
  }

  let { payment, customer, takenQuote, previewQuote }: Props = $props();
  const getMethodName = (method: string): string => getTenderName(method, getSession().settings.tenders);
  const lastTender = $derived(previewQuote?.tenders.at(-1));
</script>

{#snippet summaryRow(label: string, amount: number)}
  <li class="summary-row row space-between">
    <span class="muted">{label}</span> <span class="numeric">{formatMoney(amount)}</span>
  </li>
{/snippet}

<ul aria-label={t("sell-taken")}>
  {#each payment.takenTenders as tender, index (tender)}
    {const amount = $derived(takenQuote?.tenders[index]?.amount)}
    <li class="taken row">
      <span class="grow truncate">
        {getMethodName(tender.method)} <span class="small muted">{tender.reference}</span>
      </span>
      {#if amount !== undefined}<strong class="numeric">{formatMoney(amount)}</strong>{/if}
      <Button
        variant="quiet"
        icon={X}
        label={t("sell-undo", { what: getMethodName(tender.method) })}
        onclick={() => payment.removeTender(tender)}
      />
    </li>
  {/each}
  {#if previewQuote?.rounding}{@render summaryRow(t("sell-rounding"), previewQuote.rounding)}{/if}
  <!-- `PaymentPane` shows the first payout in its footer. -->
  {#each takenQuote?.paid_out.slice(1) ?? [] as { method, amount }, index (index)}
    {@render summaryRow(t("sell-paid-out", { tender: getMethodName(method) }), amount)}
  {/each}
  {#if customer && lastTender?.method === CREDIT}
    {@render summaryRow(t(customer.due < 0 ? "sell-previous-advance" : "sell-previous-due"), Math.abs(customer.due))}
    {@render summaryRow(t("sell-credit-today"), lastTender.amount)}
  {/if}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }

  .taken {
    padding-left: var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }

  .summary-row {
    padding: 2px var(--space-3);
  }
</style>
