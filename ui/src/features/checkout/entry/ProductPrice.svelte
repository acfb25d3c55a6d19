<!-- @component A product's price, with its unit if it is sold by measure. -->
<script lang="ts">
  import type { ProductView } from "@/lib/api";
  import { formatMoney, getUnitName, t } from "@/lib/i18n";

  let { product }: { product: ProductView } = $props();
  const unitSuffix = $derived(product.unit === "piece" ? "" : `/${getUnitName(product.unit)}`);
</script>

<span class="numeric">{product.price === null ? t("sell-open-price") : formatMoney(product.price) + unitSuffix}</span>
