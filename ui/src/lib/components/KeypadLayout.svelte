<!-- @component Form fields beside a keypad that edits `value`. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Keypad from "./Keypad.svelte";

  interface Props {
    value: string;
    input: HTMLInputElement | undefined;
    children: Snippet;
    /** Shown under the keypad. */
    footer?: Snippet;
  }

  let { value = $bindable(), input, children, footer }: Props = $props();
</script>

<div class="keypad-layout">
  <div class="stack">{@render children()}</div>
  <div class="stack">
    <Keypad bind:value {input} />
    {@render footer?.()}
  </div>
</div>

<style>
  .keypad-layout {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(190px, 2fr);
    gap: var(--space-5);
  }
</style>
