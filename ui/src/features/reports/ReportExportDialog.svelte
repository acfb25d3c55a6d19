<!-- @component Exports a complete report to a file. -->
<script lang="ts">
  import { runCommand, type Period, type ReportKind } from "@/lib/api";
  import { ExportDialog } from "@/lib/components";
  import { getLanguage, t } from "@/lib/i18n";

  const FORMATS = [
    ["xlsx", "Excel"],
    ["pdf", "PDF"],
    ["csv", "CSV"],
  ] as const;

  let { kind, period, onclose }: { kind: ReportKind; period: Period; onclose: () => void } = $props();
</script>

<ExportDialog
  title={t("reports-export")}
  formatLabel={t("reports-format")}
  formats={FORMATS.map(([value, label]) => ({ value, label, hint: t(`reports-format-${value}`) }))}
  createFile={(format) => runCommand("export_report", { kind, period, language: getLanguage(), format })}
  {onclose}
/>
