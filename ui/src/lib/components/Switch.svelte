<!-- @component A labelled toggle switch. -->
<script lang="ts">
  interface Props {
    label: string;
    checked: boolean;
    hint?: string;
    disabled?: boolean;
    /** Makes the switch controlled: it moves only when the caller changes `checked`. */
    onchange?: (checked: boolean) => unknown;
  }

  let { label, checked = $bindable(), hint, disabled, onchange }: Props = $props();
  const id = $props.id();
</script>

<button
  type="button"
  role="switch"
  aria-checked={checked}
  aria-labelledby="{id}-label"
  aria-describedby={hint ? `${id}-hint` : undefined}
  {disabled}
  onclick={() => (onchange ? onchange(!checked) : (checked = !checked))}
>
  <span class="text grow">
    <span id="{id}-label">{label}</span>
    {#if hint}<span id="{id}-hint" class="small muted">{hint}</span>{/if}
  </span>
  <span class="track"></span>
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-height: var(--touch-target);
    border-radius: var(--radius);
    text-align: start;
  }

  button:disabled {
    cursor: default;
    opacity: 0.5;
  }

  .text {
    display: grid;
  }

  .track {
    flex: none;
    width: 44px;
    padding: 3px;
    border-radius: 13px;
    background: var(--border-strong);
  }

  .track::before {
    display: block;
    width: 20px;
    height: 20px;
    transition: transform 0.12s;
    border-radius: 50%;
    background: var(--surface);
    content: "";
  }

  [aria-checked="true"] .track {
    background: var(--accent);
  }

  [aria-checked="true"] .track::before {
    transform: translateX(18px);
  }
</style>
