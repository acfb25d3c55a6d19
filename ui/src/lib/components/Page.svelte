<!-- @component A screen's layout: a heading, actions and a scrolling body. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    subtitle?: string;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, subtitle, actions, children }: Props = $props();
</script>

<div class="page">
  <header class="row">
    <div class="grow">
      <h1>{title}</h1>
      {#if subtitle}<p class="muted">{subtitle}</p>{/if}
    </div>
    {@render actions?.()}
  </header>
  <div class="body stack">{@render children()}</div>
</div>

<style>
  .page {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  header {
    flex: none;
    min-height: 68px;
    padding: var(--space-3) var(--space-5) var(--space-2);
  }

  .body {
    flex: 1;
    min-height: 0;
    padding: var(--space-1) var(--space-5) var(--space-4);
    overflow-y: auto;
  }
</style>
