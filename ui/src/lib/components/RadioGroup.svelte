<!-- @component A radio group: horizontal, or vertical when any option has a hint. -->
<script lang="ts" generics="Value">
  interface Props {
    label: string;
    value: Value;
    options: readonly { value: Value; label: string; hint?: string }[];
    hideLabel?: boolean;
    /** Lays the options out in a grid of equal columns. */
    equalWidth?: boolean;
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), options, hideLabel = false, equalWidth = false, onchange }: Props = $props();
  const name = $props.id();
  const stacked = $derived(options.some((option) => option.hint));

  function selectValue(selectedValue: Value): void {
    value = selectedValue;
    onchange?.(selectedValue);
  }
</script>

<fieldset>
  <legend class={hideLabel ? "visually-hidden" : "label"}>{label}</legend>
  <div class={["options", { stacked, "equal-width": equalWidth }]}>
    {#each options as option (option.value)}
      <label class={{ selected: option.value === value }}>
        <input type="radio" {name} checked={option.value === value} onchange={() => selectValue(option.value)} />
        <span class="text">
          {option.label}
          {#if option.hint}<span class="hint small muted">{option.hint}</span>{/if}
        </span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  legend {
    margin-bottom: var(--space-1);
    padding: 0;
  }

  .options {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  .equal-width {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(145px, 1fr));
  }

  .stacked {
    flex-direction: column;
  }

  label {
    display: flex;
    flex: 1 1 auto;
    align-items: center;
    gap: var(--space-3);
    min-height: var(--touch-target);
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    font-weight: 540;
    cursor: pointer;
  }

  .selected {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  input {
    flex: none;
    width: 18px;
    height: 18px;
    /* WebKit's native unchecked radio is solid white, which looks checked in the dark theme. */
    appearance: none;
    border: 1.5px solid var(--border-strong);
    border-radius: 50%;
  }

  input:checked {
    border: 5px solid var(--accent);
  }

  .text {
    display: grid;
  }

  .hint {
    font-weight: 400;
  }
</style>
