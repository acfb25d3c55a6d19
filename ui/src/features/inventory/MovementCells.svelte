<!-- @component One line of a delivery, a return or wastage. -->
<script lang="ts">
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import { formatOptionalAmount } from "@/features/catalog/productDraft";
  import ProductName from "@/features/catalog/ProductName.svelte";
  import { getSession } from "@/features/session/session.svelte";
  import type { Money } from "@/lib/api";
  import { Button, DateField, TextField } from "@/lib/components";
  import { formatMoney, getProductName, getUnitName, t } from "@/lib/i18n";
  import type { DraftLine, MovementDraft } from "./movementDraft";

  interface Props {
    draft: MovementDraft;
    line: DraftLine;
    cost: Money | null | undefined;
    onremoved: () => void;
  }

  let { draft, line, cost, onremoved }: Props = $props();
  const { key, product } = $derived(line);
  const name = $derived(getProductName(product));

  function removeLine(): void {
    onremoved();
    draft.removeLine(key);
  }
</script>

<td class="main-cell"><ProductName {product} /></td>
<td class="action-cell">
  <div class="number">
    <TextField
      label="{t('catalog-quantity')}: {name}"
      hideLabel
      kind="number"
      suffix={getUnitName(product.unit)}
      bind:value={() => line.quantity, (quantity) => draft.updateLine(key, { quantity })}
    />
  </div>
</td>
<td class="action-cell">
  <div class="number">
    <TextField
      label="{t('stock-unit-cost')}: {name}"
      hideLabel
      kind="money"
      placeholder={formatOptionalAmount(product.cost)}
      bind:value={() => line.cost, (inputText) => draft.updateLine(key, { cost: inputText })}
    />
  </div>
</td>
{#if draft.reason === "received"}
  <td class="action-cell">
    <div class="batch">
      <TextField
        label="{t('stock-batch')}: {name}"
        hideLabel
        bind:value={() => line.batch, (batch) => draft.updateLine(key, { batch })}
      />
    </div>
  </td>
  <td class="action-cell">
    <div class="expiry">
      <DateField
        label="{t('stock-expiry')}: {name}"
        hideLabel
        today={getSession().today}
        bind:value={() => line.expiry ?? "", (day) => draft.updateLine(key, { expiry: day || null })}
      />
    </div>
  </td>
{/if}
<td class="numeric">
  {#if cost === null}
    <span class="small tone-text" data-tone="warning">{t("stock-no-cost")}</span>
  {:else}
    <strong>{cost === undefined ? "–" : formatMoney(cost)}</strong>
  {/if}
</td>
<td class="action-cell">
  <Button variant="quiet" icon={Trash2} label={t("catalog-remove", { name })} onclick={removeLine} />
</td>

<style>
  .number {
    width: max(108px, 10vw);
  }

  .batch {
    width: 8.5vw;
  }

  .expiry {
    width: 160px;
  }

  .numeric {
    min-width: 112px;
  }
</style>
