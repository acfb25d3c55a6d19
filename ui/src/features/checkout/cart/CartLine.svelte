<!-- @component One cart line. The selected line has a quantity stepper. -->
<script lang="ts">
  import Minus from "@lucide/svelte/icons/minus";
  import Plus from "@lucide/svelte/icons/plus";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { LineView } from "@/lib/api";
  import { Badge, Button } from "@/lib/components";
  import { formatMoney, formatQuantity, formatRate, formatSaleQuantity, getProductName, t } from "@/lib/i18n";
  import type { CartStore } from "./cartStore.svelte";

  interface Props {
    line: LineView;
    index: number;
    height: number;
    selected: boolean;
    cartStore: CartStore;
    onedit: () => void;
  }

  let { line, index, height, selected, cartStore, onedit }: Props = $props();

  function handleClick(): void {
    const shouldEdit = selected || cartStore.task?.kind === "adjust";
    cartStore.selectLine(() => index);
    if (shouldEdit) onedit();
  }

  const stepQuantity = (value: number): void => cartStore.changeSelectedLine({ type: "step", value });
</script>

<li
  data-line
  style:height="{height}px"
  aria-posinset={index + 1}
  aria-setsize={cartStore.cart?.lines.length}
  aria-current={selected || undefined}
>
  <button type="button" class="description grow" tabindex="-1" onclick={handleClick}>
    <span class="name truncate">{getProductName(line)}</span>
    <span class="details small muted">
      <span class="numeric">{formatSaleQuantity(line.quantity, line.unit)} × {formatMoney(line.price)}</span>
      {#if line.list_price !== null}<s class="numeric">{formatMoney(line.list_price)}</s>{/if}
      {#if line.discount}
        {const discountText = $derived(
          "percent" in line.discount ? formatRate(line.discount.percent) : formatMoney(line.discount.amount),
        )}
        <strong class="numeric tone-text" data-tone="success">{t("sell-off", { off: discountText })}</strong>
      {/if}
      {#if line.exceeds_stock}<Badge tone="warning" icon={TriangleAlert}>{t("sell-short")}</Badge>{/if}
      {#if line.note}<span class="truncate">{line.note}</span>{/if}
    </span>
  </button>
  {#if selected}
    <div class="stepper">
      <Button variant="quiet" icon={Minus} label={t("sell-fewer")} tabindex={-1} onclick={() => stepQuantity(-1)} />
      <button type="button" class="quantity numeric" title={t("sell-key-line")} tabindex="-1" onclick={onedit}>
        {formatQuantity(line.quantity)}
      </button>
      <Button variant="quiet" icon={Plus} label={t("sell-more")} tabindex={-1} onclick={() => stepQuantity(1)} />
    </div>
  {/if}
  <strong class="amount numeric">{formatMoney(line.amount)}</strong>
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding-right: var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  li[aria-current] {
    background: var(--accent-soft);
    box-shadow: inset 4px 0 var(--accent);
  }

  .description {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    height: 100%;
    padding-left: var(--space-4);
    text-align: start;
  }

  .name {
    font-weight: 560;
  }

  .details {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    overflow: hidden;
  }

  .stepper {
    display: flex;
    border-radius: var(--radius);
    background: var(--surface);
  }

  .quantity {
    min-width: var(--touch-target);
    font-size: var(--text-l);
    font-weight: 650;
  }

  .amount {
    min-width: 84px;
    font-size: 1.0625rem;
    text-align: end;
  }
</style>
