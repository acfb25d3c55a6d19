<!-- @component A decorative bar that shows `value` as a proportion of `max`. -->
<script lang="ts">
  let { value, max }: { value: number; max: number } = $props();
</script>

<span class="track">
  {#if value > 0}<span class="fill" style:width="{(100 * value) / max}%"></span>{/if}
</span>

<style>
  span {
    display: block;
    height: 6px;
    border-radius: 3px;
  }

  .track {
    background: var(--surface-inset);
  }

  .fill {
    min-width: 3px;
    background: var(--accent);
  }
</style>
