<!-- @component One line of a return: whether it is selected, its quantity, and whether it is restocked. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { ReturnableLine } from "@/lib/api";
  import { TextField } from "@/lib/components";
  import { formatMoney, formatQuantityInput, formatQuantityWithUnit, getProductName, getUnitName, t } from "@/lib/i18n";

  interface Props {
    line: ReturnableLine;
    /** The quantity to return, or "" for none. */
    quantityText: string;
    restock: boolean;
    refundAmount: number | undefined;
    input: HTMLInputElement | undefined;
    onfocus: () => void;
  }

  let {
    line,
    quantityText = $bindable(),
    restock = $bindable(),
    input = $bindable(),
    refundAmount,
    onfocus,
  }: Props = $props();
  const name = $derived(getProductName(line));
  const isSelected = $derived(quantityText.trim() !== "");

  async function setSelected(selected: boolean): Promise<void> {
    quantityText = selected ? formatQuantityInput(line.remaining) : "";
    onfocus();
    // The keypad's first key then replaces the quantity.
    await tick();
    input?.setSelectionRange(0, quantityText.length);
  }
</script>

<li class={{ selected: isSelected }} onfocusin={onfocus}>
  <div class="row">
    <label class="row grow">
      <input type="checkbox" disabled={line.remaining === 0} bind:checked={() => isSelected, setSelected} />
      <span class="text grow">
        <span class="name">{name}</span>
        <span class="small muted">
          {t("sales-bought", {
            quantity: formatQuantityWithUnit(line.quantity, line.unit),
            paid: formatMoney(line.paid),
          })}
          {#if line.returned > 0}· {t("sales-already-back", {
              quantity: formatQuantityWithUnit(line.returned, line.unit),
            })}{/if}
        </span>
      </span>
    </label>
    {#if line.remaining > 0}
      <div class="quantity">
        <TextField
          label={t("sales-quantity-of", { name })}
          hideLabel
          kind="number"
          data-autofocus={isSelected || undefined}
          suffix={getUnitName(line.unit)}
          bind:value={quantityText}
          bind:input
        />
      </div>
    {/if}
  </div>
  {#if isSelected}
    <div class="options row space-between">
      <label class="row small"><input type="checkbox" bind:checked={restock} />{t("sales-restock")}</label>
      {#if refundAmount !== undefined}<strong class="numeric">{formatMoney(refundAmount)}</strong>{/if}
    </div>
  {/if}
</li>

<style>
  li {
    padding: var(--space-2) var(--space-3);
    border-bottom: 1px solid var(--border);
  }

  .selected {
    padding-bottom: 0;
    background: var(--accent-soft);
  }

  label {
    gap: var(--space-3);
    min-height: var(--touch-target);
    cursor: pointer;
  }

  .text {
    display: grid;
  }

  .name {
    font-weight: 540;
  }

  .quantity {
    width: 112px;
  }

  .options {
    padding-left: var(--space-6);
  }
</style>
