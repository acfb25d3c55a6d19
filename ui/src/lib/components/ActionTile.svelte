<!-- @component A large button with an icon, a title and a description. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import Button from "./Button.svelte";

  let {
    icon: Icon,
    title,
    description,
    onclick,
  }: { icon: LucideIcon; title: string; description: string; onclick: () => unknown } = $props();
</script>

<div class="tile">
  <Button {onclick}>
    <span class="icon"><Icon size={22} /></span>
    <span class="text grow">
      <strong>{title}</strong>
      <span class="small muted">{description}</span>
    </span>
  </Button>
</div>

<style>
  .tile {
    display: grid;
  }

  .tile > :global(button.button) {
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border-color: var(--border);
    border-radius: var(--radius-large);
    font-weight: 400;
    text-align: start;
    white-space: normal;
  }

  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--touch-target);
    height: var(--touch-target);
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }

  .text {
    display: grid;
    line-height: 1.4;
  }
</style>
