<!-- @component The scan and search input, and the hint that no shift is open. -->
<script lang="ts">
  import Clock from "@lucide/svelte/icons/clock";
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import X from "@lucide/svelte/icons/x";
  import { Badge, Button, moveActiveIndex } from "@/lib/components";
  import { localizeDigits, t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import type { ProductSearch } from "./productSearch.svelte";

  interface Props {
    search: ProductSearch;
    isSearching: boolean;
    isShiftClosed: boolean;
    input?: HTMLInputElement;
    onsubmit: () => void;
  }

  let { search, isSearching, isShiftClosed, input = $bindable(), onsubmit }: Props = $props();
  const resultCount = $derived(isSearching ? (search.query.value?.products.length ?? 0) : 0);

  function handleKeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Enter") onsubmit();
    else if (resultCount > 0) search.activeIndex = moveActiveIndex(event, search.activeIndex, resultCount);
  }
</script>

<div class="entry-bar row">
  <div class="search control row grow">
    <ScanBarcode size={24} class="muted" />
    <input
      id="entry"
      role="combobox"
      aria-label={t("sell-entry")}
      aria-expanded={resultCount > 0}
      aria-controls={resultCount > 0 ? "results" : undefined}
      aria-activedescendant={resultCount > 0 ? `results-${search.activeIndex}` : undefined}
      placeholder={t("sell-entry")}
      autocomplete="off"
      spellcheck="false"
      onkeydown={handleKeydown}
      bind:value={search.text}
      bind:this={input}
    />
    {#if search.quantity !== undefined}
      <Badge tone="success">{t("sell-next-quantity", { quantity: localizeDigits(search.quantity) })}</Badge>
    {/if}
    {#if search.searchText}
      <Button variant="quiet" icon={X} label={t("sell-clear-box")} tabindex={-1} onclick={() => search.takeText()} />
    {:else if !search.text}
      <span class="hints row small muted" aria-hidden="true">
        <kbd>{localizeDigits("3*")}</kbd>
        {t("sell-tip-quantity")}
        <kbd>{localizeDigits("=50")}</kbd>
        {t("sell-tip-amount")}
      </span>
    {/if}
  </div>
  {#if isShiftClosed}
    <button type="button" class="shift row" onclick={() => navigate("shift")}>
      <Clock size={20} />
      <span class="text"><span>{t("sell-no-shift")}</span> <strong>{t("sell-open-shift")}</strong></span>
    </button>
  {/if}
</div>

<style>
  .entry-bar {
    gap: var(--space-3);
    padding: var(--space-3);
  }

  .search {
    gap: var(--space-3);
    height: 54px;
    padding: 0 var(--space-1) 0 var(--space-4);
    border-radius: var(--radius-large);
  }

  input {
    flex: 1;
    align-self: stretch;
    min-width: 0;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    font-size: var(--text-l);
  }

  .hints {
    padding-right: var(--space-3);
    white-space: nowrap;
  }

  .hints kbd:last-of-type {
    margin-left: var(--space-2);
  }

  .shift {
    gap: var(--space-3);
    height: 54px;
    padding: 0 var(--space-4);
    border-radius: var(--radius-large);
    background: var(--info-soft);
    color: var(--info);
    font-size: var(--text-s);
    line-height: 1.3;
    text-align: start;
  }

  .text {
    display: grid;
  }
</style>
