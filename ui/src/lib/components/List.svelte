<!-- @component A single-selection list with arrow-key navigation, backed by a `LiveQuery` or a `PagedQuery`. -->
<script lang="ts" generics="Row">
  import type { Snippet } from "svelte";
  import type { LiveQuery, PagedQuery } from "@/lib/api";
  import ErrorNotice from "./ErrorNotice.svelte";
  import { createArrowNavigation } from "./keyboard";
  import Pagination from "./Pagination.svelte";

  interface Props {
    label: string;
    rows: LiveQuery<Row[]> | PagedQuery<Row>;
    getKey: (row: Row) => string | number;
    /** The key of the selected row. */
    selectedKey?: string | number | null;
    onselect: (row: Row) => void;
    /** A row's content, usually a `ListRow`. */
    row: Snippet<[Row]>;
    empty: Snippet;
  }

  let { label, rows, getKey, selectedKey, onselect, row, empty }: Props = $props();
  const offset = $derived("offset" in rows ? rows.offset : 0);
  const tabStopIndex = $derived(Math.max(0, rows.value?.findIndex((item) => getKey(item) === selectedKey) ?? 0));
</script>

{#if rows.error}
  <div class="error"><ErrorNotice error={rows.error} onretry={rows.refresh} /></div>
{:else if rows.value?.length === 0}
  {@render empty()}
{:else}
  <!-- Recreating the list resets its scroll position on each page. -->
  {#key offset}
    <ul aria-label={label} {@attach createArrowNavigation("li > button", "ArrowUp", "ArrowDown")}>
      {#each rows.value ?? [] as item, index (getKey(item))}
        <li>
          <button
            type="button"
            aria-current={getKey(item) === selectedKey}
            tabindex={index === tabStopIndex ? 0 : -1}
            onclick={() => onselect(item)}
          >
            {@render row(item)}
          </button>
        </li>
      {/each}
    </ul>
  {/key}
  {#if "offset" in rows}<Pagination query={rows} />{/if}
{/if}

<style>
  .error {
    padding: var(--space-3);
  }

  ul {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    min-height: 56px;
    padding: var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
    outline-offset: -2px;
    text-align: start;
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-current="true"] {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }
</style>
