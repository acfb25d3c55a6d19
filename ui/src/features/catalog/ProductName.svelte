<!-- @component A product's name above its secondary name and SKU, for a table's main cell. -->
<script lang="ts">
  import type { ProductView } from "@/lib/api";
  import { getProductName } from "@/lib/i18n";
  import { formatProductNote } from "./labels";

  let { product }: { product: Pick<ProductView, "name" | "name_bn" | "variant" | "sku"> } = $props();
</script>

<p class="name truncate">{getProductName(product)}</p>
<p class="small muted truncate">{formatProductNote(product)}</p>

<style>
  .name {
    font-weight: 560;
  }
</style>
