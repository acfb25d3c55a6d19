<!-- @component Maps each column of the file to a field, with sample values. -->
<script lang="ts">
  import type { Field, Review } from "@/lib/api";
  import { Select } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { getFieldName, IMPORT_FIELDS, type ImportEntityType } from "./fields";

  /** Several columns may map to one of these. Assigning any other field unassigns its previous column. */
  const MULTI_COLUMN_FIELDS: (Field | null)[] = ["variant", "barcodes", "aliases", "address", null];

  interface Props {
    entityType: ImportEntityType;
    review: Review;
    onremap: (columns: (Field | null)[]) => void;
  }

  let { entityType, review, onremap }: Props = $props();
  /** Updated optimistically, because a second change may precede the response to the first. */
  let columns = $derived(review.columns);

  const options = $derived([
    { value: null, label: t("import-ignore") },
    ...IMPORT_FIELDS[entityType].map((field) => ({ value: field, label: getFieldName(field) })),
  ]);

  function remapColumn(column: number, field: Field | null): void {
    const clearIfReassigned = (other: Field | null): Field | null =>
      other === field && !MULTI_COLUMN_FIELDS.includes(field) ? null : other;
    columns = columns.map((other, index) => (index === column ? field : clearIfReassigned(other)));
    onremap(columns);
  }

  function formatSampleValues(column: number): string {
    return [...new Set(review.samples.map(({ cells }) => cells[column]))].filter(Boolean).join(", ");
  }
</script>

<div class="header">
  <h2>{t("import-columns")}</h2>
  <p class="small muted">{t("import-columns-used", { used: columns.filter(Boolean).length, count: columns.length })}</p>
</div>
<ul aria-label={t("import-columns")}>
  {#each review.headers as header, column (column)}
    {const name = $derived(header || t("import-column", { column: column + 1 }))}
    <li class={["row", { mapped: columns[column] }]}>
      <div class="grow">
        <p class="name truncate">{name}</p>
        <p class="small muted truncate">{formatSampleValues(column)}</p>
      </div>
      <div class="field">
        <Select
          label={t("import-column-holds", { name })}
          hideLabel
          {options}
          value={columns[column] ?? null}
          onchange={(field) => remapColumn(column, field)}
        />
      </div>
    </li>
  {/each}
</ul>

<style>
  .header {
    padding: var(--space-3) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  ul {
    position: relative;
    padding: var(--space-1) 0;
    overflow-y: auto;
  }

  li {
    padding: var(--space-1) var(--space-3) var(--space-1) var(--space-4);
    color: var(--muted);
  }

  .mapped {
    color: var(--text);
  }

  .mapped .name {
    font-weight: 560;
  }

  .field {
    flex: none;
    width: 170px;
  }

  .field :global([role="combobox"]) {
    border-color: var(--border);
  }

  .mapped :global([role="combobox"]) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
