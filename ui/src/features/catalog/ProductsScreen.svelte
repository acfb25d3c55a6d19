<!-- @component The product list, with filters and bulk actions. -->
<script lang="ts">
  import DownloadIcon from "@lucide/svelte/icons/download";
  import Percent from "@lucide/svelte/icons/percent";
  import Plus from "@lucide/svelte/icons/plus";
  import SearchX from "@lucide/svelte/icons/search-x";
  import Tag from "@lucide/svelte/icons/tag";
  import Upload from "@lucide/svelte/icons/upload";
  import X from "@lucide/svelte/icons/x";
  import { onMount, untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { subscribeToScans } from "@/features/scanner/dispatch";
  import { playSound } from "@/features/scanner/sounds";
  import {
    createLiveQuery,
    runCommand,
    type ProductFilter,
    type ProductId,
    type ProductView,
    type ProductStatusFilter,
  } from "@/lib/api";
  import {
    Button,
    DataTable,
    EmptyState,
    ExportDialog,
    isDialogOpen,
    Page,
    Pagination,
    SearchBox,
    Select,
    showErrorToast,
    SPREADSHEET_FORMATS,
  } from "@/lib/components";
  import { getCurrencySymbol, t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import EmptyCatalog from "./EmptyCatalog.svelte";
  import LabelsDialog from "./LabelsDialog.svelte";
  import ProductCells from "./ProductCells.svelte";
  import ProductDialog from "./ProductDialog.svelte";
  import { createProductsQuery } from "./queries";
  import RepriceDialog from "./RepriceDialog.svelte";
  import RowCheckbox from "./RowCheckbox.svelte";

  const STATUS_FILTERS: ProductStatusFilter[] = ["all", "favourite", "low_stock", "no_cost", "provisional", "archived"];

  let { editedProductId, initialStatusFilter }: { editedProductId?: ProductId; initialStatusFilter?: string } =
    $props();

  let searchText = $state("");
  let lastScannedCode = "";
  let category = $state<string | null>(null);
  let statusFilter = $state(
    untrack(() => STATUS_FILTERS.find((candidate) => candidate === initialStatusFilter) ?? "all"),
  );
  let editor = $state.raw<{ product?: ProductView; defaults?: Partial<ProductView> }>();
  let dialog = $state<"export" | "reprice" | "labels">();
  const selectedIds = new SvelteSet<ProductId>();

  const filter: ProductFilter = $derived({ text: searchText.trim(), category, status: statusFilter });
  const rows = createProductsQuery(() => filter);
  const categories = createLiveQuery(() => runCommand("list_categories"), ["catalogue"]);
  const matchCount = $derived(rows.value?.[0]?.matchCount ?? 0);
  const bulkTarget = $derived(
    selectedIds.size > 0
      ? { filter: { ids: [...selectedIds] }, productCount: selectedIds.size }
      : { filter, productCount: matchCount },
  );
  const isPageSelected = $derived(
    Boolean(rows.value?.length) && (rows.value ?? []).every(({ id }) => selectedIds.has(id)),
  );
  const isSelectable = $derived(statusFilter !== "archived");

  const closeDialog = (): void => (dialog = undefined);
  const startImport = (): void => navigate("products", { import: "products" });

  function searchAllProducts(inputText: string): void {
    searchText = inputText;
    category = null;
    statusFilter = "all";
  }

  function setSelected(ids: ProductId[], isSelected: boolean): void {
    for (const id of ids) {
      if (isSelected) selectedIds.add(id);
      else selectedIds.delete(id);
    }
  }

  /** A search with no results prefills the new product's name or barcode. */
  function openNewProduct(): void {
    const unmatchedText = matchCount === 0 ? searchText.trim() : "";
    const isCode = unmatchedText !== "" && (unmatchedText === lastScannedCode || /^\d{6,}$/.test(unmatchedText));
    const identity = isCode ? { barcodes: [unmatchedText] } : { name: unmatchedText };
    editor = { defaults: { category: category ?? "", ...identity } };
  }

  function handleScan(code: string): void {
    if (isDialogOpen()) return playSound("error");
    lastScannedCode = code;
    searchAllProducts(code);
  }

  $effect(() => subscribeToScans(handleScan));

  onMount(() => {
    if (editedProductId)
      runCommand("get_product", { id: editedProductId }).then((product) => (editor = { product }), showErrorToast);
  });
</script>

<Page title={t("products-title")} subtitle={t("products-subtitle")}>
  {#snippet actions()}
    <Button icon={Upload} onclick={startImport}>{t("products-import")}</Button>
    <Button icon={DownloadIcon} onclick={() => (dialog = "export")}>{t("common-export")}</Button>
    <Button variant="primary" icon={Plus} onclick={openNewProduct}>{t("catalog-new")}</Button>
  {/snippet}
  <DataTable
    label={t("products-title")}
    query={rows}
    rows={rows.value}
    getKey={({ id }) => id}
    isSelected={({ id }) => selectedIds.has(id)}
    scrollResetKey={JSON.stringify([filter, rows.offset])}
  >
    {#snippet toolbar()}
      <div class="filters">
        <SearchBox label={t("products-search")} bind:value={searchText} />
        <Select
          label={t("catalog-field-category")}
          hideLabel
          options={[
            { value: null, label: t("products-every-category") },
            ...(categories.value ?? []).map((name) => ({ value: name, label: name })),
            { value: "", label: t("products-no-category") },
          ]}
          bind:value={category}
        />
        <Select
          label={t("products-show")}
          hideLabel
          options={STATUS_FILTERS.map((value) => ({ value, label: t(`products-shelf-${value}`) }))}
          onchange={(next) => next === "archived" && selectedIds.clear()}
          bind:value={statusFilter}
        />
      </div>
    {/snippet}
    {#snippet header()}
      {#if isSelectable}
        <th class="action-cell">
          <RowCheckbox
            label={t("products-tick-page")}
            checked={isPageSelected}
            onchange={(isSelected) => setSelected(rows.value?.map(({ id }) => id) ?? [], isSelected)}
          />
        </th>
      {/if}
      <th>{t("common-name")}</th>
      <th class="optional-cell">{t("catalog-field-category")}</th>
      <th class="numeric">{t("catalog-field-price")} ({getCurrencySymbol()})</th>
      <th class="numeric">{t("catalog-field-cost")} ({getCurrencySymbol()})</th>
      <th class="numeric">{t("catalog-field-stock")}</th>
      <th><span class="visually-hidden">{t("catalog-field-favourite")}</span></th>
      <th><span class="visually-hidden">{t("common-edit")}</span></th>
    {/snippet}
    {#snippet cells(listedProduct)}
      <ProductCells
        {listedProduct}
        selected={isSelectable ? selectedIds.has(listedProduct.id) : undefined}
        onselect={(isSelected) => setSelected([listedProduct.id], isSelected)}
        onedit={(product) => (editor = { product })}
      />
    {/snippet}
    {#snippet empty()}
      {#if filter.text || category !== null || statusFilter !== "all"}
        <EmptyState icon={SearchX} title={t("catalog-no-match")}>
          {#if filter.text}<Button variant="primary" icon={Plus} onclick={openNewProduct}>
              {t("catalog-add-it")}
            </Button>{/if}
          <Button onclick={() => searchAllProducts("")}>{t("products-show-all")}</Button>
        </EmptyState>
      {:else}
        <EmptyCatalog onimport={startImport} onadd={openNewProduct} />
      {/if}
    {/snippet}
    {#snippet footer()}
      <strong class="count numeric" role="status">
        {t(selectedIds.size > 0 ? "products-ticked" : "products-count", { count: bulkTarget.productCount })}
      </strong>
      {#if selectedIds.size > 0}
        <Button variant="quiet" icon={X} label={t("products-untick")} onclick={() => selectedIds.clear()} />
      {/if}
      {#if isSelectable}
        <Button icon={Percent} onclick={() => (dialog = "reprice")}>{t("products-reprice")}</Button>
        <Button icon={Tag} onclick={() => (dialog = "labels")}>{t("products-labels")}</Button>
      {/if}
      <Pagination query={rows} />
    {/snippet}
  </DataTable>
</Page>

{#if editor}
  <ProductDialog {...editor} onclose={() => (editor = undefined)} />
{:else if dialog === "export"}
  <ExportDialog
    title={t("products-export")}
    formats={SPREADSHEET_FORMATS}
    createFile={(format) => runCommand("export_products", { format })}
    onclose={closeDialog}
  />
{:else if dialog === "reprice"}
  <RepriceDialog {...bulkTarget} onclose={closeDialog} />
{:else if dialog === "labels"}
  <LabelsDialog {...bulkTarget} onclose={closeDialog} />
{/if}

<style>
  .filters {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 210px 210px;
    gap: var(--space-2);
  }

  .count {
    padding: 0 var(--space-2);
  }
</style>
