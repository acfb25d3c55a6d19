<!-- @component Enters a delivery, a return to a supplier, or wastage, line by line. -->
<script lang="ts">
  import PackageX from "@lucide/svelte/icons/package-x";
  import Plus from "@lucide/svelte/icons/plus";
  import Truck from "@lucide/svelte/icons/truck";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import { tick } from "svelte";
  import SupplierDialog from "@/features/suppliers/SupplierDialog.svelte";
  import { createLiveQuery, runCommand, toCommandError, type CoreError, type ProductView } from "@/lib/api";
  import {
    Button,
    DataTable,
    EmptyState,
    ErrorNotice,
    FormDialog,
    isDialogOpen,
    Select,
    showToast,
    TextField,
  } from "@/lib/components";
  import { formatMoney, t } from "@/lib/i18n";
  import MovementCells from "./MovementCells.svelte";
  import type { MovementDraft } from "./movementDraft";
  import ProductEntry from "./ProductEntry.svelte";
  import { enqueueStockTask } from "./taskQueue";

  const ICONS = { received: Truck, returned: Undo2, wasted: PackageX };

  let { draft }: { draft: MovementDraft } = $props();
  let searchInput = $state<HTMLInputElement>();
  let dialog = $state<"supplier" | "discard">();
  let isSaving = $state(false);
  let container: HTMLElement;

  const { reason, form, lines } = $derived(draft);
  const suppliersQuery = createLiveQuery(() => runCommand("list_suppliers"), ["catalogue", "books"]);
  const selectableSuppliers = $derived(
    (suppliersQuery.value ?? []).filter(({ id, archived }) => !archived || id === form.supplier),
  );
  const quoteQuery = createLiveQuery(async () => {
    const keys = lines.map(({ key }) => key);
    const { costs, total } = await runCommand("quote_movement", { form });
    return { total, costs: Object.fromEntries(keys.map((key, index) => [key, costs[index]])) };
  }, ["catalogue"]);

  /** The last save's error. Any edit clears it. */
  let error = $derived.by((): CoreError | undefined => void form);

  async function addScannedProduct(code: string): Promise<void> {
    const [product, secondMatch] = await runCommand("find_products_by_code", { code });
    if (product && !secondMatch) return draft.incrementLine(product);
    throw { code: product ? "AMBIGUOUS_CODE" : "UNKNOWN_PRODUCT", subject: code, detail: code } satisfies CoreError;
  }

  async function addSelectedProduct(product: ProductView): Promise<void> {
    draft.addLine(product);
    await tick();
    container.querySelector<HTMLElement>("tbody input")?.focus();
  }

  async function saveMovement(): Promise<void> {
    if (isSaving || lines.length === 0) return;
    // An incomplete date parses as blank, and must not be saved as blank.
    const inputs = [...container.querySelectorAll("input")];
    if (!inputs.every((input) => input.reportValidity())) return;
    isSaving = true;
    try {
      await enqueueStockTask(() => draft.save());
      showToast(t(`stock-saved-${reason}`));
      searchInput?.focus();
    } catch (thrown) {
      error = toCommandError(thrown);
    }
    isSaving = false;
  }

  async function closeDialog(): Promise<void> {
    dialog = undefined;
    await tick();
    searchInput?.focus();
  }

  function handleShortcut(event: KeyboardEvent): void {
    if (isDialogOpen()) return;
    const isInLine = event.target instanceof HTMLInputElement && event.target.closest("tbody") !== null;
    if (event.key === "Enter" && isInLine) searchInput?.focus();
    if (event.key !== "F8") return;
    event.preventDefault();
    void saveMovement();
  }
</script>

<svelte:window onkeydown={handleShortcut} />

<div class="editor stack" bind:this={container}>
  <DataTable label={t("stock-lines")} rows={lines} getKey={({ key }) => key} scrollResetKey={lines[0]?.key}>
    {#snippet toolbar()}
      <ProductEntry onscan={addScannedProduct} onselect={addSelectedProduct} bind:input={searchInput}>
        {#if reason !== "wasted"}
          <div class="toolbar-field">
            <Select
              label={t("stock-supplier")}
              hideLabel
              options={[
                { value: null, label: t("stock-no-supplier") },
                ...selectableSuppliers.map(({ id, name }) => ({ value: id, label: name })),
              ]}
              value={form.supplier}
              onchange={(supplier) => draft.updateDraft({ supplier })}
            />
          </div>
          <Button icon={Plus} label={t("suppliers-new")} onclick={() => (dialog = "supplier")} />
        {/if}
        <div class="toolbar-field">
          <TextField
            label={t(`stock-note-${reason}`)}
            placeholder={t(`stock-note-${reason}`)}
            hideLabel
            bind:value={() => form.note, (note) => draft.updateDraft({ note })}
          />
        </div>
      </ProductEntry>
      <ErrorNotice {error} />
    {/snippet}
    {#snippet header()}
      <th>{t("catalog-product")}</th>
      <th class="action-cell">{t("catalog-quantity")}</th>
      <th class="action-cell">{t("stock-unit-cost")}</th>
      {#if reason === "received"}
        <th class="action-cell">{t("stock-batch")}</th>
        <th class="action-cell">{t("stock-expiry")}</th>
      {/if}
      <th class="numeric">{t("common-total")}</th>
      <th><span class="visually-hidden">{t("common-remove")}</span></th>
    {/snippet}
    {#snippet cells(line)}
      <MovementCells {draft} {line} cost={quoteQuery.value?.costs[line.key]} onremoved={() => searchInput?.focus()} />
    {/snippet}
    {#snippet empty()}
      <EmptyState
        icon={ICONS[reason]}
        title={t(`stock-empty-${reason}`)}
        description={t(`stock-empty-${reason}-text`)}
      />
    {/snippet}
    {#snippet footer()}
      <Button onclick={() => (dialog = "discard")}>{t("stock-discard")}</Button>
      <p class="grow small muted">{form.supplier ? t(`stock-account-${reason}`) : ""}</p>
      <span class="muted">{t("common-total")}</span>
      <output class="total numeric" aria-label={t("common-total")}>
        {quoteQuery.value ? formatMoney(quoteQuery.value.total) : "–"}
      </output>
      <Button variant="primary" large shortcut="F8" busy={isSaving} onclick={saveMovement}>
        {t(`stock-save-${reason}`)}
      </Button>
    {/snippet}
  </DataTable>
</div>

{#if dialog === "supplier"}
  <SupplierDialog onsaved={(supplier) => draft.updateDraft({ supplier })} onclose={closeDialog} />
{:else if dialog === "discard"}
  <FormDialog
    title={t("stock-discard-ask")}
    size="small"
    submitLabel={t("stock-discard")}
    danger
    onsubmit={() => draft.discard()}
    onclose={closeDialog}
  >
    <p>{t("stock-discard-text", { count: lines.length })}</p>
  </FormDialog>
{/if}

<style>
  .editor {
    flex: 1;
    min-height: 0;
  }

  .toolbar-field {
    width: 20vw;
  }

  .total {
    margin-right: var(--space-3);
    font-size: var(--text-xl);
    font-weight: 650;
  }
</style>
