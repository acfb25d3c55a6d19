<!-- @component A pack's base product and size. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { tick } from "svelte";
  import { createLiveQuery, runCommand, type ProductId } from "@/lib/api";
  import { Button, TextField } from "@/lib/components";
  import { getProductName, getUnitName, t } from "@/lib/i18n";
  import ProductCombobox from "./ProductCombobox.svelte";

  let {
    baseProductId = $bindable(),
    size = $bindable(),
    isBaseMissing,
  }: { baseProductId: ProductId | null; size: string; isBaseMissing?: boolean } = $props();
  let searchInput = $state<HTMLInputElement>();
  let sizeInput = $state<HTMLInputElement>();

  const baseProductQuery = createLiveQuery(() =>
    baseProductId ? runCommand("get_product", { id: baseProductId }) : undefined,
  );

  async function selectBaseProduct(id: ProductId | null): Promise<void> {
    baseProductId = id;
    await tick();
    (id ? sizeInput : searchInput)?.focus();
  }
</script>

<div class="pack">
  {#if baseProductId}
    <div class="selected row">
      <div class="grow">
        <TextField
          label={t("catalog-field-pack_of")}
          readonly
          value={baseProductQuery.value ? getProductName(baseProductQuery.value) : ""}
        />
      </div>
      <Button icon={X} label={t("catalog-pack-other")} onclick={() => selectBaseProduct(null)} />
    </div>
  {:else}
    <ProductCombobox
      label={t("catalog-field-pack_of")}
      error={isBaseMissing ? t("catalog-pack-missing") : ""}
      onselect={({ id }) => selectBaseProduct(id)}
      bind:input={searchInput}
    />
  {/if}
  <TextField
    label={t("catalog-field-pack_size")}
    kind="number"
    suffix={baseProductQuery.value && getUnitName(baseProductQuery.value.unit)}
    bind:value={size}
    bind:input={sizeInput}
  />
</div>

<style>
  .pack {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    gap: var(--space-3);
  }

  .selected {
    align-items: end;
  }
</style>
