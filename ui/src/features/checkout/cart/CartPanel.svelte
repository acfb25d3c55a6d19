<!-- @component The cart's header, lines and totals. Between sales, it shows the last receipt. -->
<script lang="ts">
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import { EmptyState } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import type { CheckoutActions } from "../shortcuts";
  import CartHeader from "./CartHeader.svelte";
  import CartLines from "./CartLines.svelte";
  import type { CartStore } from "./cartStore.svelte";
  import CartTotals from "./CartTotals.svelte";
  import LastSale from "./LastSale.svelte";

  let { cartStore, actions, isPaying }: { cartStore: CartStore; actions: CheckoutActions; isPaying: boolean } =
    $props();
  const cart = $derived(cartStore.cart);
  const lines = $derived(cart?.lines ?? []);
</script>

<section class="cart panel" aria-label={t("sell-cart")}>
  {#if cart}
    <CartHeader {cartStore} {cart} {isPaying} oncustomer={actions.customer} />
    {#if cartStore.lastSale}
      <LastSale sale={cartStore.lastSale} />
    {:else}
      {#if lines.length > 0}
        <CartLines {cartStore} {lines} {isPaying} onedit={actions.line} />
      {:else if cart.returning !== null}
        <EmptyState icon={Undo2} tone="info" title={t("sell-exchange")} description={t("sell-exchange-empty")} />
      {:else}
        <EmptyState icon={ScanBarcode} title={t("sell-ready")} description={t("sell-ready-text")} />
      {/if}
      <CartTotals {cartStore} {cart} {actions} {isPaying} />
    {/if}
  {/if}
</section>

<style>
  .cart {
    display: flex;
    flex-direction: column;
    overflow: hidden;
  }
</style>
