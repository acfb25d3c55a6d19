<!-- @component The cart's subtotal, adjustments and total, and the two payment buttons. -->
<script lang="ts">
  import Banknote from "@lucide/svelte/icons/banknote";
  import X from "@lucide/svelte/icons/x";
  import type { CartChange, CartView } from "@/lib/api";
  import { Button, Notice } from "@/lib/components";
  import { formatMoney, formatRate, t } from "@/lib/i18n";
  import type { CheckoutActions } from "../shortcuts";
  import type { CartStore } from "./cartStore.svelte";

  interface Props {
    cartStore: CartStore;
    cart: CartView;
    actions: CheckoutActions;
    isPaying: boolean;
  }

  let { cartStore, cart, actions, isPaying }: Props = $props();
  const totals = $derived(cart.totals);
  const hasNoLines = $derived(cart.lines.length === 0);
  /** While true, the task pane has the primary button. */
  const isTaskActive = $derived(cartStore.task?.kind === "adjust" || cartStore.prompts.length > 0);
  const showsSubtotal = $derived(
    totals.order_discount !== 0 || cart.returning !== null || (totals.tax_added && totals.taxes.length > 0),
  );
  const percent = $derived(cart.discount && "percent" in cart.discount ? ` ${formatRate(cart.discount.percent)}` : "");
</script>

{#snippet breakdownRow(label: string, amount: number, undoChange?: CartChange)}
  <div class="row space-between">
    <span class="row">
      {label}
      {#if undoChange && !isPaying}
        <span class="undo">
          <Button
            variant="quiet"
            icon={X}
            label={t("sell-undo", { what: label })}
            onclick={() => cartStore.changeCart(undoChange)}
          />
        </span>
      {/if}
    </span>
    <span class="numeric">{formatMoney(amount)}</span>
  </div>
{/snippet}

<div class="footer">
  <div class="breakdown muted">
    {#if cart.note}<p class="truncate">{t("sell-note", { note: cart.note })}</p>{/if}
    {#if cartStore.takenTenders.length > 0 && !isPaying}
      <Notice>{t("sell-part-paid", { count: cartStore.takenTenders.length })}</Notice>
    {/if}
    {#if showsSubtotal}{@render breakdownRow(t("sell-subtotal"), totals.subtotal)}{/if}
    {#if totals.order_discount !== 0}
      {@render breakdownRow(t("sell-key-discount") + percent, -totals.order_discount, { type: "discount", value: "" })}
    {/if}
    {#each totals.taxes as tax (tax.rate)}
      {@render breakdownRow(
        t(totals.tax_added ? "sell-tax" : "sell-tax-included", { rate: formatRate(tax.rate) }),
        tax.tax,
      )}
    {/each}
    {#if cart.returning !== null}
      {@render breakdownRow(t("sell-returned"), -cart.returning, { type: "exchange", value: null })}
    {/if}
  </div>
  <div class="total row space-between" role="status">
    <span class="text">
      <strong>{t(cart.due < 0 ? "sell-to-give-back" : "common-total")}</strong>
      {#if !hasNoLines}<span class="small muted">{t("sell-items", { count: cart.lines.length })}</span>{/if}
    </span>
    <strong class={["sum numeric", { muted: cartStore.isEmpty, "compact-total": isPaying }]} data-total>
      {formatMoney(Math.abs(cart.due))}
    </strong>
  </div>
  {#if !isPaying}
    <div class="payment-buttons">
      <Button large icon={Banknote} shortcut="F8" disabled={hasNoLines} onclick={actions.cash}>
        {t("sell-exact-cash")}
      </Button>
      <Button
        large
        variant={isTaskActive ? "plain" : "primary"}
        shortcut="+"
        disabled={hasNoLines}
        onclick={actions.pay}
      >
        {t("sell-pay")}
      </Button>
    </div>
  {/if}
</div>

<style>
  .footer {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    padding: var(--space-2) var(--space-4) var(--space-4);
    border-top: 1px solid var(--border);
  }

  .breakdown {
    font-size: 0.9375rem;
    line-height: 1.75;
  }

  /* A full-size touch target that does not add to the row's height. */
  .undo {
    display: flex;
    margin: -9px -8px;
  }

  .text {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-2);
    font-size: var(--text-l);
  }

  .sum {
    font-size: var(--text-3xl);
    font-weight: 700;
    letter-spacing: -0.02em;
    line-height: 1.35;
  }

  .compact-total {
    font-size: var(--text-2xl);
  }

  .payment-buttons {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-3);
    margin-top: var(--space-1);
  }
</style>
