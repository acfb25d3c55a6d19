<!-- @component Label and value pairs. Falsy rows are skipped. -->
<script lang="ts">
  interface Entry {
    label: string;
    value: string;
    strong?: boolean;
  }

  let { rows }: { rows: readonly (Entry | false | null | undefined)[] } = $props();
</script>

<dl class="stack compact">
  {#each rows as entry, index (index)}
    {#if entry}
      <div class={{ strong: entry.strong }}>
        <dt class={{ muted: !entry.strong }}>{entry.label}</dt>
        <dd>{entry.value}</dd>
      </div>
    {/if}
  {/each}
</dl>

<style>
  div {
    display: flex;
    justify-content: space-between;
    gap: var(--space-4);
  }

  dd {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }

  .strong {
    font-size: var(--text-l);
    font-weight: 650;
  }
</style>
