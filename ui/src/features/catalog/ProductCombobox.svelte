<!--
@component A product search input with a drop-down of results. Arrow keys move the active result, and Enter selects it.
-->
<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";
  import type { ComponentProps } from "svelte";
  import { createLiveQuery, runCommand, type ProductView } from "@/lib/api";
  import { ErrorNotice, ListboxOption, moveActiveIndex, showErrorToast, TextField } from "@/lib/components";
  import { formatQuantityWithUnit, t } from "@/lib/i18n";
  import ProductName from "./ProductName.svelte";

  /** The number of results that fit under the input. */
  const MAX_RESULTS = 6;

  let {
    onselect,
    value = $bindable(""),
    input = $bindable(),
    ...restProps
  }: Omit<ComponentProps<typeof TextField>, "onselect"> & { onselect: (product: ProductView) => unknown } = $props();
  const id = $props.id();

  const searchText = $derived(value.trim());
  const searchRequest = $derived(searchText ? runCommand("search_entry", { text: searchText }) : undefined);
  const searchQuery = createLiveQuery(() => searchRequest);
  const products = $derived(searchText ? (searchQuery.value?.products.slice(0, MAX_RESULTS) ?? []) : []);
  let activeIndex = $derived(searchText ? 0 : -1);

  function selectProduct(product: ProductView | undefined): void {
    if (!product) return;
    value = "";
    onselect(product);
  }

  function attachDropdown(dropdown: HTMLElement): void {
    dropdown.scrollIntoView({ block: "nearest" });
    // The drop-down is visible only while the input has focus, so a click must not move focus.
    dropdown.addEventListener("mousedown", (event) => event.preventDefault());
  }

  function handleKeydown(event: KeyboardEvent): void {
    const submittedText = searchText;
    const submittedIndex = activeIndex;
    if (event.isComposing || (!submittedText && event.key !== "Enter")) return;
    // The rendered results may be for earlier input, so Enter awaits the current request.
    if (event.key === "Enter")
      searchRequest?.then(
        (result) => submittedText === searchText && selectProduct(result.products[submittedIndex]),
        showErrorToast,
      );
    else if (event.key === "Escape") value = "";
    else activeIndex = moveActiveIndex(event, submittedIndex, products.length);
    if (event.key === "Enter" || event.key === "Escape") event.preventDefault();
  }
</script>

<div class="combobox">
  <TextField
    icon={SearchIcon}
    role="combobox"
    aria-expanded={products.length > 0}
    aria-controls={id}
    aria-activedescendant={products[activeIndex] && `${id}-${activeIndex}`}
    onkeydown={handleKeydown}
    {...restProps}
    bind:value
    bind:input
  />
  {#if searchText && (searchQuery.value || searchQuery.error)}
    <div class="results panel" {@attach attachDropdown}>
      <ErrorNotice error={searchQuery.error} />
      <div {id} role="listbox" aria-label={t("catalog-matches")} hidden={products.length === 0}>
        {#each products as product, index (product.id)}
          <ListboxOption id="{id}-{index}" active={index === activeIndex} onselect={() => selectProduct(product)}>
            <div class="grow"><ProductName {product} /></div>
            {#if product.stock !== null}<span class="muted numeric">
                {formatQuantityWithUnit(product.stock, product.unit)}
              </span>{/if}
          </ListboxOption>
        {/each}
      </div>
      {#if searchQuery.value && products.length === 0}<p class="no-results muted">{t("catalog-no-match")}</p>{/if}
    </div>
  {/if}
</div>

<style>
  .combobox {
    position: relative;
  }

  .combobox:not(:focus-within) .results {
    display: none;
  }

  .results {
    --option-height: 52px;
    position: absolute;
    z-index: 3;
    width: 100%;
    margin-top: var(--space-1);
    padding: var(--space-1);
    box-shadow: var(--shadow);
  }

  .no-results {
    padding: var(--space-3);
  }
</style>
