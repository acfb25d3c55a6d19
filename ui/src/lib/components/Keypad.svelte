<!-- @component An on-screen numeric keypad. It edits `value` without taking focus. -->
<script lang="ts">
  import Delete from "@lucide/svelte/icons/delete";
  import { localizeDigits, t } from "@/lib/i18n";

  interface Props {
    value: string;
    /** The field that shows `value`. While its whole text is selected, the next key replaces it. */
    input?: HTMLInputElement;
    /** Adds a decimal point and inserts localized digits. Disable it for a PIN. */
    decimal?: boolean;
  }

  let { value = $bindable(), input, decimal = true }: Props = $props();

  function getRetainedText(): string {
    const isFullySelected = input?.selectionStart === 0 && input.selectionEnd === value.length;
    return isFullySelected ? "" : value;
  }

  function setValue(text: string): void {
    value = text;
    input?.setSelectionRange(input.value.length, input.value.length);
  }

  const appendKey = (key: string): void => setValue(getRetainedText() + (decimal ? localizeDigits(key) : key));
</script>

{#snippet numberKey(key: string, label?: string)}
  <button type="button" tabindex="-1" aria-label={label} onclick={() => appendKey(key)}>{localizeDigits(key)}</button>
{/snippet}

<div
  class="keypad"
  role="group"
  aria-label={t("keypad")}
  {@attach (keypad) => keypad.addEventListener("mousedown", (event) => event.preventDefault())}
>
  {#each "123456789" as key (key)}{@render numberKey(key)}{/each}
  {#if decimal}{@render numberKey(".", t("keypad-point"))}{:else}<span></span>{/if}
  {@render numberKey("0")}
  <button
    type="button"
    tabindex="-1"
    aria-label={t("keypad-erase")}
    onclick={() => setValue(getRetainedText().slice(0, -1))}
  >
    <Delete size={22} />
  </button>
</div>

<style>
  .keypad {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: var(--space-2);
  }

  button {
    display: grid;
    place-items: center;
    min-height: 52px;
    border-radius: var(--radius);
    background: var(--surface-inset);
    font-size: var(--text-xl);
    font-weight: 560;
  }

  button:is(:hover, :active) {
    background: var(--border);
  }
</style>
