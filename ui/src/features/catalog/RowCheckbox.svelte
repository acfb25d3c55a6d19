<!-- @component A row-selection checkbox with a full-size touch target. -->
<script lang="ts">
  let { label, checked, onchange }: { label: string; checked: boolean; onchange: (checked: boolean) => void } =
    $props();
</script>

<label>
  <input type="checkbox" aria-label={label} {checked} onchange={(event) => onchange(event.currentTarget.checked)} />
</label>

<style>
  label {
    display: grid;
    place-items: center;
    width: var(--touch-target);
    height: var(--touch-target);
    margin-right: calc(-1 * var(--space-2));
    cursor: pointer;
  }
</style>
