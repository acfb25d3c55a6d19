<!-- @component A list row's content: a title above a note, and a value above optional badges (`children`). -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, note, value, children }: { title: string; note?: string; value?: string; children?: Snippet } = $props();
</script>

<span class="text grow">
  <span class="title truncate">{title}</span>
  {#if note}<span class="small muted truncate">{note}</span>{/if}
</span>
<span class="end">
  {#if value}<strong class="numeric">{value}</strong>{/if}
  {@render children?.()}
</span>

<style>
  .text,
  .end {
    display: grid;
  }

  .title {
    font-weight: 540;
  }

  .end {
    justify-items: end;
  }
</style>
