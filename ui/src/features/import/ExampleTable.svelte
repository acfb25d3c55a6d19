<!-- @component An example of an importable spreadsheet. -->
<script lang="ts">
  import { t } from "@/lib/i18n";
  import type { ImportEntityType } from "./fields";

  let { entityType }: { entityType: ImportEntityType } = $props();

  /** The message has one line for each row, with `|` between its cells. */
  const [headers = [], ...rows] = $derived(
    t(`import-example-${entityType}`)
      .split("\n")
      .map((line) => line.split("|")),
  );
</script>

<table class="small" aria-label={t("import-example")}>
  <thead>
    <tr>
      {#each headers as header (header)}<th>{header}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as cells, row (row)}
      <tr>
        {#each cells as cell, column (column)}<td class="muted">{cell}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    align-self: center;
    border-collapse: collapse;
  }

  th,
  td {
    padding: var(--space-1) var(--space-4);
    border: 1px solid var(--border);
    text-align: start;
  }

  th {
    background: var(--background);
    font-weight: 560;
  }
</style>
