<!-- @component Exports all of the shop's data to a directory, in open formats. -->
<script lang="ts">
  import { runCommand } from "@/lib/api";
  import { FormDialog, ProgressBar, showToast } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import PathField from "./PathField.svelte";

  let { onclose }: { onclose: () => void } = $props();
  let outputDirectory = $state("");
  let isExporting = $state(false);

  async function exportAll(): Promise<void> {
    isExporting = true;
    const name = await runCommand("export_everything", { directory: outputDirectory }).finally(
      () => (isExporting = false),
    );
    showToast(t("common-file-saved", { name }), { tone: "info" });
  }
</script>

<FormDialog title={t("backups-export")} submitLabel={t("common-export")} onsubmit={exportAll} {onclose}>
  <PathField isDirectory hint={t("backups-export-hint")} bind:value={outputDirectory} />
  {#if isExporting}<ProgressBar label={t("backups-exporting")} />{/if}
</FormDialog>
