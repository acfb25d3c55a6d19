<!-- @component Prints labels, each with a name, a price and a barcode, on A4 sheets or the receipt printer. -->
<script lang="ts">
  import Tag from "@lucide/svelte/icons/tag";
  import { getPrinter } from "@/features/printing/deviceSettings";
  import { printLabels } from "@/features/printing/printJobs";
  import { createLiveQuery, runCommand, type ProductFilter, type ProductId } from "@/lib/api";
  import {
    DataTable,
    EmptyState,
    FormDialog,
    Notice,
    RadioGroup,
    saveFileWithToast,
    TextField,
  } from "@/lib/components";
  import { getLanguage, getProductName, localizeDigits, parseWholeNumber, t } from "@/lib/i18n";
  import ProductName from "./ProductName.svelte";

  /** The core's page size limit. */
  const MAX_PRODUCTS = 1000;
  /** Only these get a copies field, because rendering one for every product is slow. */
  const MAX_LISTED_PRODUCTS = 100;

  let { filter, productCount, onclose }: { filter: ProductFilter; productCount: number; onclose: () => void } =
    $props();
  let usesReceiptPrinter = $state(false);
  let defaultCopies = $state(localizeDigits(1));
  const copiesByProduct = $state<Record<ProductId, string>>({});

  const productsQuery = createLiveQuery(() => runCommand("list_products", { filter, offset: 0, limit: MAX_PRODUCTS }));
  const products = $derived(productsQuery.value?.products ?? []);
  const orders = $derived(
    products.map(({ id }) => ({ product: id, copies: parseWholeNumber(copiesByProduct[id] || defaultCopies) ?? NaN })),
  );
  const labelCount = $derived(orders.reduce((sum, { copies }) => sum + copies, 0));
  const missingCodeCount = $derived(products.filter(({ sku, barcodes }) => !sku && barcodes.length === 0).length);

  async function outputLabels(): Promise<void> {
    const printer = usesReceiptPrinter && getPrinter();
    if (printer) await printLabels(printer, orders);
    else await saveFileWithToast(await runCommand("export_labels_pdf", { orders, language: getLanguage() }));
  }
</script>

<FormDialog
  title={t("labels-title", { count: productCount })}
  size="large"
  submitLabel={t(usesReceiptPrinter ? "common-print" : "hardware-save-pdf")}
  disabled={!labelCount}
  onsubmit={outputLabels}
  {onclose}
>
  <div class="two-columns">
    <div class="stack">
      <TextField
        label={t("labels-each")}
        kind="number"
        error={Number.isNaN(labelCount) ? t("labels-not-whole") : ""}
        bind:value={defaultCopies}
      />
      <RadioGroup
        label={t("labels-paper")}
        options={[
          { value: false, label: t("labels-a4"), hint: t("labels-a4-hint") },
          ...(getPrinter() ? [{ value: true, label: t("labels-roll"), hint: t("labels-roll-hint") }] : []),
        ]}
        bind:value={usesReceiptPrinter}
      />
      {#if !getPrinter()}<p class="small muted">{t("labels-no-printer")}</p>{/if}
      {#if productCount > MAX_PRODUCTS}<Notice tone="warning">
          {t("labels-too-many", { count: MAX_PRODUCTS })}
        </Notice>{/if}
      {#if missingCodeCount > 0}<Notice>{t("labels-uncoded", { count: missingCodeCount })}</Notice>{/if}
    </div>
    <DataTable
      label={t("products-labels")}
      query={productsQuery}
      rows={productsQuery.value?.products.slice(0, MAX_LISTED_PRODUCTS)}
    >
      {#snippet header()}
        <th>{t("catalog-product")}</th>
        <th>{t("labels-copies")}</th>
      {/snippet}
      {#snippet cells(product)}
        <td class="main-cell"><ProductName {product} /></td>
        <td>
          <div class="copies">
            <TextField
              label="{t('labels-copies')}: {getProductName(product)}"
              hideLabel
              kind="number"
              placeholder={defaultCopies}
              bind:value={copiesByProduct[product.id]}
            />
          </div>
        </td>
      {/snippet}
      {#snippet empty()}<EmptyState icon={Tag} title={t("catalog-no-match")} />{/snippet}
      {#snippet footer()}
        {#if products.length > MAX_LISTED_PRODUCTS}
          <p class="small muted">{t("products-more", { count: products.length - MAX_LISTED_PRODUCTS })}</p>
        {/if}
      {/snippet}
    </DataTable>
  </div>
  {#snippet secondaryActions()}
    <strong role="status">{labelCount ? t("labels-total", { count: labelCount }) : ""}</strong>
  {/snippet}
</FormDialog>

<style>
  .two-columns {
    display: grid;
    grid-template-columns: 310px minmax(0, 1fr);
    gap: var(--space-5);
  }

  .two-columns > :global(:last-child) {
    max-height: 440px;
  }

  .copies {
    width: 80px;
  }
</style>
