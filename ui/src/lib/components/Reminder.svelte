<!-- @component A one-line reminder that is also a button. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Tone } from "./tone";

  let {
    icon: Icon,
    tone,
    text,
    onclick,
  }: { icon: LucideIcon; tone: Tone; text: string; onclick: () => void } = $props();
</script>

<button type="button" class="row small tone-text" data-tone={tone} {onclick}>
  <Icon size={18} />{text}<ChevronRight size={16} />
</button>

<style>
  button {
    width: fit-content;
    min-height: var(--touch-target);
    padding: 0 var(--space-3) 0 var(--space-4);
    border-radius: var(--touch-target);
    background: var(--tone-soft);
    font-weight: 560;
    text-align: start;
  }

  button:hover {
    box-shadow: inset 0 0 0 1px var(--tone);
  }
</style>
