<!-- @component The fields of the product editor. A scan adds a barcode, wherever the focus is. -->
<script lang="ts">
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import { subscribeToScans } from "@/features/scanner/dispatch";
  import { playSound } from "@/features/scanner/sounds";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand, type ProductId, type Unit } from "@/lib/api";
  import { Select, Switch, TagsField, TextField } from "@/lib/components";
  import { formatQuantityInput, getProductName, getUnitName, t } from "@/lib/i18n";
  import CategoryField from "./CategoryField.svelte";
  import PackFields from "./PackFields.svelte";
  import type { ProductDraft } from "./productDraft";

  const UNITS: Unit[] = ["piece", "kilogram", "pound", "litre", "metre"];
  const TAX_MODES: ProductDraft["tax"][] = ["default", "exempt", "custom"];

  interface Props {
    draft: ProductDraft;
    id: ProductId | undefined;
    /** The cost that a new variant copied from its source product. */
    copiedCost: string | undefined;
    missingFields: { name?: boolean; price?: boolean; pack?: boolean };
  }

  let { draft = $bindable(), id, copiedCost, missingFields }: Props = $props();

  /** Another product with one of these barcodes, which is allowed but usually a mistake. */
  const barcodeConflictQuery = createLiveQuery(async () => {
    const matchesByBarcode = await Promise.all(
      draft.barcodes.map((code) => runCommand("find_products_by_code", { code })),
    );
    return matchesByBarcode.flat().find((other) => other.id !== id && !other.archived);
  });

  function getTaxRateText(): string {
    if (draft.tax === "custom") return draft.tax_rate;
    return formatQuantityInput(draft.tax === "default" ? getSession().settings.tax_rate : 0);
  }

  /** Clears a cost copied from a single piece, which would overstate a pack's profit. */
  function setPack(isPack: boolean): void {
    draft.isPack = isPack;
    if (isPack && draft.cost === copiedCost) draft.cost = "";
  }

  function addBarcode(code: string): void {
    if (!draft.barcodes.includes(code)) draft.barcodes.push(code);
    playSound("added");
  }

  $effect(() => subscribeToScans(addBarcode));
</script>

<div class="fields">
  <div class="third">
    <TextField
      label={t("common-name")}
      error={missingFields.name ? t("error-NAME_REQUIRED") : ""}
      bind:value={draft.name}
    />
  </div>
  <div class="third"><TextField label={t("catalog-field-name_bn")} lang="bn" bind:value={draft.name_bn} /></div>
  <div class="third">
    <TextField
      label={t("catalog-field-variant")}
      name="variant"
      placeholder={t("catalog-variant-example")}
      bind:value={draft.variant}
    />
  </div>

  <TextField
    label={t("catalog-field-price")}
    kind="money"
    disabled={draft.openPrice}
    placeholder={draft.openPrice ? t("catalog-open") : ""}
    error={missingFields.price ? t("catalog-price-missing") : ""}
    bind:value={() => (draft.openPrice ? "" : draft.price), (inputText) => (draft.price = inputText)}
  />
  <TextField label={t("catalog-field-cost")} kind="money" bind:value={draft.cost} />
  <TextField
    label={t("catalog-field-stock")}
    kind="number"
    suffix={getUnitName(draft.unit)}
    disabled={draft.isPack}
    placeholder={t(draft.isPack ? "catalog-stock-shared" : "catalog-not-counted")}
    bind:value={draft.stock}
  />
  <TextField
    label={t("catalog-field-low_stock")}
    kind="number"
    suffix={getUnitName(draft.unit)}
    bind:value={draft.low_stock}
  />

  <CategoryField label={t("catalog-field-category")} bind:value={draft.category} />
  <TextField label={t("catalog-field-sku")} bind:value={draft.sku} />
  <div class="sixth">
    <Select
      label={t("catalog-field-unit")}
      options={UNITS.map((value) => ({ value, label: t(`catalog-unit-${value}`) }))}
      bind:value={draft.unit}
    />
  </div>
  <div class="sixth">
    <Select
      label={t("catalog-tax")}
      options={TAX_MODES.map((value) => ({ value, label: t(`catalog-tax-${value}`) }))}
      bind:value={draft.tax}
    />
  </div>
  <div class="sixth">
    <TextField
      label={t("catalog-field-tax_rate")}
      kind="number"
      suffix="%"
      disabled={draft.tax !== "custom"}
      bind:value={getTaxRateText, (inputText) => (draft.tax_rate = inputText)}
    />
  </div>

  <div class="half">
    <TagsField
      label={t("catalog-field-barcodes")}
      icon={ScanBarcode}
      placeholder={t("catalog-barcode-example")}
      hint={barcodeConflictQuery.value &&
        t("catalog-barcode-shared", { name: getProductName(barcodeConflictQuery.value) })}
      bind:items={draft.barcodes}
      bind:inputText={draft.nextBarcode}
    />
  </div>
  <div class="half">
    <TagsField
      label={t("catalog-field-aliases")}
      placeholder={t("catalog-alias-example")}
      bind:items={draft.aliases}
      bind:inputText={draft.nextAlias}
    />
  </div>

  <div class="third option">
    <Switch label={t("catalog-field-favourite")} hint={t("catalog-favourite-hint")} bind:checked={draft.favourite} />
  </div>
  <div class="third option">
    <Switch label={t("catalog-open-price")} hint={t("catalog-open-price-hint")} bind:checked={draft.openPrice} />
  </div>
  <div class="third option">
    <Switch label={t("catalog-pack")} hint={t("catalog-pack-hint")} checked={draft.isPack} onchange={setPack} />
  </div>
</div>
{#if draft.isPack}<PackFields
    isBaseMissing={missingFields.pack}
    bind:baseProductId={draft.packOf}
    bind:size={draft.packSize}
  />{/if}

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(12, minmax(0, 1fr));
    gap: var(--space-4) var(--space-3);
  }

  .fields > :global(*) {
    grid-column: span 3;
  }

  .fields > .sixth {
    grid-column: span 2;
  }

  .fields > .third {
    grid-column: span 4;
  }

  .fields > .half {
    grid-column: span 6;
  }

  .option {
    display: grid;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--background);
  }
</style>
