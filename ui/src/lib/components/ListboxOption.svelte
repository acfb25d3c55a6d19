<!-- @component An option of a listbox that uses `aria-activedescendant`. The listbox sets `--option-height`. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { id, active, onselect, children }: { id: string; active: boolean; onselect: () => void; children: Snippet } =
    $props();
</script>

<button type="button" role="option" {id} class="row" tabindex="-1" aria-selected={active} onclick={onselect}>
  {@render children()}
</button>

<style>
  button {
    gap: var(--space-3);
    width: 100%;
    height: var(--option-height);
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    text-align: start;
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-selected="true"] {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
