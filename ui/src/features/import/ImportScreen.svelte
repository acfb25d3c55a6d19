<!-- @component The spreadsheet import flow: file selection, review and result. -->
<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import FileSpreadsheet from "@lucide/svelte/icons/file-spreadsheet";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import type { Download, ImportCounts } from "@/lib/api";
  import { autofocus, Button, EmptyState, FileButton, Page } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import ExampleTable from "./ExampleTable.svelte";
  import type { ImportEntityType } from "./fields";
  import ImportReview from "./ImportReview.svelte";
  import ImportSummary from "./ImportSummary.svelte";

  /** The core's size limit for an imported file. */
  const MAX_FILE_MEGABYTES = 64;

  let { entityType }: { entityType: ImportEntityType } = $props();
  let file = $state.raw<Download>();
  let result = $state.raw<ImportCounts>();

  const otherEntityType = $derived(entityType === "products" ? "customers" : "products");
  const fileButtonProps = {
    accept: ".csv,.tsv,.txt,.xlsx",
    maxMegabytes: MAX_FILE_MEGABYTES,
    icon: FolderOpen,
    onfile: (selectedFile: Download) => (file = selectedFile),
  };
</script>

<Page title={t(`import-title-${entityType}`)} subtitle={file?.name}>
  {#snippet actions()}
    {#if file && !result}<FileButton {...fileButtonProps}>{t("import-another")}</FileButton>{/if}
    <Button icon={ArrowLeft} onclick={() => navigate(entityType)}>{t("common-back")}</Button>
  {/snippet}
  {#if result}
    <div class="stage panel">
      <EmptyState icon={CircleCheck} tone="success" title={t("import-done")}>
        <div class="content stack">
          <ImportSummary {entityType} counts={result} />
          <div class="buttons row">
            <Button variant="primary" onclick={() => navigate(entityType)} {@attach autofocus}>
              {t(`import-see-${entityType}`)}
            </Button>
            <Button onclick={() => navigate("products", { import: otherEntityType })}>
              {t(`import-title-${otherEntityType}`)}
            </Button>
          </div>
        </div>
      </EmptyState>
    </div>
  {:else if file}
    {#key file}
      <ImportReview
        {entityType}
        file={file.base64}
        ondone={(counts) => (result = counts)}
        oncancel={() => (file = undefined)}
      />
    {/key}
  {:else}
    <div class="stage panel">
      <EmptyState
        icon={FileSpreadsheet}
        tone="success"
        title={t(`import-ask-${entityType}`)}
        description={t(`import-about-${entityType}`)}
      >
        <div class="content stack">
          <ExampleTable {entityType} />
          <div>
            <FileButton variant="primary" large {...fileButtonProps} {@attach autofocus}>
              {t("import-choose")}
            </FileButton>
          </div>
          <p class="small muted">{t("import-formats", { megabytes: MAX_FILE_MEGABYTES })}</p>
        </div>
      </EmptyState>
    </div>
  {/if}
</Page>

<style>
  .stage {
    display: flex;
    flex: 1;
    flex-direction: column;
  }

  .content {
    gap: var(--space-5);
    width: 560px;
  }

  .buttons {
    justify-content: center;
  }
</style>
