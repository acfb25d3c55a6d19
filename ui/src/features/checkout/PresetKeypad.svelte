<!-- @component The keypad for a `PresetField`. It fills the remaining height. -->
<script lang="ts">
  import { Keypad } from "@/lib/components";

  interface Props {
    inputText: string | undefined;
    input: HTMLInputElement | undefined;
  }

  let { inputText = $bindable(), input }: Props = $props();

  function setInputText(text: string): void {
    input?.focus();
    inputText = text;
  }
</script>

<div class="keys"><Keypad {input} bind:value={() => inputText ?? "", setInputText} /></div>

<style>
  .keys {
    display: grid;
    flex: 1 0 auto;
    max-height: 320px;
  }

  .keys :global(button) {
    min-height: var(--touch-target);
  }
</style>
