<!-- @component The products that match the entry bar's text. -->
<script lang="ts">
  import SearchX from "@lucide/svelte/icons/search-x";
  import { Button, EmptyState } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import Listbox from "../Listbox.svelte";
  import type { ItemEntryController } from "./itemEntry";
  import ProductRow from "./ProductRow.svelte";
  import type { ProductSearch } from "./productSearch.svelte";

  let { search, itemEntry }: { search: ProductSearch; itemEntry: ItemEntryController } = $props();
  const products = $derived(search.query.value?.products ?? []);
</script>

<section class="panel" aria-label={t("sell-results")}>
  {#if products.length > 0}
    <Listbox
      id="results"
      label={t("sell-results")}
      items={products}
      controlledByInput
      bind:activeIndex={search.activeIndex}
      onselect={(product) => itemEntry.addProduct(product)}
    >
      {#snippet row(product)}<ProductRow {product} />{/snippet}
    </Listbox>
  {:else}
    <EmptyState
      icon={SearchX}
      title={t("sell-no-match", { text: search.query.value?.searchText ?? "" })}
      description={t("sell-no-match-text")}
    >
      <Button onclick={() => itemEntry.promptForUnlistedItem()}>{t("sell-unlisted")}</Button>
    </EmptyState>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    padding: var(--space-2);
    overflow: hidden;
    overflow-wrap: anywhere;
  }
</style>
