<!-- @component The placeholder for an empty list or pane. `children` are its actions. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import type { Tone } from "./tone";

  interface Props {
    icon: LucideIcon;
    title: string;
    description?: string;
    tone?: Tone;
    children?: Snippet;
  }

  let { icon: Icon, title, description, tone = "neutral", children }: Props = $props();
</script>

<div class="empty">
  <span class="icon tone-text" data-tone={tone}><Icon size={28} strokeWidth={1.75} /></span>
  <strong>{title}</strong>
  {#if description}<p class="muted">{description}</p>{/if}
  {#if children}<div class="actions row wrap">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: var(--space-1);
    max-width: 460px;
    margin: auto;
    padding: var(--space-5);
    text-align: center;
  }

  .icon {
    display: flex;
    margin-bottom: var(--space-2);
    padding: var(--space-4);
    border-radius: 50%;
    background: var(--tone-soft);
  }

  strong {
    font-size: var(--text-l);
  }

  .actions {
    justify-content: center;
    margin-top: var(--space-3);
  }
</style>
