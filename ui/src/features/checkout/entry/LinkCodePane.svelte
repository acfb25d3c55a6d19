<!-- @component Links an unknown code to a product found by search. -->
<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";
  import type { CoreError, ProductView } from "@/lib/api";
  import { ErrorNotice, moveActiveIndex, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import Listbox from "../Listbox.svelte";
  import TaskPane from "../TaskPane.svelte";
  import ProductRow from "./ProductRow.svelte";
  import { ProductSearch } from "./productSearch.svelte";

  interface Props {
    code: string;
    error: CoreError | undefined;
    onselect: (product: ProductView) => void;
    onback: () => void;
  }

  let { code, error, onselect, onback }: Props = $props();
  const search = new ProductSearch();
  const products = $derived(search.query.value?.products ?? []);

  /** A link is permanent, so Enter only selects from results for the current input. */
  function selectActiveProduct(): void {
    const product = products[search.activeIndex];
    if (product && search.query.value?.searchText === search.searchText) onselect(product);
  }
</script>

<TaskPane title={t("sell-link")} note={code} {onback} onenter={selectActiveProduct}>
  <TextField
    label={t("sell-link-search")}
    icon={SearchIcon}
    data-default-focus
    role="combobox"
    aria-expanded={products.length > 0}
    aria-controls="link-results"
    aria-activedescendant={products.length > 0 ? `link-results-${search.activeIndex}` : undefined}
    onkeydown={(event) => (search.activeIndex = moveActiveIndex(event, search.activeIndex, products.length))}
    bind:value={search.text}
  />
  <ErrorNotice error={error ?? search.query.error} />
  {#if products.length > 0}
    <Listbox
      id="link-results"
      label={t("sell-results")}
      items={products}
      controlledByInput
      bind:activeIndex={search.activeIndex}
      {onselect}
    >
      {#snippet row(product)}<ProductRow {product} />{/snippet}
    </Listbox>
  {:else}
    <p class="muted">
      {search.query.value ? t("sell-no-match", { text: search.query.value.searchText }) : t("sell-link-text")}
    </p>
  {/if}
</TaskPane>
