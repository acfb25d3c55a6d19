<!-- @component Previews an import, and lets the user correct its options and rows before running it. -->
<script lang="ts">
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import {
    createLiveQuery,
    runCommand,
    toCommandError,
    type ImportOptions,
    type FileContents,
    type CoreError,
    type ImportCounts,
  } from "@/lib/api";
  import { Button, ErrorNotice, MasterDetail, Notice, ProgressBar, TechnicalDetails } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import ColumnMapping from "./ColumnMapping.svelte";
  import type { ImportEntityType } from "./fields";
  import FileOptions from "./FileOptions.svelte";
  import ImportSummary from "./ImportSummary.svelte";
  import RowErrors from "./RowErrors.svelte";
  import SampleRows from "./SampleRows.svelte";

  const DEFAULT_OPTIONS: ImportOptions = {
    sheet: null,
    columns: null,
    decimal_mark: null,
    cell_overrides: [],
    skipped_rows: [],
  };

  const COMMANDS = {
    products: { preview: "preview_product_import", run: "import_products" },
    customers: { preview: "preview_customer_import", run: "import_customers" },
  } as const;

  interface Props {
    entityType: ImportEntityType;
    file: FileContents;
    ondone: (counts: ImportCounts) => void;
    oncancel: () => void;
  }

  let { entityType, file, ondone, oncancel }: Props = $props();
  let options = $state.raw(DEFAULT_OPTIONS);
  let isImporting = $state(false);
  let error = $state.raw<CoreError>();
  let pane: HTMLElement;

  const previewQuery = createLiveQuery(() => runCommand(COMMANDS[entityType].preview, { file, options }));
  const { review, counts, rejection } = $derived(previewQuery.value ?? { review: null, counts: null, rejection: null });
  const hasChanges = $derived(counts !== null && counts.added + counts.changed + counts.figures_set > 0);

  /** Row and column options are specific to a sheet, so changing the sheet resets them. */
  function updateOptions(change: Partial<ImportOptions>): void {
    options = { ...(change.sheet === undefined ? options : DEFAULT_OPTIONS), ...change };
    error = undefined;
  }

  const skipRows = (rows: number[]): void =>
    updateOptions({ skipped_rows: [...new Set([...options.skipped_rows, ...rows])] });

  async function runImport(): Promise<void> {
    isImporting = true;
    try {
      ondone(await runCommand(COMMANDS[entityType].run, { file, options }));
    } catch (thrown) {
      error = toCommandError(thrown);
    }
    isImporting = false;
  }

  // Resolving an error removes the focused element, so focus moves to the next control.
  $effect(() => {
    if (previewQuery.loading || document.activeElement !== document.body) return;
    pane.querySelector<HTMLElement>("[data-next-focus]:enabled")?.focus();
  });
</script>

<div class="review stack" bind:this={pane}>
  {#if review}
    <MasterDetail label={t("import-preview")}>
      {#snippet master()}<ColumnMapping
          {entityType}
          {review}
          onremap={(columns) => updateOptions({ columns })}
        />{/snippet}
      {#snippet detail()}
        {#if review.source}<Notice tone="success">{t(`import-source-${review.source}`)}</Notice>{/if}
        <FileOptions {review} {options} onchange={updateOptions} />
        {#if counts}<ImportSummary {entityType} {counts} />{/if}
        {#if counts && !hasChanges}<Notice>{t("import-nothing-new")}</Notice>{/if}
        {#if rejection?.code === "BAD_FILE" && rejection.subject}
          {const row = $derived(Number(rejection.subject))}
          <Notice tone="danger">
            {t(`import-rejection-${entityType}`, { row })}
            <TechnicalDetails text={rejection.detail} />
            {#snippet actions()}<Button onclick={() => skipRows([row])}>{t("import-leave-out")}</Button>{/snippet}
          </Notice>
        {:else}
          <ErrorNotice error={rejection ?? undefined} />
        {/if}
        <RowErrors
          {review}
          onoverride={(cellOverride) => updateOptions({ cell_overrides: [...options.cell_overrides, cellOverride] })}
          onskip={skipRows}
        />
        {#if counts}<SampleRows {entityType} {review} />{/if}
        <ErrorNotice {error} />
      {/snippet}
      {#snippet actions()}
        <div class="grow">
          {#if isImporting}
            <ProgressBar label={t("import-importing")} />
          {:else if previewQuery.loading}
            <ProgressBar label={t("import-checking")} />
          {:else if options.skipped_rows.length > 0}
            <Button variant="quiet" icon={Undo2} onclick={() => updateOptions({ skipped_rows: [] })}>
              {t("import-put-back", { count: options.skipped_rows.length })}
            </Button>
          {:else}
            <p class="small muted">{t("import-all-or-nothing")}</p>
          {/if}
        </div>
        <Button
          variant="primary"
          large
          data-next-focus
          disabled={previewQuery.loading || !hasChanges}
          onclick={runImport}
        >
          {t("import-run")}
        </Button>
      {/snippet}
    </MasterDetail>
  {:else if previewQuery.error}
    <ErrorNotice error={previewQuery.error} />
    <p class="muted">{t("import-unreadable")}</p>
  {:else}
    <div class="loading"><ProgressBar label={t("import-reading")} {oncancel} /></div>
  {/if}
</div>

<style>
  .review {
    flex: 1;
    min-height: 0;
  }

  .loading {
    width: 420px;
    margin: auto;
  }
</style>
