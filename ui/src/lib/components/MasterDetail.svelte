<!-- @component A list pane beside a detail pane, each with its own scrolling. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    /** The accessible name of the detail pane. */
    label: string;
    master: Snippet;
    detail: Snippet;
    /** Fixed above the list, for a search box or filters. */
    toolbar?: Snippet;
    /** Fixed below the detail pane. */
    actions?: Snippet;
  }

  let { label, master, detail, toolbar, actions }: Props = $props();
</script>

<div class="split">
  <div class="pane panel">
    {#if toolbar}<div class="toolbar">{@render toolbar()}</div>{/if}
    {@render master()}
  </div>
  <div class="pane panel">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a pane that scrolls must be reachable by keyboard) -->
    <section class="detail stack" aria-label={label} tabindex="0">{@render detail()}</section>
    {#if actions}<div class="actions row wrap">{@render actions()}</div>{/if}
  </div>
</div>

<style>
  .split {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(300px, 2fr) minmax(0, 3fr);
    gap: var(--space-4);
    min-height: 240px;
  }

  .pane {
    display: flex;
    flex-direction: column;
    overflow: hidden;
  }

  .toolbar {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-3);
    border-bottom: 1px solid var(--border);
  }

  .detail {
    flex: 1;
    padding: var(--space-4);
    overflow-y: auto;
    border-radius: inherit;
    outline-offset: -2px;
  }

  .actions {
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
