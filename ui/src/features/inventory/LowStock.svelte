<!-- @component Products with low stock, and their reorder quantities. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import PackageCheck from "@lucide/svelte/icons/package-check";
  import Plus from "@lucide/svelte/icons/plus";
  import { formatOptionalQuantity } from "@/features/catalog/productDraft";
  import ProductName from "@/features/catalog/ProductName.svelte";
  import { createProductsQuery, saveProductFields } from "@/features/catalog/queries";
  import type { ListedProduct } from "@/lib/api";
  import { Badge, Button, DataTable, EditableCell, EmptyState, Pagination } from "@/lib/components";
  import { formatQuantityInput, formatQuantityWithUnit, getProductName, getUnitName, t } from "@/lib/i18n";
  import { MovementDraft } from "./movementDraft";

  const delivery = new MovementDraft("received");
  const rows = createProductsQuery(() => ({ status: "low_stock" }));

  const isInDelivery = ({ id }: ListedProduct): boolean => delivery.lines.some(({ product }) => product.id === id);

  function addToDelivery(product: ListedProduct): void {
    if (!isInDelivery(product))
      delivery.addLine(product, product.reorder ? { quantity: formatQuantityInput(product.reorder) } : {});
  }
</script>

<DataTable
  label={t("stock-tab-low")}
  query={rows}
  rows={rows.value}
  getKey={({ id }) => id}
  scrollResetKey={rows.offset}
>
  {#snippet header()}
    <th>{t("catalog-product")}</th>
    <th class="numeric">{t("low-left")}</th>
    <th class="numeric">{t("catalog-field-low_stock")}</th>
    <th class="numeric">{t("low-reorder")}</th>
    <th><span class="visually-hidden">{t("low-add")}</span></th>
  {/snippet}
  {#snippet cells(product)}
    {const stock = $derived(product.stock ?? 0)}
    <td class="main-cell"><ProductName {product} /></td>
    <td class="numeric">
      <Badge tone={stock > 0 ? "warning" : "danger"}>
        {stock ? formatQuantityWithUnit(stock, product.unit) : t("catalog-out")}
      </Badge>
    </td>
    <td class="numeric">
      <EditableCell
        label="{t('catalog-field-low_stock')}: {getProductName(product)}"
        numeric
        placeholder="–"
        suffix={getUnitName(product.unit)}
        value={formatOptionalQuantity(product.low_stock)}
        onsave={(low_stock) => saveProductFields(product.id, { low_stock })}
      />
    </td>
    <td class="reorder numeric">
      <strong>{product.reorder ? formatQuantityWithUnit(product.reorder, product.unit) : "–"}</strong>
    </td>
    <td class="numeric">
      <Button
        variant={isInDelivery(product) ? "quiet" : "plain"}
        icon={isInDelivery(product) ? Check : Plus}
        onclick={() => addToDelivery(product)}
      >
        {t(isInDelivery(product) ? "low-added" : "low-add")}
      </Button>
    </td>
  {/snippet}
  {#snippet empty()}<EmptyState
      icon={PackageCheck}
      tone="success"
      title={t("low-empty")}
      description={t("low-empty-text")}
    />{/snippet}
  {#snippet footer()}
    <Button icon={Plus} onclick={() => [...(rows.value ?? [])].reverse().forEach(addToDelivery)}>
      {t("low-add-all")}
    </Button>
    <p class="grow small muted">{t("low-rule")}</p>
    <Pagination query={rows} />
  {/snippet}
</DataTable>

<style>
  .reorder {
    min-width: 110px;
  }
</style>
