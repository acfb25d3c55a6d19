<!-- @component Sets one product's stock to a counted quantity. -->
<script lang="ts">
  import StockQuantityDialog from "@/features/catalog/StockQuantityDialog.svelte";
  import { runCommand, type ProductView } from "@/lib/api";
  import { showToast } from "@/lib/components";
  import { getProductName, t } from "@/lib/i18n";
  import { formatStock } from "./labels";

  let { product, onclose }: { product: ProductView; onclose: () => void } = $props();

  const uuid = crypto.randomUUID();

  async function saveStock(stock: string): Promise<void> {
    const saved = await runCommand("save_product", { uuid, id: product.id, form: { stock } });
    showToast(t("attention-counted", { name: getProductName(saved), stock: formatStock(saved) }));
  }
</script>

<StockQuantityDialog
  {product}
  label={t("attention-on-shelf")}
  hint={t("attention-books-say", { stock: formatStock(product) })}
  required
  onsubmit={saveStock}
  {onclose}
/>
