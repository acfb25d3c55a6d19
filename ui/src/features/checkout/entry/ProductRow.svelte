<!-- @component A product in a list: both of its names, its price and its stock. -->
<script lang="ts">
  import type { ProductView } from "@/lib/api";
  import { formatSaleQuantity, getProductName, getSecondaryName, t } from "@/lib/i18n";
  import ProductPrice from "./ProductPrice.svelte";

  let { product }: { product: ProductView } = $props();
  const { stock, low_stock, unit, sku } = $derived(product);
</script>

<span class="text grow">
  <span class="name truncate">{getProductName(product)}</span>
  <span class="small muted truncate">{getSecondaryName(product) || sku}</span>
</span>
<span class="end">
  <strong><ProductPrice {product} /></strong>
  {#if stock !== null}
    {const isLow = $derived(stock <= (low_stock ?? 0))}
    {const stockText = $derived(formatSaleQuantity(stock, unit))}
    <span class="small numeric tone-text" data-tone={isLow ? "warning" : "neutral"}>
      {stock <= 0 ? t("sell-no-stock") : t(isLow ? "sell-low-stock" : "sell-in-stock", { left: stockText })}
    </span>
  {/if}
</span>

<style>
  .text,
  .end {
    display: grid;
  }

  .name {
    font-weight: 560;
  }

  .end {
    justify-items: end;
  }
</style>
