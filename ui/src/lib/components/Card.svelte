<!-- @component A titled panel for one topic. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title?: string;
    description?: string;
    actions?: Snippet;
    children?: Snippet;
  }

  let { title, description, actions, children }: Props = $props();
</script>

<section class="card panel stack">
  {#if title}
    <div class="header row">
      <div class="grow">
        <h2>{title}</h2>
        {#if description}<p class="small muted">{description}</p>{/if}
      </div>
      {@render actions?.()}
    </div>
  {/if}
  {@render children?.()}
</section>

<style>
  .card {
    flex: none;
    padding: var(--space-4) 20px;
  }

  .header {
    gap: var(--space-3);
  }

  h2 {
    font-size: var(--text-m);
  }
</style>
