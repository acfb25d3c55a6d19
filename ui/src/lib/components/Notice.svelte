<!-- @component An inline message with a tone icon and optional actions. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { TONE_ICONS, type Tone } from "./tone";

  interface Props {
    tone?: Tone;
    icon?: LucideIcon;
    title?: string;
    children?: Snippet;
    actions?: Snippet;
  }

  let { tone = "info", icon, title, children, actions }: Props = $props();
  const Icon = $derived(icon ?? TONE_ICONS[tone]);
</script>

<div class="notice" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
  <div class="message grow">
    <span class="icon tone-text"><Icon size={20} /></span>
    <div class="text grow">
      {#if title}<strong>{title}</strong>{/if}
      {#if children}<div>{@render children()}</div>{/if}
    </div>
  </div>
  {#if actions}<div class="row">{@render actions()}</div>{/if}
</div>

<style>
  .notice {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border-radius: var(--radius);
    background: var(--tone-soft);
    font-size: 0.9375rem;
  }

  .message {
    display: flex;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-2) var(--space-2) 0;
  }

  .icon {
    height: 20px;
    margin-top: 1px;
  }

  .text {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }
</style>
