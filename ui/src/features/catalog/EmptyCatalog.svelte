<!-- @component The catalog's empty state, with the import and add actions. -->
<script lang="ts">
  import FileSpreadsheet from "@lucide/svelte/icons/file-spreadsheet";
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import Tags from "@lucide/svelte/icons/tags";
  import { ActionTile, EmptyState } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { onimport, onadd }: { onimport: () => void; onadd: () => void } = $props();
</script>

<EmptyState icon={Tags} tone="success" title={t("products-none")} description={t("products-none-text")}>
  <div class="actions stack">
    <ActionTile
      icon={FileSpreadsheet}
      title={t("products-start-import")}
      description={t("products-start-import-text")}
      onclick={onimport}
    />
    <ActionTile
      icon={ScanBarcode}
      title={t("products-start-add")}
      description={t("products-start-add-text")}
      onclick={onadd}
    />
  </div>
</EmptyState>

<style>
  .actions {
    gap: var(--space-2);
    width: 440px;
  }
</style>
