<!-- @component A sidebar button: an icon above a short label. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Component } from "svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  let {
    icon: Icon,
    badge: Badge,
    children,
    ...restProps
  }: HTMLButtonAttributes & { icon: LucideIcon; badge?: Component } = $props();
</script>

<button type="button" {...restProps}>
  <Icon size={20} />
  <span class="truncate">{@render children?.()}</span>
  {#if Badge}<span class="corner"><Badge /></span>{/if}
</button>

<style>
  button {
    position: relative;
    display: flex;
    flex: 0 1 58px;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 2px;
    min-height: var(--touch-target);
    border-radius: var(--radius);
    outline-offset: -2px;
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 560;
  }

  span {
    flex: none;
    max-width: 100%;
  }

  .corner {
    position: absolute;
    top: 0;
    right: 0;
  }

  button:hover {
    background: var(--surface-inset);
  }

  button[aria-current="page"] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 680;
  }
</style>
