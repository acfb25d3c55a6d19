<!-- @component The row errors that block an import. Each cell can be overridden, or its row skipped. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import type { CellOverride, Problem, ProblemCode, Review } from "@/lib/api";
  import { Badge, Button, Form, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  /** These concern the whole file, and `FileOptions` shows them. */
  const FILE_LEVEL_CODES: ProblemCode[] = [
    "missing_column",
    "repeated_column",
    "several_sheets",
    "no_rows",
    "ambiguous_number",
  ];

  let {
    review,
    onoverride,
    onskip,
  }: { review: Review; onoverride: (cellOverride: CellOverride) => void; onskip: (rows: number[]) => void } = $props();
  /** The input for each error. It persists across the previews that other overrides trigger. */
  const inputByKey = $state<Record<string, string>>({});

  const rowErrors = $derived(review.problems.filter(({ code }) => !FILE_LEVEL_CODES.includes(code)));
  const rows = $derived([...new Set(rowErrors.map(({ row }) => row))]);
  const unlistedCount = $derived(review.problem_count - review.problems.length);
  const getErrorKey = ({ row, column, code }: Problem): string => `${review.sheet} ${row} ${column} ${code}`;
</script>

{#if rowErrors.length > 0}
  <div>
    <div class="header row space-between">
      <h2>{t("import-problems", { count: rowErrors.length + unlistedCount })}</h2>
      {#if rows.length > 1}
        <Button onclick={() => onskip(rows)}>{t("import-leave-all", { count: rows.length })}</Button>
      {/if}
    </div>
    <ul aria-label={t("import-problem-list")}>
      {#each rowErrors as rowError (getErrorKey(rowError))}
        {const { row, name, column, code } = $derived(rowError)}
        {const text = $derived(inputByKey[getErrorKey(rowError)] ?? rowError.text)}
        <li class="stack compact">
          <p class="small">
            <Badge tone="danger">{t("import-row", { row })}</Badge>
            {#if name}<span class="muted">{name} ·</span>{/if}
            {#if column !== null && review.headers[column]}<strong>{review.headers[column]}:</strong>{/if}
            {t(`import-problem-${code}`)}
          </p>
          <Form onsubmit={() => column !== null && onoverride({ row, column, text })}>
            <div class="row">
              {#if column !== null}
                <div class="grow">
                  <TextField
                    label={t("import-mend-row", { row })}
                    hideLabel
                    data-next-focus
                    onfocus={(event) => event.currentTarget.select()}
                    bind:value={() => text, (next) => (inputByKey[getErrorKey(rowError)] = next)}
                  />
                </div>
                <Button type="submit" icon={Check}>{t("import-mend")}</Button>
              {/if}
              <Button data-next-focus onclick={() => onskip([row])}>{t("import-leave-out")}</Button>
            </div>
          </Form>
        </li>
      {/each}
    </ul>
    {#if unlistedCount > 0}<p class="muted">{t("products-more", { count: unlistedCount })}</p>{/if}
  </div>
{/if}

<style>
  .header {
    margin-bottom: var(--space-2);
  }

  li {
    position: relative;
    padding: var(--space-3) 0;
    border-top: 1px solid var(--border);
  }
</style>
