<!--
@component A stock count by scanner. The core stores the count sheet, so that it persists while selling continues.
-->
<script lang="ts">
  import ClipboardList from "@lucide/svelte/icons/clipboard-list";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import { onMount, tick } from "svelte";
  import ProductName from "@/features/catalog/ProductName.svelte";
  import StockQuantityDialog from "@/features/catalog/StockQuantityDialog.svelte";
  import { createLiveQuery, runCommand, type CountChange, type ProductId, type ProductView } from "@/lib/api";
  import {
    Badge,
    Button,
    DataTable,
    EditableCell,
    EmptyState,
    FormDialog,
    isDialogOpen,
    Notice,
    showErrorToast,
    showToast,
  } from "@/lib/components";
  import { formatQuantity, formatQuantityInput, formatSigned, getProductName, getUnitName, t } from "@/lib/i18n";
  import ProductEntry from "./ProductEntry.svelte";
  import { enqueueStockTask } from "./taskQueue";

  let { initialId }: { initialId?: ProductId } = $props();
  let searchInput = $state<HTMLInputElement>();
  let promptedProduct = $state.raw<ProductView>();
  let confirmation = $state<"finish" | "discard">();
  let uuid = crypto.randomUUID();

  const sheetQuery = createLiveQuery(() => enqueueStockTask(() => runCommand("get_count_sheet")), ["catalogue"]);
  let lines = $derived(sheetQuery.value?.lines);
  const lineCount = $derived(lines?.length ?? 0);
  const differingCount = $derived(lines?.filter(({ difference }) => difference).length ?? 0);

  async function applyChange(change: CountChange): Promise<void> {
    const sheet = await runCommand("change_count", { change });
    lines = sheet.lines;
  }

  const enqueueChange = (change: CountChange): Promise<void> => enqueueStockTask(() => applyChange(change));
  const setQuantity = (product: ProductId, quantity: string): Promise<void> =>
    enqueueChange({ type: "set", product, quantity });

  async function removeLine(product: ProductId): Promise<void> {
    searchInput?.focus();
    await enqueueChange({ type: "remove", product });
  }

  async function finishCount(): Promise<void> {
    await enqueueStockTask(() => runCommand("finish_count", { uuid }));
    uuid = crypto.randomUUID();
    lines = [];
    showToast(t("count-finished"));
  }

  async function closeDialog(): Promise<void> {
    promptedProduct = undefined;
    confirmation = undefined;
    await tick();
    searchInput?.focus();
  }

  function handleShortcut(event: KeyboardEvent): void {
    if (event.key !== "F8" || isDialogOpen() || lineCount === 0) return;
    event.preventDefault();
    confirmation = "finish";
  }

  onMount(() => {
    if (initialId)
      runCommand("get_product", { id: initialId }).then((product) => (promptedProduct = product), showErrorToast);
  });
</script>

<svelte:window onkeydown={handleShortcut} />

<DataTable
  label={t("stock-tab-count")}
  query={sheetQuery}
  rows={lines}
  getKey={({ product }) => product.id}
  scrollResetKey={lines?.[0]?.product.id}
>
  {#snippet toolbar()}
    <ProductEntry
      onscan={(code) => applyChange({ type: "scan", code })}
      onselect={(product) => (promptedProduct = product)}
      bind:input={searchInput}
    />
  {/snippet}
  {#snippet header()}
    <th>{t("catalog-product")}</th>
    <th class="numeric">{t("count-counted")}</th>
    <th class="numeric">{t("count-difference")}</th>
    <th><span class="visually-hidden">{t("common-remove")}</span></th>
  {/snippet}
  {#snippet cells({ product, counted: countedQuantity, difference })}
    {const name = $derived(getProductName(product))}
    <td class="main-cell"><ProductName {product} /></td>
    <td class="numeric">
      <EditableCell
        label="{t('count-counted')}: {name}"
        numeric
        suffix={getUnitName(product.unit)}
        value={formatQuantityInput(countedQuantity)}
        onsave={(inputText) => setQuantity(product.id, inputText)}
      />
    </td>
    <td class="difference numeric">
      {#if difference === null}
        <Badge>{t("count-first")}</Badge>
      {:else if difference === 0}
        <Badge tone="success">{t("count-agrees")}</Badge>
      {:else}
        {const change = $derived(formatSigned(difference, formatQuantity))}
        <Badge tone={difference < 0 ? "danger" : "warning"}>{change} {getUnitName(product.unit)}</Badge>
      {/if}
    </td>
    <td class="action-cell">
      <Button
        variant="quiet"
        icon={Trash2}
        label={t("catalog-remove", { name })}
        onclick={() => removeLine(product.id)}
      />
    </td>
  {/snippet}
  {#snippet empty()}<EmptyState
      icon={ClipboardList}
      title={t("count-empty")}
      description={t("count-empty-text")}
    />{/snippet}
  {#snippet footer()}
    <Button onclick={() => (confirmation = "discard")}>{t("stock-discard")}</Button>
    <p class="summary grow" role="status">{t("count-summary", { count: lineCount, differing: differingCount })}</p>
    <Button variant="primary" large shortcut="F8" onclick={() => (confirmation = "finish")}>{t("count-finish")}</Button>
  {/snippet}
</DataTable>

{#if promptedProduct}
  {const product = $derived(promptedProduct)}
  <StockQuantityDialog
    {product}
    label={t("count-how-many")}
    submitLabel={t("common-done")}
    onsubmit={(quantity) => setQuantity(product.id, quantity)}
    onclose={closeDialog}
  >
    {#if product.pack}<Notice tone="warning">{t("count-pack")}</Notice>{/if}
  </StockQuantityDialog>
{:else if confirmation}
  <FormDialog
    title={t(confirmation === "finish" ? "count-finish-ask" : "stock-discard-ask")}
    size="small"
    submitLabel={t(confirmation === "finish" ? "count-finish" : "stock-discard")}
    danger={confirmation === "discard"}
    onsubmit={confirmation === "finish" ? finishCount : () => enqueueChange({ type: "discard" })}
    onclose={closeDialog}
  >
    <p>{t(confirmation === "finish" ? "count-finish-text" : "stock-discard-text", { count: lineCount })}</p>
  </FormDialog>
{/if}

<style>
  .difference {
    min-width: 160px;
  }

  .summary {
    padding-right: var(--space-3);
    text-align: end;
  }
</style>
