<!-- @component Two columns of cards. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { left, right }: { left: Snippet; right: Snippet } = $props();
</script>

<div class="two-columns">
  <div class="stack">{@render left()}</div>
  <div class="stack">{@render right()}</div>
</div>

<style>
  .two-columns {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 4fr) minmax(0, 3fr);
    gap: var(--space-4);
  }
</style>
