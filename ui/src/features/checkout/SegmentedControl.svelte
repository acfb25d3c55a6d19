<!-- @component A single-selection group of large buttons, each with an Alt+digit shortcut. -->
<script lang="ts" generics="Value extends string">
  import { isDialogOpen } from "@/lib/components";

  interface Props {
    label: string;
    /** `shortcut` replaces an option's Alt+digit with a key that the caller handles. */
    options: readonly { value: Value; label: string; shortcut?: string }[];
    value: Value;
    columns: number;
    onchange: (value: Value) => void;
  }

  /** Alt+1 to Alt+9. Any further options are reached by Tab. */
  const MAX_SHORTCUT_DIGIT = 9;

  let { label, options, value, columns, onchange }: Props = $props();

  function handleKeydown(event: KeyboardEvent): void {
    if (!event.altKey || event.ctrlKey || isDialogOpen()) return;
    // `event.code` is independent of the keyboard layout.
    const option = options.find(({ shortcut }, index) => !shortcut && event.code === `Digit${index + 1}`);
    if (!option) return;
    event.preventDefault();
    onchange(option.value);
  }
</script>

<svelte:window onkeydown={handleKeydown} />

<div
  class="segmented-control"
  role="group"
  aria-label={label}
  style:grid-template-columns="repeat({columns}, minmax(0, 1fr))"
>
  {#each options as option, index (option.value)}
    {const shortcut = $derived(option.shortcut ?? (index < MAX_SHORTCUT_DIGIT ? `Alt+${index + 1}` : undefined))}
    <button
      type="button"
      aria-pressed={option.value === value}
      aria-keyshortcuts={shortcut}
      onclick={() => onchange(option.value)}
    >
      <span class="truncate">{option.label}</span>
      <span class="shortcut muted" aria-hidden="true">{shortcut}</span>
    </button>
  {/each}
</div>

<style>
  .segmented-control {
    display: grid;
    gap: var(--space-2);
  }

  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    height: 50px;
    padding: 0 var(--space-1);
    border: 1px solid color-mix(in srgb, var(--border-strong) 50%, var(--surface));
    border-radius: var(--radius);
    font-size: 0.9375rem;
    font-weight: 580;
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent);
    color: var(--accent);
  }

  .shortcut {
    font-size: 0.6875rem;
    font-weight: 500;
    line-height: 1.2;
  }
</style>
