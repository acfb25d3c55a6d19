<!-- @component The file's first rows under their mapped fields. -->
<script lang="ts">
  import type { Field, Review } from "@/lib/api";
  import { t } from "@/lib/i18n";
  import { getFieldName, IMPORT_FIELDS, type ImportEntityType } from "./fields";

  /** The number of columns that fit in the pane. */
  const MAX_FIELDS = 4;

  let { entityType, review }: { entityType: ImportEntityType; review: Review } = $props();

  const getFieldText = (field: Field, cells: string[]): string =>
    cells.filter((cell, column) => cell && review.columns[column] === field).join(" ");
  const populatedFields = $derived(
    IMPORT_FIELDS[entityType].filter((field) => review.samples.some(({ cells }) => getFieldText(field, cells))),
  );
  const fields = $derived(populatedFields.slice(0, MAX_FIELDS));
</script>

<table class="table">
  <caption><strong>{t("import-samples")}</strong></caption>
  <thead>
    <tr>
      {#each fields as field (field)}<th class="truncate">{getFieldName(field)}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each review.samples as { row, cells } (row)}
      <tr>
        {#each fields as field (field)}<td class="truncate">{getFieldText(field, cells)}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    table-layout: fixed;
  }

  caption {
    text-align: start;
  }

  thead th {
    position: static;
  }

  tr > :first-child {
    width: 40%;
    padding-left: 0;
  }
</style>
