<!-- @component The cart's customer and their balance, the parked cart count, and the Clear button. -->
<script lang="ts">
  import Pause from "@lucide/svelte/icons/circle-pause";
  import Trash from "@lucide/svelte/icons/trash-2";
  import User from "@lucide/svelte/icons/user-round";
  import UserPlus from "@lucide/svelte/icons/user-round-plus";
  import X from "@lucide/svelte/icons/x";
  import DueBadge from "@/features/accounts/DueBadge.svelte";
  import type { CartView } from "@/lib/api";
  import { Button, Dialog } from "@/lib/components";
  import { formatMoney, t } from "@/lib/i18n";
  import type { CartStore } from "./cartStore.svelte";

  interface Props {
    cartStore: CartStore;
    cart: CartView;
    isPaying: boolean;
    oncustomer: () => void;
  }

  let { cartStore, cart, isPaying, oncustomer }: Props = $props();
  let isConfirmingClear = $state(false);

  function clearCart(): void {
    isConfirmingClear = false;
    cartStore.task = undefined;
    cartStore.changeCart({ type: "clear" });
  }
</script>

<div class="header">
  {#if isPaying}
    <div class="payer row grow">
      {#if cart.customer}
        <User size={18} />
        <strong class="truncate">{cart.customer.name}</strong>
        <DueBadge due={cart.customer.due} />
      {:else}
        <strong>{t("sell-cart")}</strong>
      {/if}
    </div>
  {:else}
    <div class="customer grow">
      <Button variant="quiet" icon={cart.customer ? User : UserPlus} onclick={oncustomer}>
        <span class="truncate">{cart.customer?.name ?? t("sell-add-customer")}</span>
        {#if cart.customer}<DueBadge due={cart.customer.due} />{/if}
      </Button>
      {#if cart.customer}
        <Button
          variant="quiet"
          icon={X}
          label={t("sell-remove-customer")}
          onclick={() => cartStore.changeCart({ type: "customer", value: null })}
        />
      {/if}
    </div>
    {#if cart.parked > 0}
      <Button variant="quiet" icon={Pause} onclick={() => cartStore.showParkedCarts()}>
        {t("sell-parked-count", { count: cart.parked })}
      </Button>
    {/if}
    {#if !cartStore.isEmpty}
      <Button variant="quiet" icon={Trash} label={t("sell-clear")} onclick={() => (isConfirmingClear = true)} />
    {/if}
  {/if}
</div>

{#if isConfirmingClear}
  <Dialog title={t("sell-clear")} size="small" onclose={() => (isConfirmingClear = false)}>
    <p>{t("sell-clear-text", { count: cart.lines.length, total: formatMoney(cart.totals.total) })}</p>
    {#snippet footer()}
      <Button onclick={() => (isConfirmingClear = false)}>{t("common-cancel")}</Button>
      <Button variant="danger" data-autofocus onclick={clearCart}>{t("sell-clear")}</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .header {
    display: flex;
    flex: none;
    padding: var(--space-1);
    border-bottom: 1px solid var(--border);
  }

  .customer {
    display: flex;
  }

  .customer > :global(:first-child) {
    flex-shrink: 1;
    padding-inline: var(--space-3);
  }

  .payer {
    min-height: var(--touch-target);
    padding-inline: var(--space-3);
  }
</style>
