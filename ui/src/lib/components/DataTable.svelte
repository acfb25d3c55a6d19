<!--
@component A table that scrolls between a toolbar and a footer. Cell classes: `main-cell` takes the remaining width,
`action-cell` fits one icon button, and `optional-cell` is hidden on narrow screens.
-->
<script lang="ts" generics="Row">
  import type { Snippet } from "svelte";
  import type { LiveQuery } from "@/lib/api";
  import ErrorNotice from "./ErrorNotice.svelte";
  import { attachRowNavigation } from "./tableNavigation";

  interface Props {
    label: string;
    rows: readonly Row[] | undefined;
    /** The source of `rows`, for its error. */
    query?: LiveQuery<unknown>;
    getKey?: (row: Row) => string;
    isSelected?: (row: Row) => boolean;
    /** A change scrolls to the top. */
    scrollResetKey?: unknown;
    toolbar?: Snippet;
    header: Snippet;
    cells: Snippet<[row: Row, place: number]>;
    empty: Snippet;
    footer?: Snippet;
  }

  let { label, rows, query, getKey, isSelected, scrollResetKey, toolbar, header, cells, empty, footer }: Props =
    $props();

  function resetScroll(scroller: HTMLElement): void {
    void scrollResetKey;
    scroller.scrollTop = 0;
  }
</script>

<div class="data-table panel" {@attach attachRowNavigation}>
  {#if toolbar}<div class="toolbar">{@render toolbar()}</div>{/if}
  {#if query?.error}
    <div class="toolbar"><ErrorNotice error={query.error} onretry={query.refresh} /></div>
  {:else if rows?.length === 0}
    {@render empty()}
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a pane that scrolls must be reachable by keyboard) -->
    <div class="rows" role="group" aria-label={label} tabindex="0" {@attach resetScroll}>
      <table class="table">
        <thead><tr>{@render header()}</tr></thead>
        <tbody>
          {#each rows ?? [] as row, index (getKey?.(row) ?? index)}
            <tr class={{ selected: isSelected?.(row) }}>{@render cells(row, index)}</tr>
          {/each}
        </tbody>
      </table>
    </div>
    {#if footer}<div class="footer row">{@render footer()}</div>{/if}
  {/if}
</div>

<style>
  .data-table {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 260px;
  }

  .toolbar {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-3);
    border-bottom: 1px solid var(--border);
  }

  .rows {
    position: relative;
    flex: 1;
    overflow: auto;
    border-radius: inherit;
    outline-offset: -2px;
    scroll-padding-top: var(--touch-target);
  }

  .toolbar + .rows {
    border-start-start-radius: 0;
    border-start-end-radius: 0;
  }

  .table {
    border-collapse: separate;
    border-spacing: 0;
    white-space: nowrap;
  }

  thead :global(th) {
    z-index: 1;
  }

  tbody tr:focus-within {
    background: var(--hover);
  }

  tbody tr.selected {
    background: var(--accent-soft);
  }

  tr > :global(.main-cell) {
    width: 100%;
    max-width: 0;
  }

  tr > :global(.action-cell) {
    padding-inline: var(--space-1);
  }

  @media (width < 1200px) {
    tr > :global(.optional-cell) {
      display: none;
    }
  }

  .footer {
    padding: var(--space-2) var(--space-3);
    border-top: 1px solid var(--border);
  }

  .footer:not(:has(:global(*))) {
    display: none;
  }

  .footer :global(.pagination) {
    margin-left: auto;
    padding: 0;
    border: 0;
  }
</style>
