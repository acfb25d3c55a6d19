<!-- @component Merges a provisional product into an existing one, found by search or scan. -->
<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";
  import { subscribeToScans } from "@/features/scanner/dispatch";
  import { createLiveQuery, runCommand, type ProductView } from "@/lib/api";
  import { ErrorNotice, FormDialog, Notice, RadioGroup, showToast, TextField } from "@/lib/components";
  import { getProductName, t } from "@/lib/i18n";
  import { describeProduct } from "./labels";

  /** The number of results that fit in the dialog. */
  const MAX_RESULTS = 4;

  let { product, onclose }: { product: ProductView; onclose: () => void } = $props();
  let searchText = $state("");
  let selectedId = $state<string>();

  const searchQuery = createLiveQuery(() =>
    searchText.trim() ? runCommand("search_entry", { text: searchText }) : undefined,
  );
  const matches = $derived(searchQuery.value?.products.filter(({ id }) => id !== product.id).slice(0, MAX_RESULTS));
  const targetProduct = $derived(matches?.find(({ id }) => id === selectedId));

  $effect(() => subscribeToScans((code) => void (searchText = code)));

  async function mergeProducts(): Promise<boolean> {
    if (!targetProduct) return false;
    const name = getProductName(targetProduct);
    await runCommand("merge_products", { survivor: targetProduct.id, duplicate: product.id });
    showToast(t("attention-merged", { name }));
    return true;
  }
</script>

<FormDialog
  title={t("attention-same-title", { name: getProductName(product) })}
  submitLabel={t("attention-merge")}
  disabled={!targetProduct}
  onsubmit={mergeProducts}
  {onclose}
>
  <TextField label={t("attention-find")} icon={SearchIcon} bind:value={searchText} />
  <ErrorNotice error={searchQuery.error} onretry={searchQuery.refresh} />
  {#if matches?.length}
    <RadioGroup
      label={t("attention-which")}
      hideLabel
      options={matches.map((match) => ({
        value: match.id,
        label: getProductName(match),
        hint: describeProduct(match),
      }))}
      bind:value={selectedId}
    />
  {:else if matches}
    <p class="muted">{t("attention-no-match")}</p>
  {/if}
  <Notice>{t("attention-merge-products-text")}</Notice>
</FormDialog>
