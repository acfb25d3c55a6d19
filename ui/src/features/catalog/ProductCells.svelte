<!-- @component The cells of one product's row, with inline editing. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import Star from "@lucide/svelte/icons/star";
  import type { ProductForm, ProductView } from "@/lib/api";
  import { Badge, Button, EditableCell } from "@/lib/components";
  import { getLanguage, getProductName, getUnitName, t } from "@/lib/i18n";
  import { formatProductNote } from "./labels";
  import { formatOptionalAmount, formatOptionalQuantity } from "./productDraft";
  import { saveProductFields } from "./queries";
  import RowCheckbox from "./RowCheckbox.svelte";

  interface Props {
    listedProduct: ProductView;
    /** `undefined` when rows are not selectable. */
    selected?: boolean;
    onselect: (isSelected: boolean) => void;
    onedit: (product: ProductView) => void;
  }

  let { listedProduct, selected, onselect, onedit }: Props = $props();
  /** Overwritten by a save's result, before the list is refetched. */
  let product = $derived(listedProduct);

  const name = $derived(getProductName(product));
  const nameField = $derived(getLanguage() === "bn" && product.name_bn ? "name_bn" : "name");
  const { stock, pack } = $derived(product);
  const getFieldLabel = (field: keyof ProductForm): string => `${t(`catalog-field-${field}`)}: ${name}`;

  async function saveChanges(form: ProductForm): Promise<void> {
    product = await saveProductFields(product.id, form);
  }
</script>

{#if selected !== undefined}
  <td class="action-cell">
    <RowCheckbox label={t("products-tick", { name })} checked={selected} onchange={onselect} />
  </td>
{/if}
<td class="main-cell">
  <div class="row">
    <div class="grow">
      <EditableCell
        label={getFieldLabel(nameField)}
        value={product[nameField]}
        onsave={(inputText) => saveChanges({ [nameField]: inputText })}
      >
        <span class="small muted truncate">
          {#if product.variant}<strong>{product.variant}</strong>{/if}
          {formatProductNote(product)}
        </span>
      </EditableCell>
    </div>
    <span class="flags row">
      {#if product.provisional}<Badge tone="info">{t("products-provisional")}</Badge>{/if}
      {#if pack}
        <Badge>{t("catalog-pack")}</Badge>
      {:else if stock !== null && stock <= (product.low_stock ?? 0)}
        <Badge tone={stock > 0 ? "warning" : "danger"}>{t(stock > 0 ? "products-low" : "catalog-out")}</Badge>
      {/if}
    </span>
  </div>
</td>
<td class="optional-cell"><p class="category small muted truncate">{product.category}</p></td>
<td class="numeric">
  <EditableCell
    label={getFieldLabel("price")}
    numeric
    placeholder={t("catalog-open")}
    value={formatOptionalAmount(product.price)}
    onsave={(price) => saveChanges({ price })}
  />
</td>
<td class="numeric muted">
  <EditableCell
    label={getFieldLabel("cost")}
    numeric
    placeholder="–"
    value={formatOptionalAmount(product.cost)}
    onsave={(cost) => saveChanges({ cost })}
  />
</td>
<td class="numeric">
  <EditableCell
    label={getFieldLabel("stock")}
    numeric
    placeholder="–"
    suffix={getUnitName(product.unit)}
    readonly={pack !== null}
    value={formatOptionalQuantity(stock)}
    onsave={(inputText) => saveChanges({ stock: inputText })}
  />
</td>
<td class={["action-cell star muted", { active: product.favourite }]}>
  <Button
    variant="quiet"
    icon={Star}
    label={getFieldLabel("favourite")}
    aria-pressed={product.favourite}
    onclick={() => saveChanges({ favourite: !product.favourite })}
  />
</td>
<td class="action-cell">
  <Button variant="quiet" icon={Pencil} label={t("products-edit", { name })} onclick={() => onedit(product)} />
</td>

<style>
  .flags {
    margin-left: var(--space-2);
  }

  .category {
    width: 11vw;
  }

  td.star.action-cell {
    padding-inline: 0;
  }

  .active :global(svg) {
    fill: currentColor;
    color: var(--accent);
  }
</style>
