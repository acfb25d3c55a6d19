<!-- @component Completes the details of a provisional product that was created at checkout. -->
<script lang="ts">
  import { untrack } from "svelte";
  import CategoryField from "@/features/catalog/CategoryField.svelte";
  import { formatOptionalAmount } from "@/features/catalog/productDraft";
  import { runCommand, type ProductView } from "@/lib/api";
  import { FormDialog, getChangedFields, showToast, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { product, onclose }: { product: ProductView; onclose: () => void } = $props();

  const uuid = crypto.randomUUID();
  const initialValues = untrack(() => ({
    name: product.name,
    name_bn: product.name_bn,
    category: product.category,
    price: formatOptionalAmount(product.price),
    cost: formatOptionalAmount(product.cost),
    stock: "",
  }));
  const form = $state({ ...initialValues });

  async function saveProduct(): Promise<void> {
    await runCommand("save_product", { uuid, id: product.id, form: getChangedFields(initialValues, form) });
    showToast(t("common-saved"));
  }
</script>

<FormDialog title={t("attention-name")} onsubmit={saveProduct} {onclose}>
  <TextField
    label={t("common-name")}
    hint={product.barcodes[0]}
    onfocus={(event) => event.currentTarget.select()}
    bind:value={form.name}
  />
  <div class="columns">
    <TextField label={t("attention-name-bn")} lang="bn" bind:value={form.name_bn} />
    <CategoryField label={t("attention-category")} bind:value={form.category} />
    <TextField label={t("attention-price")} kind="money" bind:value={form.price} />
    <TextField label={t("attention-cost")} kind="money" bind:value={form.cost} />
  </div>
  <TextField
    label={t("attention-on-shelf")}
    hint={t("attention-on-shelf-hint")}
    kind="number"
    bind:value={form.stock}
  />
</FormDialog>
