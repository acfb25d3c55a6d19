<!-- @component Creates or edits a product, with access to its stock history. -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import ArchiveRestore from "@lucide/svelte/icons/archive-restore";
  import CopyPlus from "@lucide/svelte/icons/copy-plus";
  import HistoryIcon from "@lucide/svelte/icons/history";
  import { tick, untrack } from "svelte";
  import { runCommand, type ProductForm, type ProductView } from "@/lib/api";
  import { Button, FormDialog, getChangedFields, showToast } from "@/lib/components";
  import { getProductName, t } from "@/lib/i18n";
  import { createProductDraft, getVariantDefaults, toProductForm } from "./productDraft";
  import ProductFields from "./ProductFields.svelte";
  import StockHistoryDialog from "./StockHistoryDialog.svelte";

  interface Props {
    product?: ProductView;
    /** Initial values for a new product. */
    defaults?: Partial<ProductView>;
    onsaved?: (product: ProductView) => void;
    onclose: () => void;
  }

  let { product, defaults, onsaved, onclose }: Props = $props();

  let uuid = crypto.randomUUID();
  let editedProduct = $state.raw(untrack(() => product));
  let draft = $state(untrack(() => createProductDraft(product ?? defaults)));
  /** Captured once, so that another till's concurrent edit is not sent back as a change. */
  let initialValues = untrack(() => toProductForm(createProductDraft(product)));
  let copiedCost = $state<string>();
  let isValidated = $state(false);
  let isHistoryOpen = $state(false);
  let fieldsElement: HTMLElement;

  const missingFields = $derived({
    name: !draft.name.trim(),
    price: !draft.openPrice && !draft.price.trim(),
    pack: draft.isPack && draft.packOf === null,
  });

  async function focusField(selector: string): Promise<void> {
    await tick();
    fieldsElement.querySelector<HTMLElement>(selector)?.focus();
  }

  async function saveProduct(extraFields: ProductForm = {}): Promise<ProductView | false> {
    isValidated = true;
    if (Object.values(missingFields).includes(true)) {
      await focusField("[aria-invalid=true]");
      return false;
    }
    const form = { ...getChangedFields(initialValues, toProductForm(draft)), ...extraFields };
    const saved = await runCommand("save_product", { uuid, id: editedProduct?.id, form });
    let outcome = "saved";
    if (extraFields.archived !== undefined) outcome = extraFields.archived ? "archived" : "restored";
    if (Object.keys(form).length > 0) showToast(t(`catalog-was-${outcome}`, { name: getProductName(saved) }));
    onsaved?.(saved);
    return saved;
  }

  async function addVariant(): Promise<void> {
    const saved = await saveProduct();
    if (!saved) return;
    uuid = crypto.randomUUID();
    editedProduct = undefined;
    isValidated = false;
    initialValues = toProductForm(createProductDraft());
    draft = createProductDraft(getVariantDefaults(saved));
    copiedCost = draft.cost;
    await focusField("[name=variant]");
  }

  async function toggleArchived(): Promise<void> {
    if (await saveProduct({ archived: !editedProduct?.archived })) onclose();
  }
</script>

<FormDialog
  title={editedProduct ? getProductName(editedProduct) : t("catalog-new")}
  size="large"
  onsubmit={saveProduct}
  {onclose}
>
  <div class="stack" bind:this={fieldsElement}>
    <ProductFields bind:draft id={editedProduct?.id} {copiedCost} missingFields={isValidated ? missingFields : {}} />
  </div>
  {#snippet secondaryActions()}
    <Button variant="quiet" icon={CopyPlus} onclick={addVariant}>{t("catalog-add-variant")}</Button>
    {#if editedProduct}
      <Button variant="quiet" icon={HistoryIcon} onclick={() => (isHistoryOpen = true)}>
        {t("catalog-history")}
      </Button>
      <Button variant="quiet" icon={editedProduct.archived ? ArchiveRestore : Archive} onclick={toggleArchived}>
        {t(editedProduct.archived ? "catalog-restore" : "catalog-archive")}
      </Button>
    {/if}
  {/snippet}
</FormDialog>

{#if isHistoryOpen && editedProduct}<StockHistoryDialog
    product={editedProduct}
    onclose={() => (isHistoryOpen = false)}
  />{/if}
