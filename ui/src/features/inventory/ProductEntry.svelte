<!-- @component Selects products by scan or search, and offers to create a product for an unknown code. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import X from "@lucide/svelte/icons/x";
  import { onMount, tick, type Snippet } from "svelte";
  import ProductCombobox from "@/features/catalog/ProductCombobox.svelte";
  import ProductDialog from "@/features/catalog/ProductDialog.svelte";
  import { subscribeToScans } from "@/features/scanner/dispatch";
  import { playSound } from "@/features/scanner/sounds";
  import { toCommandError, type ProductView } from "@/lib/api";
  import { Button, isDialogOpen, Notice, showErrorToast } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { enqueueStockTask } from "./taskQueue";

  interface Props {
    /** Rejects with `UNKNOWN_PRODUCT` or `AMBIGUOUS_CODE` unless the code names one product. */
    onscan: (code: string) => Promise<unknown>;
    onselect: (product: ProductView) => unknown;
    input?: HTMLInputElement;
    /** Rendered beside the search input. */
    children?: Snippet;
  }

  let { onscan, onselect, input = $bindable(), children }: Props = $props();
  let searchText = $state("");
  /** Displayed until dismissed, because a user who is scanning is not watching the screen. */
  let unknownCodes = $state.raw<string[]>([]);
  let newProductCode = $state<string>();
  const createdProducts: ProductView[] = [];

  function dismissCode(code?: string): void {
    unknownCodes = unknownCodes.filter((other) => other !== code);
  }

  async function handleScan(code: string): Promise<void> {
    if (isDialogOpen()) return playSound("error");
    try {
      await enqueueStockTask(() => onscan(code));
      playSound("added");
    } catch (thrown) {
      const error = toCommandError(thrown);
      playSound(error.code === "UNKNOWN_PRODUCT" ? "unknown" : "error");
      if (error.code === "UNKNOWN_PRODUCT") unknownCodes = [code, ...unknownCodes.filter((other) => other !== code)];
      else showErrorToast(thrown);
      if (error.code !== "AMBIGUOUS_CODE") return;
      searchText = code;
      input?.focus();
    }
  }

  /** Selects the created products after the dialog unmounts, because a modal dialog traps focus. */
  async function closeProductDialog(): Promise<void> {
    if (createdProducts.length > 0) dismissCode(newProductCode);
    newProductCode = undefined;
    await tick();
    for (const product of createdProducts.splice(0)) onselect(product);
  }

  $effect(() => subscribeToScans(handleScan));

  onMount(() => {
    // Leaves focus on the tab list during arrow-key navigation.
    if (!document.activeElement?.matches("[role=tab]:focus-visible")) input?.focus();
  });
</script>

<div class="row">
  <div class="grow">
    <ProductCombobox
      label={t("stock-find")}
      placeholder={t("stock-find")}
      hideLabel
      icon={ScanBarcode}
      {onselect}
      bind:value={searchText}
      bind:input
    />
  </div>
  {@render children?.()}
</div>
{#if unknownCodes[0] !== undefined}
  <Notice tone="warning">
    {t("stock-unknown", { code: unknownCodes[0] })}
    {#if unknownCodes.length > 1}{t("stock-unknown-more", { count: unknownCodes.length - 1 })}{/if}
    {#snippet actions()}
      <Button icon={Plus} onclick={() => (newProductCode = unknownCodes[0])}>{t("catalog-add-it")}</Button>
      <Button variant="quiet" icon={X} label={t("common-close")} onclick={() => dismissCode(unknownCodes[0])} />
    {/snippet}
  </Notice>
{/if}

{#if newProductCode !== undefined}
  <ProductDialog
    defaults={{ barcodes: [newProductCode] }}
    onsaved={(product) => createdProducts.push(product)}
    onclose={closeProductDialog}
  />
{/if}
