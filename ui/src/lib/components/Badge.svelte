<!-- @component A short status or count in a tinted pill. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import type { Tone } from "./tone";

  let { tone = "neutral", icon: Icon, children }: { tone?: Tone; icon?: LucideIcon; children: Snippet } = $props();
</script>

<span class="badge numeric tone-text" data-tone={tone}>
  {#if Icon}<Icon size={14} />{/if}
  {@render children()}
</span>

<style>
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    padding: 2px var(--space-2);
    border-radius: 99px;
    background: var(--tone-soft);
    font-size: 0.8125rem;
    font-weight: 600;
  }
</style>
