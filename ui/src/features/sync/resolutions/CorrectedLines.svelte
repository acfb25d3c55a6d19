<!-- @component Edits a failed sale's lines: changes a quantity, replaces a product or removes a line. -->

<script lang="ts">
  import ArrowLeftRight from "@lucide/svelte/icons/arrow-left-right";
  import SearchIcon from "@lucide/svelte/icons/search";
  import X from "@lucide/svelte/icons/x";
  import { createLiveQuery, runCommand, type ProductView } from "@/lib/api";
  import { autofocus, Button, TextField } from "@/lib/components";
  import { getProductName, t } from "@/lib/i18n";
  import type { NamedCorrectedLine } from "./types";

  /** The number of results that fit in the dialog. */
  const MAX_RESULTS = 5;

  let { lines = $bindable() }: { lines: NamedCorrectedLine[] } = $props();
  let replacingIndex = $state<number>();
  let searchText = $state("");
  const searchQuery = createLiveQuery(() =>
    searchText.trim() ? runCommand("search_entry", { text: searchText }) : undefined,
  );

  function setReplacingIndex(index: number | undefined): void {
    replacingIndex = index;
    searchText = "";
  }

  function replaceProduct(line: NamedCorrectedLine, product: ProductView): void {
    line.product = product.id;
    line.name = getProductName(product);
    setReplacingIndex(undefined);
  }
</script>

<ul class="stack compact">
  {#each lines as line (line.index)}
    <li class="row">
      <span class="grow">{line.name}</span>
      <div class="quantity">
        <TextField
          label={t("resolve-quantity", { product: line.name })}
          hideLabel
          kind="number"
          bind:value={line.quantity}
        />
      </div>
      <Button
        icon={ArrowLeftRight}
        label={t("resolve-swap", { product: line.name })}
        aria-expanded={replacingIndex === line.index}
        onclick={() => setReplacingIndex(replacingIndex === line.index ? undefined : line.index)}
      />
      <Button
        icon={X}
        label={t("resolve-drop", { product: line.name })}
        disabled={lines.length === 1}
        onclick={() => (lines = lines.filter((other) => other !== line))}
      />
    </li>
    {#if replacingIndex === line.index}
      <li class="stack compact">
        <TextField
          label={t("resolve-find")}
          icon={SearchIcon}
          onkeydown={(event) => event.key === "Enter" && event.preventDefault()}
          bind:value={searchText}
          {@attach autofocus}
        />
        <div class="row wrap">
          {#each searchQuery.value?.products.slice(0, MAX_RESULTS) ?? [] as product (product.id)}
            <Button onclick={() => replaceProduct(line, product)}>{getProductName(product)}</Button>
          {/each}
        </div>
      </li>
    {/if}
  {/each}
</ul>

<style>
  .quantity {
    width: 88px;
  }
</style>
