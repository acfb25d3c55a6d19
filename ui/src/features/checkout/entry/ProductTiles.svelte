<!-- @component The favourites or one category's products, as tiles in a stable order. -->
<script lang="ts">
  import PackagePlus from "@lucide/svelte/icons/package-plus";
  import { createLiveQuery, runCommand, type ProductView } from "@/lib/api";
  import { Button, EmptyState, ErrorNotice } from "@/lib/components";
  import { getProductName, t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import ProductPrice from "./ProductPrice.svelte";

  interface Props {
    hidden: boolean;
    /** True between the end of one sale and the start of the next. */
    isAfterSale: boolean;
    onselect: (product: ProductView) => void;
  }

  let { hidden, isAfterSale, onselect }: Props = $props();
  let category = $state<string | null>(null);
  const tilesQuery = createLiveQuery(() => runCommand("list_product_tiles", { category }), ["catalogue"]);

  /** Keeps a size such as "100 g" on one line. */
  const preventSizeWrap = (name: string): string => name.replace(/(\p{N}) (?=\S+$)/u, "$1\u00a0");

  function handleClick(event: MouseEvent, product: ProductView): void {
    // Ignores the second click of a double click on the Complete button, which the tiles replace.
    if (!isAfterSale || event.detail < 2) onselect(product);
  }
</script>

<section class={{ hidden }} aria-label={t("sell-tiles")}>
  {#if tilesQuery.value?.products.length === 0 && category === null}
    <div class="empty panel grow">
      <EmptyState
        icon={PackagePlus}
        tone="success"
        title={t("sell-no-products")}
        description={t("sell-no-products-text")}
      >
        <Button variant="primary" onclick={() => navigate("products")}>{t("sell-add-products")}</Button>
      </EmptyState>
    </div>
  {:else if tilesQuery.value}
    {#key category}
      <ul class="grow">
        {#each tilesQuery.value.products as product (product.id)}
          <li>
            <button type="button" class="tile panel" onclick={(event) => handleClick(event, product)}>
              <span class="name">{preventSizeWrap(getProductName(product))}</span>
              <span class="small muted"><ProductPrice {product} /></span>
            </button>
          </li>
        {/each}
      </ul>
    {/key}
    {#if tilesQuery.value.categories.length > 0 || category !== null}
      <div class="categories" role="group" aria-label={t("sell-categories")}>
        {#each [null, ...tilesQuery.value.categories] as name (name)}
          <button type="button" aria-pressed={name === category} onclick={() => (category = name)}>
            {name ?? t("sell-favourites")}
          </button>
        {/each}
      </div>
    {/if}
  {:else}
    <div class="grow"><ErrorNotice error={tilesQuery.error} onretry={tilesQuery.refresh} /></div>
  {/if}
</section>

<style>
  section {
    display: flex;
    gap: var(--space-2);
    contain: strict;
  }

  .hidden {
    visibility: hidden;
  }

  .empty {
    display: flex;
  }

  ul {
    display: grid;
    grid-auto-rows: 94px;
    grid-template-columns: repeat(auto-fill, minmax(118px, 1fr));
    gap: var(--space-2);
    overflow-y: auto;
  }

  button {
    outline-offset: -2px;
    line-height: 1.3;
    text-align: start;
  }

  .tile {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    width: 100%;
    height: 100%;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
  }

  .tile:hover {
    border-color: var(--border-strong);
  }

  .tile:active {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  .name {
    display: -webkit-box;
    padding-top: 2px;
    overflow: hidden;
    font-size: 0.9375rem;
    font-weight: 580;
    line-height: 1.25;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  .categories {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    width: 104px;
    overflow-y: auto;
  }

  .categories button {
    flex: none;
    min-height: 52px;
    padding: var(--space-1) 10px;
    border-radius: var(--radius);
    background: var(--surface-inset);
    font-size: var(--text-s);
    font-weight: 560;
    overflow-wrap: anywhere;
  }

  .categories button:hover {
    background: var(--border);
  }

  .categories button[aria-pressed="true"] {
    outline-color: var(--background);
    outline-offset: -4px;
    background: var(--text);
    color: var(--background);
  }
</style>
