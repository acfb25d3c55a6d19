<!-- @component Prompts for what the importer cannot infer: the sheet, the columns and the decimal mark. -->
<script lang="ts">
  import type { ImportOptions, DecimalMark, Problem, ProblemCode, Review } from "@/lib/api";
  import { Button, Notice, RadioGroup } from "@/lib/components";
  import { hasMessage, t } from "@/lib/i18n";

  const DECIMAL_MARKS: DecimalMark[] = ["point", "comma"];

  let {
    review,
    options,
    onchange,
  }: { review: Review; options: ImportOptions; onchange: (change: Partial<ImportOptions>) => void } = $props();

  const filterErrors = (code: ProblemCode): Problem[] => review.problems.filter((fileError) => fileError.code === code);
  const ambiguous = $derived(filterErrors("ambiguous_number")[0]);

  /** The core identifies a field by its export header, which may have no message. */
  const getFieldLabel = ({ text }: Problem): string =>
    hasMessage(`catalog-field-${text}`) ? t(`catalog-field-${text}`) : text;
</script>

{#if review.sheets.length > 1}
  <RadioGroup
    label={t("import-which-sheet")}
    options={review.sheets.map((label, value) => ({ value, label }))}
    value={filterErrors("several_sheets").length > 0 ? null : review.sheet}
    onchange={(sheet) => onchange({ sheet })}
  />
{/if}

{#each filterErrors("missing_column") as fileError (fileError.text)}
  <Notice tone="warning">{t("import-missing-column", { field: getFieldLabel(fileError) })}</Notice>
{/each}
{#each filterErrors("repeated_column") as fileError, index (index)}
  <Notice tone="warning">
    {t("import-repeated-column", { field: getFieldLabel(fileError) })}
    {#snippet actions()}
      {#if !options.columns}
        <Button onclick={() => onchange({ columns: review.columns })}>{t("import-columns-right")}</Button>
      {/if}
    {/snippet}
  </Notice>
{/each}
{#if filterErrors("no_rows").length > 0}<Notice tone="warning">{t("import-no-rows")}</Notice>{/if}

{#if ambiguous || options.decimal_mark}
  <RadioGroup
    label={ambiguous
      ? t("import-which-mark-for", { text: ambiguous.text, row: ambiguous.row })
      : t("import-which-mark")}
    options={DECIMAL_MARKS.map((value) => ({
      value,
      label: t(`import-mark-${value}`),
      hint: t(`import-mark-${value}-hint`),
    }))}
    value={options.decimal_mark}
    onchange={(decimal_mark) => onchange({ decimal_mark })}
  />
{/if}
